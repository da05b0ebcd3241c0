"""A process of the bot pool: a line `[LEVEL, VIEW]` in, and a move out."""

import sys

from durak_tui.bots.levels import LEVELS
from durak_tui.bots.warm_up import warm_up
from durak_tui.engine.codec import decoder, encode
from durak_tui.engine.view import View


def main() -> None:
    decode = decoder(tuple[str, View]).decode
    warm_up()
    for line in sys.stdin.buffer:
        level, view = decode(line)
        sys.stdout.buffer.write(encode(LEVELS[level].load()(view)) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
