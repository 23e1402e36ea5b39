from typing import Any

from django import forms
from django.utils.translation import gettext as _

from feedback.text import is_visible, storable


class ProseField(forms.CharField):
    """Text whose length is counted as it is stored.

    It sets no `maxlength`, with which a browser cuts the end off a paste and says nothing.
    """

    def __init__(self, *, limit: int, rows: int = 6, **options: Any) -> None:
        self.limit = limit
        widget = forms.Textarea({"rows": rows, "dir": "auto", "data-limit": limit})
        super().__init__(**{"widget": widget} | options)

    def to_python(self, value: Any) -> str:
        text = storable(str(value or ""))
        return text if is_visible(text) else ""

    def validate(self, value: str) -> None:
        super().validate(value)
        if len(value) > self.limit:
            message = _("That is %(length)d characters. Please shorten it to %(limit)d.")
            facts = {"length": len(value), "limit": self.limit}
            raise forms.ValidationError(message, "too_long", facts)
