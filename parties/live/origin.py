"""Keeps other sites' pages from opening a socket with a visitor's cookie."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def is_same_origin(origin: str | None, host: str) -> bool:
    """Channels' validator ignores ports, and admits everyone when any host is allowed."""
    if origin is None:
        return True  # Browsers always send one, so this is a program using its own cookie.
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        parts = urlsplit(origin.lower())
    except ValueError:
        return False
    default_port = DEFAULT_PORTS.get(parts.scheme)
    if default_port is None or not validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    ):
        return False
    return parts.netloc.removesuffix(default_port) == host.lower().removesuffix(default_port)
