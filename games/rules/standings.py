"""Who won a finished game."""

from typing import Literal, NamedTuple

from games.rules.state import Setup, State


class Standings(NamedTuple):
    outcome: Literal["win", "draw", "solo"]
    winners: list[int]
    ranks: list[int | None]  # by seat; None for those who are gone


def standings(setup: Setup, state: State) -> Standings:
    scores = {seat: state.scores[seat] for seat in state.seated}
    ranks = [
        1 + sum(other > scores[seat] for other in scores.values()) if seat in scores else None
        for seat in range(len(setup.cpus))
    ]
    firsts = [seat for seat, rank in enumerate(ranks) if rank == 1]
    if setup.is_solo:
        return Standings("solo", [], ranks)
    if len(firsts) == len(scores) > 1:
        return Standings("draw", [], ranks)
    return Standings("win", firsts, ranks)
