"""Django stores the names of permissions in English, and never translates them."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

RIGHTS = {
    "view": _("%(things)s: can view"),
    "add": _("%(things)s: can add"),
    "change": _("%(things)s: can change"),
    "delete": _("%(things)s: can delete"),
}


def name_of(permission: Permission) -> str:
    wording = RIGHTS.get(permission.codename.partition("_")[0])
    return wording % {"things": permission.content_type} if wording else str(permission)


class TranslatedRights:
    """For the admin pages that list permissions."""

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_manytomany(db_field, request, **kwargs)  # type: ignore[misc]
        if db_field.related_model is Permission:
            field.label_from_instance = name_of
            # A right to a model that has no admin page would allow nothing.
            managed = filter(admin.site.is_registered, apps.get_models())
            kinds = ContentType.objects.get_for_models(*managed).values()
            rights = field.queryset.filter(content_type__in=kinds)
            field.queryset = rights.select_related("content_type")
        return field
