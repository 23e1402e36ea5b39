from django import template
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag(takes_context=True)
def other_languages(context: template.Context, return_to: str = "") -> list[dict[str, str]]:
    """Each language but the reader's, with the address that switches to it and comes back."""
    query = {"next": return_to or _page_of(context.get("request"))}
    return [
        {"code": code, "name": name, "url": reverse("language", args=[code], query=query)}
        for code, name in settings.LANGUAGES
        if code != get_language()
    ]


def _page_of(request: HttpRequest | None) -> str:
    if request is None:
        return ""
    # The answer to a form cannot be opened again, but the page that held the form can.
    if request.method == "POST":
        return request.headers.get("Referer", "")
    return request.get_full_path()
