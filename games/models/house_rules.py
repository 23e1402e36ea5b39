from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _


class HouseRules(models.Model):
    """One combination of house rules, shared by every party and game that uses it.

    Rows never change. Each field is the one definition of its rule: forms, validation and the
    public table all read its name, description, default and choices from here.
    """

    pairs = models.PositiveSmallIntegerField(
        _("Pairs"),
        help_text=_("How many shells lie on the table."),
        default=26,
        choices=[(26, _("26 pairs")), (12, _("12 pairs"))],
    )
    time_limit = models.PositiveSmallIntegerField(
        _("Time limit"),
        help_text=_("How long a player has for each try."),
        default=20,
        choices=[
            (10, _("10 seconds")),
            (20, _("20 seconds")),
            (30, _("30 seconds")),
            (60, _("60 seconds")),
            (120, _("120 seconds")),
            (0, _("No limit")),
        ],
    )

    NAMES = ("pairs", "time_limit")

    class Meta:
        verbose_name = _("house rules")
        verbose_name_plural = _("house rules")
        constraints = [
            models.UniqueConstraint(fields=["pairs", "time_limit"], name="distinct_house_rules")
        ]

    def __str__(self) -> str:
        return ", ".join(str(getattr(self, f"get_{name}_display")()) for name in self.NAMES)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.NAMES}

    def but(self, **changes: Any) -> "HouseRules":
        """The stored rules that differ from these by `changes`."""
        return HouseRules.objects.get_or_create(**self.as_dict() | changes)[0]
