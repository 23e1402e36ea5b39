"""Deleting a person. Games that others played in stay whole, without the name."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from feedback import people as feedback
from games.models import Game, Player, Seat
from kaioi_site.accounts.rooms import revise_parties_of
from kaioi_site.accounts.sessions import end_sessions
from parties import membership
from parties.models import Member, Party

# Each batch is a transaction of its own, short enough that moves do not wait on it.
GAMES_PER_BATCH = 50


def erase(player: Player) -> None:
    """For someone who asks. If it is interrupted they are still signed in, and can ask again."""
    while delete_some_games(player):
        pass
    with transaction.atomic():
        revise_parties_of(player.pk)
        feedback.forget(player)
        remove(player)


def delete_some_games(player: Player) -> bool:
    """One batch of the ended games in which nobody else has a seat. Says if more may remain."""
    ended = _seats_alone(player).exclude(game__status=Game.Status.RUNNING)
    game_ids = list(ended.values_list("game", flat=True)[:GAMES_PER_BATCH])
    Game.objects.filter(pk__in=game_ids).only("pk").delete()
    return len(game_ids) == GAMES_PER_BATCH


def _seats_alone(player: Player) -> QuerySet[Seat]:
    others = Seat.objects.filter(game=OuterRef("game"), player__isnull=False).exclude(player=player)
    return player.seats.filter(~Exists(others)).order_by()


@transaction.atomic
def remove(player: Player) -> None:
    """Leave every party as if by its Leave button, and delete the player."""
    end_sessions(player.pk)
    for member in Member.objects.joined().filter(player=player).select_related("party"):
        membership.leave(member.party, player)
    Game.objects.filter(pk__in=_seats_alone(player).values("game")).only("pk").delete()
    player.seats.update(name="", player=None)
    Seat.objects.filter(pk__in=player.second_seats.values("seat")).update(name="")
    others = Member.objects.people().filter(party=OuterRef("pk")).exclude(player=player)
    Party.objects.filter(~Exists(others), members__player=player).delete()
    player.delete()
