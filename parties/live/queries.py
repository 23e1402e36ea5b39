"""What live play reads from the database. These run on a Lane, never on the event loop."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from django.conf import settings
from django.db.models import OuterRef, Subquery, Sum

from games.identity import BROWSER_KEY, PLAYER_KEY
from games.labels import FORMER_PLAYER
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
    browsers: dict[str, int]  # the player that each member's browser now is, by Browser.token


class Arrival(NamedTuple):
    player_id: int
    browser: str | None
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
    rows = Party.objects.filter(code=code).values_list("pk", "revision", _last_move("game", "seq"))
    row = rows.first()
    # Read second, so that a sign-out which this misses has a later revision than `row`.
    session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    player_id = session.get(PLAYER_KEY)
    if not (player_id and row):
        return None
    elsewhere = 0
    if settings.REDIS_URL:
        theirs = Presence.objects.filter(member__player=player_id).exclude(worker=worker_id)
        elsewhere = theirs.aggregate(total=Sum("sockets", default=0))["total"]
    return Arrival(player_id, session.get(BROWSER_KEY), Progress(*row), elsewhere)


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
    people, browsers = {}, {}
    # One query, so that a guest who is signing in is seen wholly before or wholly after.
    for pk, player_id, is_host, is_here, token in members.values_list(
        "pk", "player", "is_host", is_connected(), "player__browsers__token"
    ):
        people[player_id] = Person(pk, is_host, is_here, seat_of.get(player_id))
        if token:
            browsers[token] = player_id
    names = tuple(name or FORMER_PLAYER for _, name in seats)
    return Roster(revision, game_id, version, people, names, browsers)


def overdue_games(before_ms: int) -> list[tuple[str, int | None, int]]:
    """Running games that some timer should have moved by now, each with its party and version."""
    party = Subquery(Party.objects.filter(game=OuterRef("pk")).values("pk"))
    running = Game.objects.filter(status=Game.Status.RUNNING)
    overdue = running.alias(due_ms=_last_move("pk", "due_ms")).filter(due_ms__lt=before_ms)
    return list(overdue.values_list("pk", party, _last_move("pk", "seq")))
