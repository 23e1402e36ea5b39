"""Which Player a browser is."""

from django.http import HttpRequest

from games.models import Player

# These are in the session's data, which survives signing in; the session's key does not.
PLAYER_KEY = "player"
BROWSER_KEY = "browser"  # Browser.token


def current_player(request: HttpRequest) -> Player | None:
    """Never creates anything, so a link preview or a crawler leaves no trace."""
    player_id = request.session.get(PLAYER_KEY)
    return Player.objects.filter(pk=player_id).first() if player_id else None


def ensure_player(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None:
        user = getattr(request, "user", None)
        if user and user.is_authenticated:
            player = Player.objects.get_or_create(user=user)[0]
        else:
            player = Player.objects.create()
        request.session[PLAYER_KEY] = player.pk
    return player
