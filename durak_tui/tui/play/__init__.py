"""The play screen. It draws from a seat's updates alone, and cannot reach a `Round` or a seed."""
