from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# In code points. games.names limits what a reader would count as characters.
NAME_COLUMN_LENGTH = 200


class Player(models.Model):
    """A person: a guest known by one browser's session, or an account."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    name = models.CharField(_("name"), max_length=NAME_COLUMN_LENGTH, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    seen_at = models.DateTimeField(_("last visit"), default=timezone.now)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name
