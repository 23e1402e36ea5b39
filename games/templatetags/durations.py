from django import template

register = template.Library()


@register.filter
def stopwatch(ms: int) -> str:
    """83456 is "1:23.4"."""
    minutes, tenths = divmod(ms // 100, 600)
    return f"{minutes}:{tenths / 10:04.1f}"
