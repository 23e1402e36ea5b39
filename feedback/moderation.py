"""What operators do to feedback. Nothing here can undo a withdrawal."""

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from feedback.models import Feedback, FeedbackQuerySet

Publication, Status = Feedback.Publication, Feedback.Status


def queue() -> FeedbackQuerySet:
    """All that operators may see."""
    return Feedback.objects.exclude(publication=Publication.WITHDRAWN)


def decide(item: Feedback, publication: str) -> bool:
    """Whether that changed anything."""
    row = queue().filter(pk=item.pk).exclude(publication=publication)
    return bool(row.update(publication=publication, decided_at=timezone.now()))


def save_answer(item: Feedback) -> None:
    """Saves the wording, status, original and response, and dates a new response.

    Call it inside a transaction.
    """
    before = queue().select_for_update().filter(pk=item.pk).first()
    if before is None:
        return
    if item.response != before.response:
        item.responded_at = timezone.now() if item.response else None
    if item.duplicate_of:
        item.status = Status.DUPLICATE
        # So that every duplicate points straight at an original.
        item.duplicates.update(duplicate_of=item.duplicate_of)
    answer = ["kind", "public_text", "status", "duplicate_of", "response", "responded_at"]
    item.save(update_fields=[*answer, "search_text"])


def original_for(items: list[Feedback], chosen: Feedback) -> Feedback:
    """What `items` duplicate if they duplicate `chosen`, which may be a duplicate itself."""
    original = chosen.duplicate_of or chosen
    if chosen in items or original in items:
        raise ValidationError(_("An item cannot duplicate itself, or its own duplicate."))
    return original
