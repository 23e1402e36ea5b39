"""Which move the server makes next, for the clock or for a computer player, and when."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from games.rules import computer, timing
from games.rules.moves import Kind, Move
from games.rules.state import Phase, Setup, State

THINKING_MS = (2000, 7000)
EXTRA_THINKING_MS_PER_SHELL = 50  # above the standard table
WAVERING_SHARE = 0.3
HAND_RESTS_MS = 700
MARGIN_BEFORE_DEADLINE_MS = 1000

_AT_PHASE_END = {
    Phase.WAITING: Kind.BEGIN,
    Phase.CHOOSING: Kind.DEADLINE,
    Phase.CHECKING: Kind.VERDICT,
    Phase.RESULT: Kind.NEXT,
}


class Sight(NamedTuple):
    """Descriptors of the pictures: all that a computer player knows about the shells."""

    ground: Sequence[bytes]  # by place
    drawn: Sequence[bytes]  # in drawing order


class _Step(NamedTuple):
    at_ms: int
    kind: Kind
    preference: int = 0  # which of the computer's favourites its hand goes to


def next_due_ms(setup: Setup, state: State) -> int | None:
    return None if state.is_over else _next_step(setup, state).at_ms


def due_move(setup: Setup, state: State, sight: Sight, now_ms: int) -> Move | None:
    """The move that is due by `now_ms`, if any."""
    if state.is_over or (step := _next_step(setup, state)).at_ms > now_ms:
        return None
    if _abandon_at_ms(setup, state) <= now_ms:
        return Move(Kind.ABANDON, now_ms)
    if state.phase is Phase.CHOOSING:
        deadline_ms = timing.phase_end_ms(setup, state)
        if deadline_ms is not None and now_ms - deadline_ms > timing.LATE_MS:
            return Move(Kind.RESTART, now_ms)
    if step.kind in (Kind.CHOOSE, Kind.CHECK):
        favourites = _favourites(setup, state, sight)
        place = favourites[min(step.preference, len(favourites) - 1)]
        return Move(step.kind, now_ms, state.turn, place)
    return Move(step.kind, now_ms)


def _abandon_at_ms(setup: Setup, state: State) -> int:
    return state.command_at_ms + timing.patience_ms(setup.pairs)


def _next_step(setup: Setup, state: State) -> _Step:
    abandon = _Step(_abandon_at_ms(setup, state), Kind.ABANDON)
    if state.phase is Phase.CHOOSING and setup.cpus[state.turn]:
        return min(abandon, _computers_step(setup, state))
    end_ms = timing.phase_end_ms(setup, state)
    return abandon if end_ms is None else min(abandon, _Step(end_ms, _AT_PHASE_END[state.phase]))


def _computers_step(setup: Setup, state: State) -> _Step:
    # Seeded by the try, so that every process, before and after a restart, has the same plan.
    rng = Random(f"{setup.seed} pace {state.try_number}")
    extra_shells = max(0, setup.pairs - len(state.collected) - timing.STANDARD_PAIRS)
    thinking_ms = rng.randint(*THINKING_MS) + extra_shells * EXTRA_THINKING_MS_PER_SHELL
    if setup.time_limit_ms:
        thinking_ms = min(thinking_ms, setup.time_limit_ms - MARGIN_BEFORE_DEADLINE_MS)
    began_ms = state.phase_at_ms - state.spent_ms
    plan = [
        _Step(began_ms + thinking_ms - HAND_RESTS_MS, Kind.CHOOSE),
        _Step(began_ms + thinking_ms, Kind.CHECK),
    ]
    if rng.random() < WAVERING_SHARE:
        plan.insert(0, _Step(began_ms + thinking_ms * 2 // 5, Kind.CHOOSE, preference=1))
    return plan[min(state.hand_moves, len(plan) - 1)]


def _favourites(setup: Setup, state: State, sight: Sight) -> list[int]:
    ruled_out = {*state.collected, *state.missed}
    candidates = {place: seen for place, seen in enumerate(sight.ground) if place not in ruled_out}
    rng = Random(f"{setup.seed} eye {state.try_number}")
    return computer.favourites(
        sight.drawn[state.drawn], candidates, str(setup.cpus[state.turn]), rng
    )
