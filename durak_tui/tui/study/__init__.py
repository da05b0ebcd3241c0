"""Positions and games from elsewhere: setting one up, writing one down, and pasting one."""
