"""The changelog as the public sees it."""

from datetime import date

from django.db.models import Prefetch

from feedback.models import ChangelogEntry, ChangelogQuerySet, Feedback


def last_updated() -> date | None:
    """The date of the latest public entry."""
    return ChangelogEntry.objects.public().values_list("date", flat=True).first()


def public_entries() -> ChangelogQuerySet:
    """The latest first, each with `public_answers`."""
    answers = Feedback.objects.public().order_by("created_at")
    return ChangelogEntry.objects.public().prefetch_related(
        Prefetch("answers", answers, to_attr="public_answers")
    )
