"""What a check of the deal has found."""

from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.text.language import N_, Language

CHECKS = {
    DealCheck.FAIR: N_("Deal checked: it fits the host's promise and your salt."),
    DealCheck.UNSALTED: N_("Deal not checked: this device had no part in the shuffle."),
    DealCheck.OTHER_SECRET: N_("THE DEAL FAILS ITS CHECK: it is not the one the host promised."),
    DealCheck.SALT_MISSING: N_("THE DEAL FAILS ITS CHECK: your part of the shuffle was left out."),
    DealCheck.EXTRA_SALTS: N_("THE DEAL FAILS ITS CHECK: the host added to the shuffle."),
    DealCheck.OTHER_CARDS: N_("THE DEAL FAILS ITS CHECK: the shuffle gives other cards."),
}


def check_text(lang: Language, check: DealCheck) -> str:
    return lang(CHECKS[check])
