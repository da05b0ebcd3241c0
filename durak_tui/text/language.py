"""The current language, through gettext."""

import gettext
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

_catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form for `count`, which fills the placeholder `{n}`."""
    return _catalogue.ngettext(singular, plural, count).replace("{n}", str(count))


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark a message that is stored now and translated when it is shown."""
    return message
