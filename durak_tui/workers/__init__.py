"""Child processes: starting them, asking them, and the loop that answers in them."""
