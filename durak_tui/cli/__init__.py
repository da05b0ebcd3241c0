"""The command line: one thin module a command, with `arguments(parser)` and `run(args)`."""
