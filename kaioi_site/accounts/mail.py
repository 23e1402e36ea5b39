"""Reads the mail settings from the environment. A wrong one raises a line that names the fix."""

from contextlib import suppress
from email.utils import parseaddr
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from kaioi_site import environment

PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class Mail(NamedTuple):
    scheme: str = ""
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    sender: str = ""


def from_environment() -> Mail:
    """With no host, the site sends no mail."""
    url, sender = environment.text("KAIOI_MAIL_URL"), environment.text("KAIOI_MAIL_FROM")
    if not url and not sender:
        return Mail()
    mail = _server(url)
    if "@" not in parseaddr(sender)[1] or len(sender.splitlines()) != 1:
        raise ImproperlyConfigured(
            "KAIOI_MAIL_FROM must be the sender's address, such as kaioi@example.org."
        )
    if not environment.public_url():
        raise ImproperlyConfigured(
            "KAIOI_MAIL_URL needs KAIOI_PUBLIC_URL, the address that links in mail lead to."
        )
    return mail._replace(sender=sender)


def _server(url: str) -> Mail:
    with suppress(ValueError):
        parts = urlsplit(url)
        extras = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme in PORTS and parts.hostname and not extras:
            port = parts.port or PORTS[parts.scheme]
            user, password = unquote(parts.username or ""), unquote(parts.password or "")
            return Mail(parts.scheme, parts.hostname, port, user, password)
    # The value is left out because it may hold a password.
    raise ImproperlyConfigured(
        "KAIOI_MAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587 (or smtps://, or smtp:// "
        "with no encryption), with punctuation in the user and password percent-encoded."
    )
