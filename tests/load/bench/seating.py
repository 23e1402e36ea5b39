"""Seats many tables at once. Through the forms, a thousand would take minutes."""

import json
from importlib import import_module

from django.conf import settings
from django.db import transaction

from games.identity import PLAYER_KEY
from games.models import HouseRules, Player
from parties import lobby
from parties.models import Member


@transaction.atomic
def seat(tables, seats):
    """Starts the games, and prints each party's code and its players' cookies."""
    rules, parties = HouseRules().but(time_limit=120), []
    for _ in range(tables):
        party = lobby.with_unused_code(mode="friends", rules=rules)
        players = Player.objects.bulk_create(Player() for _ in range(seats))
        Member.objects.bulk_create(
            Member(party=party, player=each, name=f"P{n}", role="player", position=n, is_host=not n)
            for n, each in enumerate(players)
        )
        lobby.start(party, players[0])
        parties.append([party.code, [_cookie(player) for player in players]])
    print(json.dumps(parties))


def _cookie(player):
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session[PLAYER_KEY] = player.pk
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
