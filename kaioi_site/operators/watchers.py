"""Tells feedback what only parties know, so that a watcher can attach a game to a bug report."""

from games.models import Player
from parties.models import Member


def games_in_view(player: Player, **_: object) -> list[str]:
    members = Member.objects.joined().filter(player=player, party__game__isnull=False)
    return list(members.values_list("party__game", flat=True))
