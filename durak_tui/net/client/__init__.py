"""A seat at the far end of a WebSocket."""
