"""Running a game: the referee, the clocks, and what each seat is told. No sockets or words."""
