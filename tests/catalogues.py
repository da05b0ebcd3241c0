"""Keeps the translations in step with the source: python -m tests.catalogues

It adds new messages to each .po file, drops those that are gone, and compiles the .mo files.
"""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from durak_tui.text.language import LANGUAGES, LOCALES

TRANSLATED = [language for language in LANGUAGES if language != "en"]
_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def source_messages():
    template = Catalog()
    found = extract_from_dir(LOCALES.parents[1], _SOURCES, keywords=DEFAULT_KEYWORDS)
    for _file, _line, message, _comments, context in found:
        template.add(message, context=context)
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
