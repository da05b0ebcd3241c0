"""The current language, through gettext."""

import gettext
import locale
import os
import re
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

LANGUAGES = {"en": "English", "es": "Español", "ru": "Русский"}
_WINDOWS_NAMES = {"spanish": "es", "russian": "ru"}

_catalogue = gettext.NullTranslations()


def use(language: str) -> None:
    """Word everything in `language` from now on; for "auto", in that of the locale."""
    global _catalogue
    chosen = _of_the_locale() if language == "auto" else language
    _catalogue = gettext.translation("messages", LOCALES, [chosen], fallback=True)


def current() -> str:
    return _catalogue.info().get("language", "en")


def _of_the_locale() -> str:
    """The first language that we have, of those that gettext's variables, or Windows, name."""
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, variables), locale.setlocale(locale.LC_CTYPE))
    codes = (re.split("[-_.@]", name.lower())[0] for name in wanted.split(":"))
    return next((c for code in codes if (c := _WINDOWS_NAMES.get(code, code)) in LANGUAGES), "en")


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
