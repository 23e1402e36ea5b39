"""Feedback as CSV that a spreadsheet opens as it is, and never runs."""

import csv
import unicodedata
from datetime import datetime

import regex
from django.http import HttpResponse
from django.utils import timezone

from feedback.models import FeedbackQuerySet

COLUMNS = (
    *("id", "created_at", "kind", "publication", "status", "duplicate_of_id", "me_too_count"),
    *("text", "public_text", "response", "responded_at"),
)
_FORMULA = regex.compile(r"[\t\r\n]|[\s\p{Default_Ignorable_Code_Point}]*[=+\-@]")


def cell(value: object) -> str:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    text = "" if value is None else str(value)
    # Japanese Excel takes the full-width signs for formulas too.
    return f"'{text}" if _FORMULA.match(unicodedata.normalize("NFKC", text)) else text


def download(items: FeedbackQuerySet) -> HttpResponse:
    name = f"feedback-{timezone.localdate()}.csv"
    response = HttpResponse(
        # Without the byte order mark Excel reads Japanese as Shift JIS.
        "\ufeff",
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    writer.writerow(column.removesuffix("_id") for column in COLUMNS)
    writer.writerows(map(cell, row) for row in items.with_me_toos().values_list(*COLUMNS))
    return response
