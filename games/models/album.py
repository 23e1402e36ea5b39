from django.db import models

from games.models.players import Player
from games.models.shells import ShellPair


class AlbumEntry(models.Model):
    """A pair that a player has matched, in games that have ended."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="album", db_index=False)
    pair = models.ForeignKey(ShellPair, models.PROTECT, related_name="+")
    first_matched_at = models.DateTimeField()
    times = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "pair"], name="one_entry_per_pair")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} {self.pair_id}"
