"""The words shown to people. Lower layers return typed reasons, and this package words them."""
