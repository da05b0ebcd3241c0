"""A club's answers, worded for its page."""

from durak_tui.present.club import device_text, game_lists, standing_lists
from durak_tui.protocol.club import ClubAnswer, DeviceList, FrontPage, LinkCode, Standings
from durak_tui.protocol.links import Link
from durak_tui.text.language import Language
from durak_tui.web.lobby import qr_code


def word_answer(lang: Language, answer: ClubAnswer, base: str) -> object:
    """None for an answer that needs no words. `base` is the address for a link."""
    match answer:
        case FrontPage():
            return game_lists(lang, answer)
        case Standings():
            return standing_lists(lang, answer)
        case DeviceList(devices):
            return [device_text(lang, device) for device in devices]
        case LinkCode(code):
            return qr_code(str(Link(base, code)))
    return None
