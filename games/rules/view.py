"""What everyone at the table may know. It lists what is public, and never subtracts secrets."""

from collections.abc import Sequence
from typing import Any

from games.rules import timing
from games.rules.standings import standings
from games.rules.state import Phase, Setup, State


def public_view(
    setup: Setup, state: State, drawn_images: Sequence[str], now_ms: int
) -> dict[str, Any]:
    end_ms, length_ms = timing.phase_end_ms(setup, state), timing.phase_length_ms(setup, state)
    hidden = state.is_over or state.phase is Phase.PAUSED
    final = standings(setup, state) if state.phase is Phase.FINISHED else None
    return {
        "version": state.version,
        "phase": state.phase,
        "try": state.try_number,
        "turn": None if state.is_over else state.turn,
        "drawn": None if hidden else drawn_images[state.drawn],
        "hand": state.hand,
        "collected": state.collected,
        "missed": state.missed,
        "scores": state.scores,
        "tries": state.tries,
        "gone": state.gone,
        "ms_left": None if end_ms is None else max(0, end_ms - max(now_ms, state.phase_at_ms)),
        "ms_total": length_ms,
        "verdict": state.verdict,
        "pause": state.pause,
        "outcome": final and final.outcome,
        "winners": final and final.winners,
        "ranks": final and final.ranks,
    }
