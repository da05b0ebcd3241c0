"""Locks, atomic writes and waiting for the disk, and the errors that users are shown."""
