"""Account names. They may hold whatever a name at the table may, and are found however typed."""

import hashlib
import unicodedata

import regex

LONGEST = 64

_IGNORED = regex.compile(r"[\s\u2800\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]")
_CONTROLS = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufeff]")


def tidy(typed: str) -> str:
    """The name as it is kept and shown, or "" if nothing in it can be seen."""
    name = _CONTROLS.sub("", " ".join(unicodedata.normalize("NFC", typed).split())).strip()
    return name if regex.search(r"\P{M}", _IGNORED.sub("", name)) else ""


def name_key(name: str) -> str:
    """The same for names that differ only in case, width, spacing or unseen characters.

    A digest, as folding can make a name many times longer.
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return hashlib.sha256(_IGNORED.sub("", folded).encode()).hexdigest()
