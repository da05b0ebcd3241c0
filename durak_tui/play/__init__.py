"""Games in progress: who moves, saving, taking back and branching."""
