"""A game that is on record, with whatever cards its viewer may see."""
