"""Getting better: lessons, puzzle sessions, the daily deal, the rating and habits."""
