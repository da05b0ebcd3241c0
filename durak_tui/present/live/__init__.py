"""A game in progress, from one seat's updates alone. Nothing here can reach a replay."""
