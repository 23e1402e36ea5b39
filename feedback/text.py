"""Typed text: the form in which it is stored, and the form in which it is compared."""

import unicodedata

import regex

_LINE_END = regex.compile(r"\r\n|[\r\v\f\x85\u2028\u2029]")
# PostgreSQL refuses NUL, UTF-8 has no surrogates, and XML has none of the rest.
_UNSTORABLE = regex.compile(r"[[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]--[\n\t]]", regex.V1)
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800]")
# Accents, and the long-vowel bar that サーバー has and サーバ lacks. Voicing marks stay.
_IGNORED = regex.compile(r"[\u0300-\u036f\p{Default_Ignorable_Code_Point}ー・]")
_VARIANTS = str.maketrans("ぁぃぅぇぉっゃゅょゎゕゖ‘’“”", "あいうえおつやゆよわかけ''\"\"")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
JAPANESE = r"\p{Han}\p{Hiragana}\p{Katakana}"
_SPACE_IN_JAPANESE = regex.compile(rf"(?<=[{JAPANESE}]) | (?=[{JAPANESE}])")


def storable(typed: str) -> str:
    """With each line end as one character, and nothing that a database or a feed would refuse."""
    return _UNSTORABLE.sub("", _LINE_END.sub("\n", typed)).strip()


def is_visible(text: str) -> bool:
    return bool(_VISIBLE.search(text))


def fold(text: str) -> str:
    """The same for texts that differ only in width, case, accents, kind of kana or spacing.

    Done here because SQLite and PostgreSQL disagree on case, and neither knows kana.
    """
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", storable(text)).casefold())
    plain = unicodedata.normalize("NFC", plain).translate(_TO_HIRAGANA).translate(_VARIANTS)
    return _SPACE_IN_JAPANESE.sub("", " ".join(plain.split()))
