"""The session engine: Django's own, with a Browser row that says whose each session is."""

import secrets
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from games import sql
from games.identity import BROWSER_KEY, PLAYER_KEY
from games.models.players import Browser
from kaioi_site.accounts.rooms import revise_parties_of

_LOAD = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Every page and every socket begins here."""
        key, now = self.session_key or "", connection.ops.adapt_datetimefield_value(timezone.now())
        # A cookie can hold a NUL, which PostgreSQL would refuse.
        if key.isalnum() and (found := sql.rows(_LOAD, key, now)):
            return self.decode(found[0][0])
        self._session_key = None
        return {}

    def save(self, must_create: bool = False) -> None:
        data = self._get_session(no_load=must_create)  # type: ignore[attr-defined]
        if self.session_key is None or not data.get(PLAYER_KEY):
            super().save(must_create)
            return
        token = data.setdefault(BROWSER_KEY, secrets.token_hex(16))
        with transaction.atomic():
            super().save(must_create)
            Browser.objects.bulk_create(
                [Browser(session_id=self.session_key, player_id=data[PLAYER_KEY], token=token)],
                update_conflicts=True,
                unique_fields=["session"],
                update_fields=["player", "token"],
            )

    def flush(self) -> None:
        """Every way of signing out comes here, and closes this browser's sockets."""
        player_id, token = self.get(PLAYER_KEY), self.get(BROWSER_KEY)
        with transaction.atomic():
            if player_id:
                revise_parties_of(player_id)
            if token:
                # A form that was sent twice can leave one browser with two sessions.
                Session.objects.filter(browser__token=token).delete()
            super().flush()


@transaction.atomic
def end_sessions(player_id: int, but: str | None = None) -> None:
    """Sign a person out everywhere, except in the session with the key `but`."""
    revise_parties_of(player_id)
    Session.objects.filter(browser__player=player_id).exclude(pk=but or "").delete()
