from django import template

from games.models import ShellSet

register = template.Library()


@register.simple_tag
def published_shell_sets() -> list[ShellSet]:
    """The default set comes first."""
    published = ShellSet.objects.filter(status=ShellSet.Status.PUBLISHED)
    return list(published.order_by("-is_default", "name", "pk"))
