"""What a bug report can carry: a game that its sender was at, and their browser's name."""

from django.db.models import Q
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from feedback.models import BROWSER_LENGTH
from feedback.text import storable
from games.models import Game, Player, Seat

GAMES_OFFERED = 5

# Sent with `player`. Receivers answer with the ids of games that the player is watching, which
# only parties know, and feedback may not import them.
watched_games_wanted = Signal()


def browser_of(request: HttpRequest) -> str:
    return storable(request.headers.get("User-Agent", ""))[:BROWSER_LENGTH]


def games_at(player: Player | None, wanted: str = "") -> list[Game]:
    """Their latest games, after the game `wanted` if they were at that."""
    if player is None:
        return []
    answers = watched_games_wanted.send(Player, player=player)
    watched = [game_id for _receiver, game_ids in answers for game_id in game_ids or ()]
    seats = Seat.objects.filter(player=player)
    latest = seats.order_by("-pk").values_list("game", flat=True)[:GAMES_OFFERED]
    theirs = Q(pk__in=[*watched, *latest]) | Q(pk__in=seats.filter(game=wanted).values("game"))
    games = Game.objects.filter(theirs).select_related("rules").defer("deal")
    in_order = sorted(games.order_by("-started_at"), key=lambda game: game.pk != wanted)
    return in_order[:GAMES_OFFERED]


def describe(game: Game) -> str:
    started = timezone.localtime(game.started_at)
    facts = {
        "day": formats.date_format(started, "MONTH_DAY_FORMAT"),
        "time": formats.time_format(started, "H:i"),
        "pairs": game.rules.pairs,
    }
    if game.is_running:
        return _("Running since %(time)s, %(pairs)d pairs") % facts
    return _("%(day)s at %(time)s, %(pairs)d pairs") % facts
