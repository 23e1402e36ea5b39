"""A set's status. The site always keeps a published set, and a default one if it has had one."""

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from games.models import ShellSet
from games.shells.sets import guards, pairs
from games.shells.sets.errors import CurationError

Status = ShellSet.Status


def _locked_with_the_rest(shell_set: ShellSet) -> ShellSet:
    """These rules span sets, so two curators must not each change one at the same moment."""
    list(ShellSet.objects.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    return guards.locked(shell_set.pk)


def why_not_publish(shell_set: ShellSet) -> str:
    if guards.is_being_drawn(shell_set):
        return _("This set is still being drawn. Let it finish first.")
    if (count := shell_set.pairs.playable().count()) < guards.PAIRS_TO_PUBLISH:
        message = _("Publishing needs %(needed)d complete pairs, and this set has %(count)d.")
        return message % {"needed": guards.PAIRS_TO_PUBLISH, "count": count}
    return ""


def why_not_default(shell_set: ShellSet) -> str:
    if shell_set.status != Status.PUBLISHED:
        return _("Only a published set can be the default.")
    if (count := shell_set.pairs.playable().count()) < guards.PAIRS_FOR_DEFAULT:
        message = _("The default set needs %(needed)d pairs, and this set has %(count)d.")
        return message % {"needed": guards.PAIRS_FOR_DEFAULT, "count": count}
    return ""


def why_not_retire(shell_set: ShellSet) -> str:
    if shell_set.status != Status.PUBLISHED:
        return _("Only a published set can be retired.")
    if shell_set.is_default:
        return _("This is the default set. Make another set the default first.")
    if not ShellSet.objects.filter(status=Status.PUBLISHED).exclude(pk=shell_set.pk).exists():
        return _("This is the only published set. Publish another first.")
    return ""


def _refuse_if(reason: str) -> None:
    if reason:
        raise CurationError(reason)


@transaction.atomic
def publish(shell_set: ShellSet) -> None:
    shell_set = _locked_with_the_rest(shell_set)
    _refuse_if(why_not_publish(shell_set))
    if not (shell_set.is_builtin or (shell_set.credit and shell_set.licence)):
        raise CurationError(_("Give the set a credit and a licence first."))
    shell_set.status = Status.PUBLISHED
    if not ShellSet.objects.filter(is_default=True).exists():
        shell_set.is_default = not why_not_default(shell_set)
    shell_set.save(update_fields=["status", "is_default"])


@transaction.atomic
def make_default(shell_set: ShellSet) -> None:
    _refuse_if(why_not_default(_locked_with_the_rest(shell_set)))
    ShellSet.objects.filter(is_default=True).update(is_default=False)
    ShellSet.objects.filter(pk=shell_set.pk).update(is_default=True)


@transaction.atomic
def retire(shell_set: ShellSet) -> None:
    _refuse_if(why_not_retire(_locked_with_the_rest(shell_set)))
    ShellSet.objects.filter(pk=shell_set.pk).update(status=Status.RETIRED)


def why_not_delete(shell_set: ShellSet) -> str:
    if shell_set.is_builtin:
        return _("The built-in set can be retired, but not deleted.")
    if shell_set.status == Status.PUBLISHED:
        return _("A published set must be retired before it is deleted.")
    return ""


@transaction.atomic
def delete(shell_set: ShellSet) -> bool:
    """False where games refer to the set. It is then retired, and keeps only its dealt pairs."""
    shell_set = _locked_with_the_rest(shell_set)
    _refuse_if(why_not_delete(shell_set))
    for pair in shell_set.pairs.select_for_update():
        pairs.withdraw(pair)
    try:
        shell_set.delete()
    except ProtectedError:
        shell_set.photos.all().delete()
        shell_set.refusals.all().delete()
        ShellSet.objects.filter(pk=shell_set.pk).update(status=Status.RETIRED, drawing_seed=None)
        return False
    return True
