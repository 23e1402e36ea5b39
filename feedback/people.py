"""What feedback holds about a person: merging, exporting, erasing and expiring it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from feedback import limits
from feedback.models import Feedback, FeedbackQuerySet, MeToo
from games.models import Player

Publication = Feedback.Publication


@transaction.atomic
def merge(guest: Player, player: Player) -> None:
    """Give `player` all that `guest` sent. Where both said "me too", it counts once."""
    if guest.pk == player.pk:
        return
    Feedback.objects.filter(sender=guest).update(sender=player)
    said = MeToo.objects.filter(player=player).values("feedback")
    MeToo.objects.filter(player=guest, feedback__in=said).delete()
    MeToo.objects.filter(player=guest).update(player=player)
    MeToo.objects.filter(player=player, feedback__sender=player).delete()


def export(player: Player) -> dict[str, Any]:
    """Ready for JSON."""
    sent = Feedback.objects.filter(sender=player).order_by("created_at")
    agreed = MeToo.objects.filter(player=player).order_by("pk")
    return {
        "sent": [
            {
                "id": item.key,
                "kind": item.kind,
                "sent_at": item.created_at.isoformat(),
                "text": item.text,
                "game": item.game_id,
                "browser": item.browser or None,
                "publication": item.publication,
                "public_text": item.public_text if item.is_public else None,
                "status": item.status,
                "response": item.response or None,
                "responded_at": item.responded_at.isoformat() if item.responded_at else None,
            }
            for item in sent
        ],
        "me_too": list(agreed.values_list("feedback__key", flat=True)),
    }


@transaction.atomic
def forget(player: Player) -> None:
    """For someone who asks: all that they sent goes, from the public log too."""
    MeToo.objects.filter(player=player).delete()
    Feedback.objects.filter(sender=player).delete()


def apply_retention(at_most: int = 200) -> int:
    """Erase what has been kept long enough, `at_most` rows of each sort. Returns how many."""
    now, everything = timezone.now(), Feedback.objects.all()
    long_ago = now - timedelta(days=limits.UNPUBLISHED_DAYS)

    def some(rows: FeedbackQuerySet) -> FeedbackQuerySet:
        return everything.filter(pk__in=list(rows.values_list("pk", flat=True)[:at_most]))

    expired = everything.filter(
        publication__in=[Publication.REJECTED, Publication.SPAM, Publication.WITHDRAWN],
        decided_at__lt=long_ago,
    )
    # Its sender was a guest who stayed away until their identity lapsed.
    ownerless = everything.filter(sender=None, created_at__lt=long_ago)
    unread = ownerless.waiting()
    attached = everything.filter(
        Q(game__isnull=False) | ~Q(browser=""),
        created_at__lt=now - timedelta(days=limits.ATTACHMENT_DAYS),
    )
    redacted = ownerless.public().exclude(text=F("public_text"))
    return (
        some(expired | unread).delete()[1].get(Feedback._meta.label, 0)
        + some(attached).update(game=None, browser="")
        + some(redacted).update(text=F("public_text"))
    )
