"""Games on this machine: a match in this process, and its coaches."""
