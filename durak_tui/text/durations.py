"""Lengths of time, in the largest unit that fits."""

from durak_tui.text.language import Language

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


def duration_text(lang: Language, seconds: float) -> str:
    """Such as "2 days" or "5 hours". It is rounded to the nearest, and is at least a minute."""
    if seconds >= 2 * _DAY - _HOUR / 2 or seconds == _DAY:
        return lang.plural("{n} day", "{n} days", round(seconds / _DAY))
    if seconds >= _HOUR:
        return lang.plural("{n} hour", "{n} hours", round(seconds / _HOUR))
    return lang.plural("{n} minute", "{n} minutes", max(round(seconds / _MINUTE), 1))
