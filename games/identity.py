"""Which Player a browser is."""

from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.models import Player

# In the session's data, which survives signing in; the session's key does not.
PLAYER_KEY = "player"


def current_player(request: HttpRequest) -> Player | None:
    """Never creates anything, so a link preview or a crawler leaves no trace."""
    player_id = request.session.get(PLAYER_KEY)
    player = Player.objects.filter(pk=player_id).first() if player_id else None
    if player and timezone.now() - player.seen_at > timedelta(days=1):
        player.seen_at = timezone.now()
        player.save(update_fields=["seen_at"])
        request.session.modified = True  # Renews the cookie, which counts from the last visit.
    return player


def ensure_player(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        player = Player.objects.create()
        request.session[PLAYER_KEY] = player.pk
    return player
