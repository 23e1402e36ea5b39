"""Party codes: making them, and finding one in whatever people type or paste."""

import secrets
import unicodedata
from urllib.parse import unquote

import regex

# No 0, O, 1, I or L, which are mistaken for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6
_LONGEST_INPUT = 4_000

_CODE = regex.compile(f"[{ALPHABET}]{{{CODE_LENGTH}}}")
# A Japanese keyboard's hyphen key gives the long-vowel mark.
_DASHES = r"\p{Dash}ー"
_SEPARATORS = regex.compile(rf"[\s\p{{P}}\p{{Cf}}{_DASHES}]")
_HALVES = rf"([a-z\d]{{3}}[ {_DASHES}]?[a-z\d]{{3}})(?![a-z\d])"
_IN_LINK = regex.compile(rf"(?:/p/|[?&]code=){_HALVES}", regex.IGNORECASE)
_IN_PROSE = regex.compile(rf"(?<![a-z\d]){_HALVES}", regex.IGNORECASE)
_LINK = regex.compile(r"https?://[!-~]+", regex.IGNORECASE)


def new_code() -> str:
    """A random code. It has a digit, so it never spells a word and stands out in a message."""
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if not code.isalpha():
            return code


def read_code(text: str) -> str | None:
    """The code in `text`, spelt as it is stored, or None if there is none."""
    text = unicodedata.normalize("NFKC", unquote(text[:_LONGEST_INPUT]))
    for spelling in (*_IN_LINK.findall(text), text, _keys_pressed(text)):
        if code := _exactly(spelling):
            return code
    return _in_message(_LINK.sub("\n", text))


def _exactly(spelling: str) -> str | None:
    code = _SEPARATORS.sub("", spelling).upper()
    return code if _CODE.fullmatch(code) else None


def _keys_pressed(text: str) -> str:
    """Undoes a Japanese keyboard left in kana mode, which turns "ka3" into "か3"."""
    return regex.sub(r"\p{Hiragana}", lambda kana: unicodedata.name(kana[0], "?").split()[-1], text)


def _in_message(text: str) -> str | None:
    """The likeliest code among the words, where "thanks" and "see 234" could be ones too."""
    spellings = [
        spelling
        for spelling in _IN_PROSE.findall(text, overlapped=True)
        if _exactly(spelling) and (spelling.isupper() or regex.search(r"\d", spelling))
    ]
    if not spellings:
        return None
    return _exactly(max(spellings, key=_likelihood))


def _likelihood(spelling: str) -> tuple[bool, bool, bool]:
    has_digit = any(character.isdigit() for character in spelling)
    return has_digit, spelling.isupper(), len(spelling) == CODE_LENGTH
