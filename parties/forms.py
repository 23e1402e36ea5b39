"""What people send to a party. Rights and room are for the services to judge."""

from dataclasses import dataclass
from typing import Any, cast

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.models import HouseRules
from games.models.games import Strength
from games.names import read_name
from games.rules.state import MAX_SEATS
from parties.errors import PartyError
from parties.models import Member, Party

# The largest key that every database can look up.
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True)
class Rule:
    """One house rule, in words."""

    name: str
    description: str
    value: str
    choices: list[str]


def rule_fields() -> "list[models.Field[Any, Any]]":
    return [
        cast("models.Field[Any, Any]", HouseRules._meta.get_field(name))
        for name in HouseRules.NAMES
    ]


def describe(rules: HouseRules) -> list[Rule]:
    return [
        Rule(
            name=str(field.verbose_name),
            description=str(field.help_text),
            value=getattr(rules, f"get_{field.name}_display")(),
            choices=[str(label) for _value, label in field.flatchoices],
        )
        for field in rule_fields()
    ]


class Form(forms.Form):
    def checked(self) -> dict[str, Any]:
        """The clean data, or a PartyError that names each field at fault."""
        if not self.is_valid():
            faults = [
                _("%(field)s: %(fault)s") % {"field": field.label, "fault": field.errors[0]}
                for field in self
                if field.errors
            ]
            raise PartyError("bad_input", " ".join(faults), 400)
        return self.cleaned_data


class NameField(forms.CharField):
    """Never refuses. No `maxlength` either: browsers count it in a way that splits emoji."""

    def __init__(self, label: Any) -> None:
        attrs = {"autocomplete": "nickname", "dir": "auto", "spellcheck": "false"}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs))

    def to_python(self, value: Any) -> str:
        return read_name(value or "")


class StrengthField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Strength"), choices=Strength.choices, initial=Strength.NORMAL, required=False
        )

    def clean(self, value: Any) -> str:
        return str(super().clean(value) or self.initial)


class RulesForm(Form):
    """Any of the house rules. Those left out stay as they are."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in rule_fields():
            self.fields[field.name] = cast(forms.Field, field.formfield(required=False))

    def changes(self) -> dict[str, Any]:
        data = self.checked()
        return {name: data[name] for name in HouseRules.NAMES if data[name] not in ("", None)}


def _table_sizes() -> list[tuple[int, str]]:
    return [
        (count, ngettext("%(count)d player", "%(count)d players", count) % {"count": count})
        for count in range(2, MAX_SEATS + 1)
    ]


class CreateForm(RulesForm):
    mode = forms.ChoiceField(label=_("Way to play"), choices=Party.Mode.choices)
    name = NameField(_("Your name"))
    cpus = forms.IntegerField(
        label=_("Computer players"), min_value=0, max_value=MAX_SEATS - 1, required=False
    )
    # The home page sends this whichever button is pressed, so only a computer game heeds it.
    players = forms.TypedChoiceField(
        label=_("Number of players"), choices=_table_sizes, coerce=int, required=False
    )
    strength = StrengthField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pairs = cast(forms.ChoiceField, self.fields["pairs"])
        pairs.widget = forms.RadioSelect(choices=pairs.widget.choices)

    def computers(self) -> int:
        data = self.checked()
        if data["cpus"] is None and data["players"] and data["mode"] == Party.Mode.CPU:
            return int(data["players"]) - 1
        return int(data["cpus"] or 0)


class CodeForm(Form):
    """Only drawn, never validated: codes.read_code takes anything, a whole message included."""

    code = forms.CharField(
        label=_("Have a code?"),
        widget=forms.TextInput(
            {
                "autocapitalize": "characters",
                "autocomplete": "off",
                "autocorrect": "off",
                "enterkeyhint": "go",
                "placeholder": _("6 letters and digits"),
                "spellcheck": "false",
            }
        ),
    )


class RoleForm(Form):
    role = forms.ChoiceField(label=_("Role"), choices=Member.Role.choices)


class JoinForm(RoleForm):
    name = NameField(_("Your name (optional)"))


class RenameForm(Form):
    name = NameField(_("Name"))


class ComputerForm(Form):
    strength = StrengthField()


class SkipForm(Form):
    seat = forms.IntegerField(label=_("Seat"), min_value=0, max_value=MAX_SEATS - 1)


class HandSeatForm(Form):
    to = forms.IntegerField(label=_("Person"), min_value=1, max_value=LARGEST_ID)
