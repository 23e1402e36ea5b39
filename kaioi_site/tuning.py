"""Settings of the interpreter that keep starts and moves prompt."""

import gc
import sys

from django.urls import get_resolver


def collect_seldom() -> None:
    """Imports keep what they allocate and play frees it, so a collection finds little in either."""
    gc.set_threshold(10_000, 5, 3)


def tune() -> None:
    # A thread that is making a page holds the interpreter this long each time the loop wants it.
    sys.setswitchinterval(0.001)
    # Imports every view now, so that the first visitor does not wait and they are frozen too.
    get_resolver().url_patterns  # noqa: B018
    gc.freeze()
    collect_seldom()
