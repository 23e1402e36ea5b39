"""The set of illustrations that every site starts with."""

from django.db import transaction

from games.models.shells import ShellSet

SEED = 1185
PAIRS = 360


def ensure_builtin_set(pairs: int = PAIRS, *, progress: bool = True) -> ShellSet:
    """Return the built-in set, first drawing whatever it lacks. Safe to interrupt at any point.

    A finished set is left as it is, even if an operator has retired it.
    """
    if pairs < 1:
        raise ValueError("A shell set needs at least one pair.")
    shell_set, _ = ShellSet.objects.get_or_create(
        is_builtin=True, defaults={"name": "Hamaguri", "kind": ShellSet.Kind.ILLUSTRATIONS}
    )
    if shell_set.status != ShellSet.Status.DRAFT:
        return shell_set

    # Imported late, so that later starts do not wait for numpy and Pillow.
    from games.shells.illustrate import illustrate

    illustrate(shell_set, SEED, pairs, progress=progress)
    with transaction.atomic():
        others = ShellSet.objects.exclude(pk=shell_set.pk)
        shell_set.is_default = not others.filter(is_default=True).exists()
        shell_set.status = ShellSet.Status.PUBLISHED
        shell_set.save(update_fields=["is_default", "status"])
    return shell_set
