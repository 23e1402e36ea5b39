"""Fill a shell set with drawn pairs, in a way that can be stopped and taken up again.

A pair's row, with its file names, is committed before its files are written, and gets its
descriptors after. So every file belongs to a row, and a row without descriptors is unfinished.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _
from tqdm import tqdm

from games.models.shells import ShellPair, ShellSet, shell_path
from games.shells.drawing import Half, make_pair
from games.shells.form import mould
from games.shells.marks import Design, designs

# Past this, threads only queue for the GIL.
MOST_THREADS = 8


def _keep_freed_memory() -> None:
    """Save a fifth of the time on Linux, otherwise spent getting the same pages back.

    Once glibc has freed one large block, it keeps smaller ones for reuse: see mallopt(3).
    """
    np.empty(30_000_000, dtype=np.uint8)


def _reserve(shell_set: ShellSet, plans: list[Design]) -> None:
    rows = [
        ShellPair(
            shell_set=shell_set,
            number=plan.number,
            family=plan.family.name,
            ground=shell_path(),
            drawn=shell_path(),
        )
        for plan in plans
    ]
    ShellPair.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def _store(shell_set: ShellSet, number: int, ground: Half, drawn: Half) -> None:
    pair = shell_set.pairs.select_for_update().filter(number=number, ground_descriptor=b"").first()
    if pair is None:  # Another process got here first, or the set has been deleted.
        return
    for file, half in ((pair.ground, ground), (pair.drawn, drawn)):
        default_storage.delete(file.name)  # An interrupted run may have left part of it.
        default_storage.save(file.name, ContentFile(half.webp))
    pair.ground_descriptor, pair.drawn_descriptor = ground.descriptor, drawn.descriptor
    pair.save(update_fields=["ground_descriptor", "drawn_descriptor"])


def _missing(shell_set: ShellSet, plans: list[Design]) -> list[Design]:
    _reserve(shell_set, plans)
    unfinished = set(shell_set.pairs.filter(ground_descriptor=b"").values_list("number", flat=True))
    return [plan for plan in plans if plan.number in unfinished]


def illustrate_gently(shell_set: ShellSet, seed: int, pairs: int) -> Iterator[int]:
    """On one thread, for a site that is serving games. Yields each pair's number once stored."""
    _keep_freed_memory()
    for plan in _missing(shell_set, designs(seed, pairs)):
        _store(shell_set, plan.number, *make_pair(plan))
        yield plan.number


def illustrate(shell_set: ShellSet, seed: int, pairs: int, *, progress: bool = True) -> None:
    """Draw the pairs that the set lacks, including any that an earlier run set out to draw."""
    plans = designs(seed, max(pairs, shell_set.pairs.count()))
    missing = _missing(shell_set, plans)
    bar = tqdm(
        desc=_("Drawing the shells"),
        unit=_("pair"),
        total=len(plans),
        initial=len(plans) - len(missing),
        disable=not progress,
        # A log file gets a few lines, not hundreds.
        mininterval=0.1 if sys.stderr.isatty() else 5,
    )
    # numpy and Pillow release the GIL, and threads, unlike processes, cannot outlive a kill.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    try:
        _keep_freed_memory()
        mould()  # Once here, rather than in every thread at the same moment.
        for plan, halves in zip(missing, pool.map(make_pair, missing), strict=True):
            _store(shell_set, plan.number, *halves)
            bar.update()
    finally:
        pool.shutdown(cancel_futures=True)
        bar.close()
