"""Install outside the checkout, from a wheel and from git, and start a game with each.

python -m tests.benchmarks.install
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.terminal import Terminal

CHECKOUT = Path(__file__).resolve().parents[2]


def starts_a_game(folder, source):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "-q", source], check=True)
    terminal = Terminal([folder / "bin" / "durak-tui", "new"], folder / "home")
    terminal.wait_for("Your move")
    terminal.kill()
    print(f"{source}: starts a game")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.chdir(name)
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", CHECKOUT], check=True
        )
        starts_a_game(Path(name, "wheel"), next(Path().glob("*.whl")))
        starts_a_game(Path(name, "git"), f"git+{CHECKOUT.as_uri()}")
        os.chdir(CHECKOUT)
