"""The rules that each net is trained on: mostly the presets, and some of everything else."""

from random import Random

from msgspec.structs import replace

from durak_tui.bots.nets import net_for
from durak_tui.engine.rules import PRESETS, Rules, conflict

_HOUSE_RULES: dict[str, list[object]] = {
    "deck": [24, 52],
    "lead": ["single", "set"],
    "limit": [None, 4, 5, 6, 6, 6],
    "first_limit": [5],
    "pile_on": [False, True],
    "transfer": [False, True],
    "throwers": ["neighbours"],
    "ending": ["first-out", "last-holder"],
}


def draw_table(net: str, dice: Random) -> tuple[Rules, int]:
    """Rules and a number of players that `net` is used for."""
    while True:
        changes = {
            option: dice.choice(values)
            for option, values in _HOUSE_RULES.items()
            if dice.random() < (0.3 if option == "limit" else 0.12)
        }
        players = dice.choice([2, 2, 3, 3, 4, 4, 4, 5, 6])
        changes |= {
            "cover": "any-suit" if dice.random() < 0.12 else "same-suit",
            "teams": dice.random() < 0.3,
        }
        rules = replace(PRESETS[dice.choice(list(PRESETS))], **changes)
        if not conflict(rules, players) and net_for(rules, players) == net:
            return rules, players
