"""What visitors do: send, withdraw and say "me too"."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from feedback.models import Feedback, MeToo
from games.models import Player

DOUBLE_TAP = timedelta(minutes=10)


@transaction.atomic
def send(draft: Feedback, sender: Player) -> Feedback:
    """The same message again, from a double tap or a retry, is the same item."""
    Player.objects.select_for_update(no_key=True).filter(pk=sender.pk).first()
    recent = Feedback.objects.waiting().filter(created_at__gt=timezone.now() - DOUBLE_TAP)
    if same := recent.filter(sender=sender, kind=draft.kind, text=draft.text).first():
        same.game, same.browser = draft.game or same.game, draft.browser or same.browser
        same.save(update_fields=["game", "browser"])
        return same
    draft.sender = sender
    draft.save()
    return draft


@transaction.atomic
def withdraw(item: Feedback) -> None:
    """From then on only its sender sees it, until it expires."""
    rows = Feedback.objects.filter(pk=item.pk).exclude(publication=Feedback.Publication.WITHDRAWN)
    rows.update(
        publication=Feedback.Publication.WITHDRAWN, decided_at=timezone.now(), game=None, browser=""
    )
    item.me_toos.all().delete()
    item.changes.clear()
    item.duplicates.update(duplicate_of=None)


def set_me_too(item: Feedback, player: Player, *, agrees: bool) -> None:
    if not agrees:
        MeToo.objects.filter(feedback=item, player=player).delete()
    elif item.sender_id != player.pk:
        MeToo.objects.get_or_create(feedback=item, player=player)
