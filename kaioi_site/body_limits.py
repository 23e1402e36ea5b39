"""How large a request's body may be, and the answer to one that is larger."""

import json

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header


def limit_for(path: str) -> int:
    limits: dict[str, int] = settings.BODY_LIMITS
    return limits[max((key for key in limits if path.startswith(key)), key=len, default="/")]


def explain(path: str, accept_language: str) -> tuple[str, str]:
    """The content type and text of the 413."""
    if path.endswith("/live/"):
        return "application/json", json.dumps([{"type": "refused", "reason": "too_large"}])
    with translation.override(_language(accept_language)):
        text = translation.gettext(
            "That is too much to send at once: the limit here is %(size)s. "
            "Nothing was changed. Go back and send less."
        ) % {"size": filesizeformat(limit_for(path))}
    return "text/plain; charset=utf-8", text


def _language(accept_language: str) -> str:
    offered = dict(settings.LANGUAGES)
    wanted = (code.partition("-")[0] for code, _ in parse_accept_lang_header(accept_language))
    return next((code for code in wanted if code in offered), settings.LANGUAGE_CODE)
