"""The server: HTTP and WebSockets, and the rooms behind them."""
