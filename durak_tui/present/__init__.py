"""What is shown, in words and cards. The terminal, the page and the exports all draw this."""
