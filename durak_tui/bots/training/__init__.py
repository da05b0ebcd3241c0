"""Learning the value nets by self-play: `python -m durak_tui.bots.training --help`."""
