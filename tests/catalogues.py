"""Keeps the translations in step with the source: python -m tests.catalogues

It adds new messages to each .po file, drops those that are gone, and compiles the .mo files.
"""

import ast
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from durak_tui.learn.lesson import lesson_on
from durak_tui.review.themes import Theme
from durak_tui.text.language import LANGUAGES, LOCALES

TRANSLATED = [language for language in LANGUAGES if language != "en"]
_PACKAGE = LOCALES.parents[1]


def _last_names(called):
    """["lang", "plural"] for `self.lang.plural`, and also for `self._lang.plural`."""
    return [name.lstrip("_") for name in ast.unparse(called).split(".")[-2:]]


def source_messages():
    """Read from the syntax tree, since Babel cannot see into f-strings before Python 3.12."""
    template = Catalog()
    for path in sorted(_PACKAGE.rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = _last_names(call.func)
            texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
            if name[-1] in ("lang", "N_") and texts:
                template.add(texts[0])
            elif name == ["lang", "within"] and len(texts) == 2:
                template.add(texts[1], context=texts[0])
            elif name == ["lang", "plural"] and len(texts) >= 2:
                template.add(tuple(texts[:2]))
    for path in sorted(_PACKAGE.rglob("*.html")):
        for _line, message, _comments, _context in extract_from_file(
            "jinja2.ext:babel_extract", path
        ):
            template.add(message)
    for theme in Theme:
        for message in lesson_on(theme).messages():
            template.add(message)
    return template


def path_of(language, suffix) -> Path:
    return LOCALES / language / "LC_MESSAGES" / f"messages{suffix}"


def read(language):
    return read_po(BytesIO(path_of(language, ".po").read_bytes()), locale=language)


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue = read(language)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path_of(language, ".po").open("wb") as po, path_of(language, ".mo").open("wb") as mo:
            write_po(po, catalogue, width=100, no_location=True, ignore_obsolete=True)
            write_mo(mo, catalogue)
