"""Playing with friends: opening or joining a table, its lobby, and the game there."""
