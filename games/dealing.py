"""Choosing and shuffling a game's shells."""

import secrets
from random import Random
from typing import TypedDict

from games.models import ShellPair, ShellSet
from games.models.shells import shell_url


class Deal(TypedDict):
    """Stored whole, so that a game never depends on a shuffle or a shell set staying the same."""

    seed: str
    pairs: list[int]  # ShellPair ids, by place
    ground: list[str]  # pictures, by place
    drawn: list[str]  # pictures, in drawing order
    answers: list[int]  # for each drawn shell, the place of its other half


class NotEnoughShells(Exception):
    pass


def deal(pairs: int) -> Deal:
    seed = secrets.token_hex(16)
    rng = Random(seed)
    by_place = rng.sample(_pair_ids(pairs), pairs)
    answers = rng.sample(range(pairs), pairs)
    rows = ShellPair.objects.filter(pk__in=by_place).values_list("pk", "ground", "drawn")
    halves = {pk: (shell_url(ground), shell_url(drawn)) for pk, ground, drawn in rows}
    return Deal(
        seed=seed,
        pairs=by_place,
        ground=[halves[pk][0] for pk in by_place],
        drawn=[halves[by_place[place]][1] for place in answers],
        answers=answers,
    )


def _pair_ids(needed: int) -> list[int]:
    """The default set's pairs, or the built-in set's where that has too few."""
    published = ShellPair.objects.filter(shell_set__status=ShellSet.Status.PUBLISHED)
    for pairs in (
        published.filter(shell_set__is_default=True),
        published.filter(shell_set__is_builtin=True),
    ):
        ids = list(pairs.order_by("number").values_list("pk", flat=True))
        if len(ids) >= needed:
            return ids
    raise NotEnoughShells
