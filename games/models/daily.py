from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.games import Game
from games.models.players import Player


class DailyDeal(models.Model):
    """The pairs that everyone plays on one day, drawn when the first person asks."""

    day = models.DateField(_("day"), unique=True)
    pairs = models.JSONField(_("pairs"))  # ShellPair ids

    def __str__(self) -> str:
        return str(self.day)


class DailyAttempt(models.Model):
    """The one daily game that counts for a player on a day: the first that they started."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="daily_attempts", db_index=False
    )
    day = models.DateField(_("day"), db_index=True)
    game = models.OneToOneField(Game, models.CASCADE, related_name="daily_attempt")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_attempt_a_day")]

    def __str__(self) -> str:
        return f"{self.day} {self.game_id}"
