"""The rules that each net is trained on: mostly its presets, and some of everything else."""

from random import Random

from msgspec.structs import replace

from durak_tui.bots.nets import net_for
from durak_tui.engine.rules import PRESETS, Rules, conflict

_DUEL, _PODKIDNOY, _PEREVODNOY = PRESETS["duel"], PRESETS["podkidnoy"], PRESETS["perevodnoy"]
_USUAL = {
    "duel": ([_DUEL, _DUEL, replace(_DUEL, limit=6)], [2]),
    "piling": ([_PODKIDNOY, _PODKIDNOY, replace(_PODKIDNOY, lead="single")], [2]),
    "transfers": ([_PEREVODNOY] * 4 + [replace(_PEREVODNOY, lead="single")], [2]),
    "any-suit": ([replace(r, cover="any-suit") for r in (_DUEL, *PRESETS.values())], [2]),
    "teams": ([replace(_PODKIDNOY, teams=True)], [4, 4, 4, 4, 6]),
    "crowd": ([_PODKIDNOY, _PODKIDNOY, _PEREVODNOY], [3, 3, 3, 4, 4, 4, 4, 5, 6]),
}
"""Each net's usual rules and numbers of players."""
_HOUSE_RULES: dict[str, list[object]] = {
    "deck": [24, 52],
    "cover": ["any-suit"],
    "lead": ["single", "set"],
    "limit": [None, 4, 5, 6],
    "first_limit": [5],
    "pile_on": [False, True],
    "throwers": ["neighbours", "attacker"],
    "ending": ["first-out", "last-holder"],
    "draws": [False],
    "first_transfer": [False],
    "show": [True],
    "exchange": [True],
}
_WITH_HOUSE_RULES, _EACH = 0.3, 0.22
"""The share of tables that may have house rules, and each rule's chance at those."""


def draw_table(net: str, dice: Random) -> tuple[Rules, int]:
    """Rules and a number of players that `net` is used for."""
    each = _EACH if dice.random() < _WITH_HOUSE_RULES else 0
    presets, sizes = _USUAL[net]
    while True:
        changes = {
            option: dice.choice(values)
            for option, values in _HOUSE_RULES.items()
            if dice.random() < each
        }
        rules, players = replace(dice.choice(presets), **changes), dice.choice(sizes)
        if not conflict(rules, players) and net_for(rules, players) == net:
            return rules, players
