"""What a match and its players say to each other, in one process or over a network."""
