from django import template
from django.http import HttpRequest

from feedback.models import Feedback
from feedback.views.private import sent_by_reader

register = template.Library()


@register.simple_tag
def latest_sent(request: HttpRequest, count: int) -> list[Feedback]:
    return list(sent_by_reader(request)[:count])
