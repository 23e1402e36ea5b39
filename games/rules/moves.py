"""Every move, and what it does to the state. When each falls due is in schedule.py."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from games.rules.state import Pause, Phase, Setup, State, Verdict, people_seated, thought_ms

IDLE_DEADLINES_BEFORE_PAUSE = 3


class Kind(StrEnum):
    START = "start"
    # A player's.
    READY = "ready"
    CHOOSE = "choose"
    CHECK = "check"
    LEAVE = "leave"
    # The host's.
    PAUSE = "pause"
    RESUME = "resume"
    SKIP = "skip"
    REMOVE = "remove"
    END = "end"
    # The timer's.
    BEGIN = "begin"
    DEADLINE = "deadline"
    RESTART = "restart"
    VERDICT = "verdict"
    NEXT = "next"
    ABANDON = "abandon"


class Move(NamedTuple):
    kind: Kind
    at_ms: int
    seat: int | None = None
    place: int | None = None


class Refused(Exception):
    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def apply(setup: Setup, state: State, move: Move, try_number: int | None = None) -> State:
    """The state after `move`, or Refused. `try_number` is the try that its sender was seeing."""
    if try_number is not None and try_number != state.try_number:
        raise Refused("stale_try")
    if state.is_over:
        raise Refused("not_choosing" if move.kind in (Kind.CHOOSE, Kind.CHECK) else "game_over")
    after = _EFFECTS[move.kind](setup, state, move)
    command_at_ms = move.at_ms if _is_a_persons_command(setup, move) else state.command_at_ms
    return after._replace(version=state.version + 1, command_at_ms=command_at_ms)


def fold(setup: Setup, state: State, moves: Iterable[Move]) -> State:
    for move in moves:
        state = apply(setup, state, move)
    return state


def _is_a_persons_command(setup: Setup, move: Move) -> bool:
    if move.kind in (Kind.CHOOSE, Kind.CHECK):
        return move.seat is not None and setup.cpus[move.seat] is None
    return move.kind in (Kind.START, Kind.LEAVE, Kind.PAUSE, Kind.RESUME, Kind.SKIP, Kind.REMOVE)


def _require(condition: bool, reason: str = "wrong_phase") -> None:
    if not condition:
        raise Refused(reason)


def _seat_of(state: State, move: Move) -> int:
    if move.seat is None or move.seat not in state.seated:
        raise Refused("not_playing")
    return move.seat


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _plus(values: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return _with(values, seat, values[seat] + amount)


# Between tries


def _end(state: State, phase: Phase, at_ms: int) -> State:
    return state._replace(phase=phase, phase_at_ms=at_ms, hand=None, verdict=None, pause=None)


def _ending(setup: Setup, state: State) -> Phase | None:
    """How the game must end before another try, if it must."""
    if not people_seated(setup, state):
        return Phase.ABANDONED
    if len(state.collected) == setup.pairs or (len(state.seated) == 1 and not setup.is_solo):
        return Phase.FINISHED
    return None


def _next_seat(state: State) -> int:
    seated = state.seated
    return next((seat for seat in seated if seat > state.turn), seated[0])


def _open_try(state: State, at_ms: int, *, turn: int, try_number: int) -> State:
    return state._replace(
        phase=Phase.PAUSED if state.pause else Phase.CHOOSING,
        was_paused=state.was_paused or state.pause is not None,
        phase_at_ms=at_ms,
        turn=turn,
        try_number=try_number,
        hand=None,
        hand_moves=0,
        spent_ms=0,
        verdict=None,
    )


def _pass_turn(state: State, at_ms: int) -> State:
    return _open_try(state, at_ms, turn=_next_seat(state), try_number=state.try_number + 1)


def _start(setup: Setup, state: State, move: Move) -> State:
    _require(state.version == 0)
    return state._replace(phase_at_ms=move.at_ms)


def _ready(setup: Setup, state: State, move: Move) -> State:
    seat = _seat_of(state, move)
    _require(state.phase is Phase.WAITING and seat not in state.ready)
    state = state._replace(ready=(*state.ready, seat))
    everyone_is_ready = set(people_seated(setup, state)) <= set(state.ready)
    return _begin(setup, state, move) if everyone_is_ready else state


def _begin(setup: Setup, state: State, move: Move) -> State:
    _require(state.phase is Phase.WAITING)
    return _open_try(state, move.at_ms, turn=state.turn, try_number=1)


def _next(setup: Setup, state: State, move: Move) -> State:
    _require(state.phase is Phase.RESULT)
    if ending := _ending(setup, state):
        return _end(state, ending, move.at_ms)
    idlest = min(state.idle_deadlines[seat] for seat in people_seated(setup, state))
    if idlest >= IDLE_DEADLINES_BEFORE_PAUSE:
        state = state._replace(pause=state.pause or Pause.IDLE)
    if state.verdict is Verdict.MATCH:
        state = state._replace(drawn=state.drawn + 1, missed=())
        if state.turn not in state.gone:
            return _open_try(state, move.at_ms, turn=state.turn, try_number=state.try_number + 1)
    return _pass_turn(state, move.at_ms)


# A try


def _choose(setup: Setup, state: State, move: Move) -> State:
    seat, place = _seat_of(state, move), move.place
    _require(state.phase is Phase.CHOOSING, "not_choosing")
    _require(seat == state.turn, "not_your_turn")
    on_the_table = place is not None and 0 <= place < setup.pairs and place not in state.collected
    _require(on_the_table, "bad_place")
    return state._replace(
        hand=place,
        hand_moves=state.hand_moves + 1,
        idle_deadlines=_with(state.idle_deadlines, seat, 0),
    )


def _spend_try(setup: Setup, state: State, at_ms: int, phase: Phase) -> State:
    thought = thought_ms(state, at_ms)
    return state._replace(
        phase=phase,
        phase_at_ms=at_ms,
        tries=_plus(state.tries, state.turn, 1),
        thinking_ms=_plus(
            state.thinking_ms, state.turn, min(thought, setup.time_limit_ms or thought)
        ),
    )


def _check(setup: Setup, state: State, move: Move) -> State:
    return _spend_try(setup, _choose(setup, state, move), move.at_ms, Phase.CHECKING)


def _deadline(setup: Setup, state: State, move: Move) -> State:
    _require(state.phase is Phase.CHOOSING)
    if state.hand is not None:
        return _spend_try(setup, state, move.at_ms, Phase.CHECKING)
    return _spend_try(setup, state, move.at_ms, Phase.RESULT)._replace(
        verdict=Verdict.TIMEOUT, idle_deadlines=_plus(state.idle_deadlines, state.turn, 1)
    )


def _restart(setup: Setup, state: State, move: Move) -> State:
    _require(state.phase is Phase.CHOOSING)
    return state._replace(phase_at_ms=move.at_ms, spent_ms=0)


def _verdict(setup: Setup, state: State, move: Move) -> State:
    place = state.hand
    if state.phase is not Phase.CHECKING or place is None:
        raise Refused("wrong_phase")
    state = state._replace(phase=Phase.RESULT, phase_at_ms=move.at_ms)
    if place != setup.answers[state.drawn]:
        missed = state.missed if place in state.missed else (*state.missed, place)
        return state._replace(verdict=Verdict.MISS, missed=missed)
    return state._replace(
        verdict=Verdict.MATCH,
        collected=(*state.collected, place),
        scores=_plus(state.scores, state.turn, 1),
    )


# People come and go


def _pause(setup: Setup, state: State, move: Move) -> State:
    _require(state.pause is None, "already_paused")
    state = state._replace(pause=Pause.HOST)
    if state.phase is not Phase.CHOOSING:
        return state
    return state._replace(
        phase=Phase.PAUSED,
        phase_at_ms=move.at_ms,
        spent_ms=thought_ms(state, move.at_ms),
        was_paused=True,
    )


def _resume(setup: Setup, state: State, move: Move) -> State:
    _require(state.pause is not None, "not_paused")
    state = state._replace(pause=None, idle_deadlines=(0,) * len(setup.cpus))
    if state.phase is not Phase.PAUSED:
        return state
    return state._replace(phase=Phase.CHOOSING, phase_at_ms=move.at_ms)


def _skip(setup: Setup, state: State, move: Move) -> State:
    _require(state.phase in (Phase.CHOOSING, Phase.PAUSED), "not_choosing")
    _require(move.seat == state.turn, "not_their_turn")
    _require(not setup.is_solo, "solo")
    return _pass_turn(state, move.at_ms)


def _leave(setup: Setup, state: State, move: Move) -> State:
    seat = _seat_of(state, move)
    state = state._replace(gone=(*state.gone, seat))
    if state.phase in (Phase.CHECKING, Phase.RESULT):
        return state  # The try completes, and _next takes the empty seat into account.
    if ending := _ending(setup, state):
        return _end(state, ending, move.at_ms)
    if seat != state.turn:
        return state
    if state.phase is Phase.WAITING:
        return state._replace(turn=_next_seat(state))
    return _pass_turn(state, move.at_ms)


def _remove(setup: Setup, state: State, move: Move) -> State:
    return _leave(setup, state, move)._replace(removed=(*state.removed, _seat_of(state, move)))


def _end_early(setup: Setup, state: State, move: Move) -> State:
    if ending := _ending(setup, state):
        return _end(state, ending, move.at_ms)  # It was only showing its last verdict.
    return _end(state, Phase.FINISHED, move.at_ms)._replace(ended_early=True)


def _abandon(setup: Setup, state: State, move: Move) -> State:
    return _end(state, Phase.ABANDONED, move.at_ms)


_EFFECTS: dict[Kind, Callable[[Setup, State, Move], State]] = {
    Kind.START: _start,
    Kind.READY: _ready,
    Kind.CHOOSE: _choose,
    Kind.CHECK: _check,
    Kind.LEAVE: _leave,
    Kind.PAUSE: _pause,
    Kind.RESUME: _resume,
    Kind.SKIP: _skip,
    Kind.REMOVE: _remove,
    Kind.END: _end_early,
    Kind.BEGIN: _begin,
    Kind.DEADLINE: _deadline,
    Kind.RESTART: _restart,
    Kind.VERDICT: _verdict,
    Kind.NEXT: _next,
    Kind.ABANDON: _abandon,
}
