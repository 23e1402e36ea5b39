"""What a finished game leaves behind: each seat's result, and personal bests."""

from django.db.models import QuerySet

from games import clock
from games.models import Game, HouseRules, Player, Seat
from games.rules.standings import Standings, standings
from games.rules.state import Phase, Setup, State


def record_results(game_id: str, setup: Setup, state: State) -> None:
    final = standings(setup, state) if state.phase is Phase.FINISHED else None
    Game.objects.filter(pk=game_id).update(
        status=Game.Status.FINISHED if final else Game.Status.ABANDONED,
        outcome=final.outcome if final else "",
        ended_early=state.ended_early,
        had_removal=bool(state.removed),
        was_paused=state.was_paused,
        ended_at=clock.as_datetime(state.phase_at_ms),
        last_command_at=clock.as_datetime(state.command_at_ms),
    )
    for seat in range(len(setup.cpus)):
        Seat.objects.filter(game_id=game_id, number=seat).update(
            pairs=state.scores[seat],
            tries=state.tries[seat],
            thinking_ms=state.thinking_ms[seat],
            rank=final.ranks[seat] if final else None,
            result=_result(setup, state, final, seat),
            departure=_departure(state, seat),
        )


def _departure(state: State, seat: int) -> str:
    if seat in state.removed:
        return Seat.Departure.REMOVED
    return Seat.Departure.LEFT if seat in state.gone else ""


def _result(setup: Setup, state: State, final: Standings | None, seat: int) -> str:
    if seat in state.gone:
        return "" if setup.is_solo or seat in state.removed else Seat.Result.LOSS
    if final is None:
        return ""
    if final.outcome == "win":
        return Seat.Result.WIN if seat in final.winners else Seat.Result.LOSS
    return Seat.Result(final.outcome)


def solo_results(player: Player, rules: HouseRules) -> QuerySet[Seat]:
    """Best first: fewer tries, then never paused, then less thinking time, then the earlier."""
    return (
        Seat.objects.filter(
            player=player, result=Seat.Result.SOLO, game__rules=rules, game__ended_early=False
        )
        .select_related("game")
        .defer("game__deal")
        .order_by("tries", "game__was_paused", "thinking_ms", "game__ended_at")
    )


def personal_best(player: Player, rules: HouseRules) -> Seat | None:
    return solo_results(player, rules).first()
