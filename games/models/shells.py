import secrets

from django.db import models
from django.utils.translation import gettext_lazy as _

SHELL_FOLDER = "shells"


def shell_path(instance: models.Model | None = None, filename: str = "") -> str:
    """A fresh storage name that says nothing about which pair a half belongs to."""
    return f"{SHELL_FOLDER}/{secrets.token_hex(8)}.webp"


def shell_url(storage_name: str) -> str:
    return f"/{storage_name}"


class ShellSet(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    class Kind(models.TextChoices):
        ILLUSTRATIONS = "illustrations", _("Illustrations")
        PHOTOGRAPHS = "photographs", _("Photographs")

    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.DRAFT)
    is_builtin = models.BooleanField(_("built in"), default=False, editable=False)
    is_default = models.BooleanField(_("default"), default=False)
    credit = models.CharField(_("credit"), max_length=200, blank=True)
    licence = models.CharField(_("licence"), max_length=200, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("shell set")
        verbose_name_plural = _("shell sets")
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"], condition=models.Q(is_default=True), name="one_default_set"
            ),
            models.UniqueConstraint(
                fields=["is_builtin"], condition=models.Q(is_builtin=True), name="one_builtin_set"
            ),
        ]

    def __str__(self) -> str:
        return self.name


class ShellPair(models.Model):
    """Two halves of one clam. Games refer to a pair, so its pictures never change once dealt."""

    shell_set = models.ForeignKey(ShellSet, models.PROTECT, related_name="pairs")
    number = models.PositiveIntegerField(_("number"))
    family = models.CharField(_("family"), max_length=40, blank=True)
    ground = models.ImageField(_("ground shell"), upload_to=shell_path)
    drawn = models.ImageField(_("drawn shell"), upload_to=shell_path)
    # What the computer sees of each picture: games.shells.descriptors.
    ground_descriptor = models.BinaryField()
    drawn_descriptor = models.BinaryField()

    class Meta:
        verbose_name = _("shell pair")
        verbose_name_plural = _("shell pairs")
        constraints = [
            models.UniqueConstraint(fields=["shell_set", "number"], name="one_pair_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.shell_set} {self.number}"
