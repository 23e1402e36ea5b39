"""Names that nobody chose. They are stored and sent in English, and translated for each reader."""

import re

from django.utils.translation import gettext, gettext_noop

COMPUTER = gettext_noop("Computer")
BIG_SCREEN = gettext_noop("Big screen")
FORMER_PLAYER = gettext_noop("Former player")
BUILTIN_SET = gettext_noop("Hamaguri")


def without_number(name: str) -> str:
    return re.sub(r" ?[0-9]+$", "", name)


def for_reader(name: str, label: str) -> str:
    """`name` in the current language if it is `label`, with or without a number; else as it is."""
    return gettext(label) + name.removeprefix(label) if without_number(name) == label else name
