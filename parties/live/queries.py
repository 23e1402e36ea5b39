"""What live play reads from the database. These run on a Lane, never on the event loop."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.db.models import OuterRef, Subquery, Sum

from games.identity import PLAYER_KEY
from games.models import Game, Move, Seat
from parties.models import Member, Party, Presence, is_connected

# Older SQLite takes 999 parameters.
IDS_PER_QUERY = 900


class Progress(NamedTuple):
    """How far a party has got, to compare with a cache."""

    party_id: int
    revision: int
    version: int | None  # of its game


class Person(NamedTuple):
    member_id: int
    is_host: bool
    is_here: bool
    seat: int | None


class Roster(NamedTuple):
    revision: int
    game_id: str | None
    version: int | None
    people: dict[int, Person]  # by player id
    seat_names: tuple[str, ...]


class Arrival(NamedTuple):
    player_id: int
    progress: Progress
    sockets_elsewhere: int


def _last_move(game_field: str, column: str) -> Subquery:
    return Subquery(
        Move.objects.filter(game=OuterRef(game_field)).order_by("-seq").values(column)[:1]
    )


def progress_of(party_ids: Sequence[int]) -> list[Progress]:
    rows = Party.objects.values_list("pk", "revision", _last_move("game", "seq"))
    return [
        Progress(*row)
        for start in range(0, len(party_ids), IDS_PER_QUERY)
        for row in rows.filter(pk__in=party_ids[start : start + IDS_PER_QUERY])
    ]


def arrival(code: str, session_key: str, worker_id: str) -> Arrival | None:
    """Who is opening a socket, and to which party. The room says if they are a member."""
    session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player_id = session.get(PLAYER_KEY)
    rows = Party.objects.filter(code=code).values_list("pk", "revision", _last_move("game", "seq"))
    if not player_id or not (row := rows.first()):
        return None
    elsewhere = 0
    if settings.REDIS_URL:
        theirs = Presence.objects.filter(member__player=player_id).exclude(worker=worker_id)
        elsewhere = theirs.aggregate(total=Sum("sockets", default=0))["total"]
    return Arrival(player_id, Progress(*row), elsewhere)


def roster(party_id: int) -> Roster | None:
    # The revision is read first, so that the rest is at least as new as it claims to be.
    rows = Party.objects.filter(pk=party_id)
    row = rows.values_list("revision", "game", _last_move("game", "seq")).first()
    if row is None:
        return None
    revision, game_id, version = row
    seats = list(Seat.objects.filter(game=game_id).values_list("player", "name")) if game_id else []
    seat_of = {player_id: number for number, (player_id, _) in enumerate(seats)}
    members = Member.objects.joined().people().filter(party=party_id)
    people = {
        player_id: Person(pk, is_host, is_here, seat_of.get(player_id))
        for pk, player_id, is_host, is_here in members.values_list(
            "pk", "player", "is_host", is_connected()
        )
    }
    return Roster(revision, game_id, version, people, tuple(name for _, name in seats))


def overdue_games(before_ms: int) -> list[tuple[str, int | None, int]]:
    """Running games that some timer should have moved by now, each with its party and version."""
    party = Subquery(Party.objects.filter(game=OuterRef("pk")).values("pk"))
    running = Game.objects.filter(status=Game.Status.RUNNING)
    overdue = running.alias(due_ms=_last_move("pk", "due_ms")).filter(due_ms__lt=before_ms)
    return list(overdue.values_list("pk", party, _last_move("pk", "seq")))
