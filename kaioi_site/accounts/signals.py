"""Follows changes to users, whether they come from a page, the admin or a command."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.core import context
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY, user_logged_in
from django.contrib.contenttypes.models import ContentType
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from games.models import Player
from kaioi_site.accounts.erasing import erase
from kaioi_site.accounts.merging import take_up_account
from kaioi_site.accounts.models import User
from kaioi_site.accounts.sessions import end_sessions


@receiver(user_logged_in)
def on_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    take_up_account(request, user)


@receiver(pre_save, sender=User)
def note_stored_password(instance: User, **_: Any) -> None:
    stored = User.objects.filter(pk=instance.pk).values_list("password", flat=True).first()
    instance.__dict__["_stored_password"] = stored


@receiver(post_save, sender=User)
def on_change(instance: User, created: bool, **_: Any) -> None:
    has_new_password = instance.__dict__.pop("_stored_password") != instance.password
    if created:
        return
    # A former address must not be able to reset the password.
    EmailAddress.objects.filter(user=instance).exclude(email=instance.email).delete()
    if has_new_password or not instance.is_active:
        for player in Player.objects.filter(user=instance):
            end_sessions(player.pk, but=_own_session(instance) if instance.is_active else None)


def _own_session(user: User) -> str | None:
    """The session in which they are changing their own password, if they are."""
    request: HttpRequest | None = context.request
    if request and request.session.get(SESSION_KEY) == str(user.pk):
        return request.session.session_key
    return None


@receiver(pre_delete, sender=User)
def on_delete(instance: User, **_: Any) -> None:
    for player in Player.objects.filter(user=instance):
        erase(player)
    # What operators did to the account stays on record, without its name.
    kind = ContentType.objects.get_for_model(User)
    about_them = LogEntry.objects.filter(content_type=kind, object_id=str(instance.pk))
    about_them.update(object_repr=f"#{instance.pk}")
