"""The visitor's forms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from feedback import attachments, limits
from feedback.fields import ProseField
from feedback.models import Feedback
from feedback.text import storable
from games.models import Game

# People never see this field, and programs fill in every one. No browser's autofill knows the name.
HONEYPOT = "homepage"
_NO_KIND = _("Choose whether this is a bug, an idea or a setting.")


def typed(data: Mapping[str, Any], *names: str) -> dict[str, str]:
    """Those fields of a query or a form, safe to store, look for and show again."""
    return {name: storable(str(data.get(name, ""))) for name in names}


class FeedbackForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("What is it?"),
        choices=Feedback.Kind.choices,
        error_messages={"required": _NO_KIND, "invalid_choice": _NO_KIND},
    )
    text = ProseField(
        label=_("Your message"),
        limit=limits.TEXT_LENGTH,
        error_messages={"required": _("Write your message first.")},
    )
    game = forms.CharField(label=_("Attach a game"), required=False, widget=forms.Select)
    attach_browser = forms.BooleanField(label=_("Attach this browser’s name"), required=False)

    def __init__(
        self, data: dict[str, str] | None = None, *, games: list[Game], browser: str, **options: Any
    ) -> None:
        super().__init__(data, auto_id="feedback-%s", **options)
        self.games, self.browser = {game.pk: game for game in games}, browser
        choices = [(game.pk, attachments.describe(game)) for game in games]
        self.fields["game"].widget.choices = [("", _("No game")), *choices]
        self.fields["text"].widget.attrs["aria-describedby"] = "feedback-warning feedback-length"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.data.get(HONEYPOT):
            self.add_error(None, _("That looked like the work of a program. Please try again."))
        if data.get("kind") != Feedback.Kind.BUG:
            # The page hides the attachments then, so nobody agreed to them.
            return data | {"game": "", "attach_browser": False}
        if data.get("game") and data["game"] not in self.games:
            self.add_error("game", _("You can attach only a game that you were at."))
        return data

    def draft(self) -> Feedback:
        data = self.cleaned_data
        return Feedback(
            kind=data["kind"],
            text=data["text"],
            game=self.games.get(data["game"]),
            browser=self.browser if data["attach_browser"] else "",
        )


class LogForm(forms.Form):
    """Anything that it does not understand is left out, so an old link still shows the log."""

    q = forms.CharField(
        label=_("Search"),
        required=False,
        widget=forms.TextInput({"type": "search", "maxlength": limits.QUERY_LENGTH, "dir": "auto"}),
    )
    kind = forms.ChoiceField(
        label=_("Kind"), required=False, choices=[("", _("All")), *Feedback.Kind.choices]
    )
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("All")), *Feedback.Status.choices]
    )
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("Newest")), ("wanted", _("Most wanted"))]
    )

    def __init__(self, query: Mapping[str, Any]) -> None:
        data = typed(query, *self.base_fields)
        super().__init__(data | {"q": data["q"][: limits.QUERY_LENGTH]})
        self.full_clean()
