"""Finds the strings that are marked for translation, with no need for GNU gettext."""

import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

SOURCE_LANGUAGE = "en"
PACKAGES = ("games", "parties", "feedback", "kaioi_site")
TEMPLATE_SUFFIXES = (".html", ".txt", ".xml")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}


def marked_strings(root: Path) -> Catalog:
    """Every marked string of the checkout at `root`, with the files that use it."""
    found = Catalog()
    for path in _sources(root):
        name = path.relative_to(root).as_posix()
        code = io.BytesIO(_as_python(path).encode())
        for _, text, notes, context in extract("python", code, KEYWORDS, ["Translators:"]):
            found.add(text, locations=[(name, 0)], auto_comments=notes, context=context)
    return found


def _sources(root: Path) -> Iterator[Path]:
    templates = (root / "templates").rglob("*")
    yield from sorted(path for path in templates if path.suffix in TEMPLATE_SUFFIXES)
    for package in PACKAGES:
        modules = (root / package).rglob("*.py")
        yield from sorted(path for path in modules if path.parent.name != "migrations")


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # A template's indentation would be a syntax error in Python.
    return "\n".join(line.lstrip() for line in templatize(source, origin=path.name).split("\n"))
