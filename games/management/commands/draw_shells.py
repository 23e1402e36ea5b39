import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from games.models import ShellSet
from games.shells.sets import fresh


class Command(BaseCommand):
    help = "Finish drawing an illustrated set that was begun in the admin, which runs this itself."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("set_id", type=int, help="the number in the set's admin address")

    def handle(self, *args: Any, set_id: int, **options: Any) -> None:
        shell_set = ShellSet.objects.filter(pk=set_id).first()
        if shell_set is None:
            raise CommandError(_("There is no shell set %(id)d.") % {"id": set_id})
        # It stops with the server that started it, and so never writes during a restore.
        parent = os.getppid()
        try:
            fresh.draw(shell_set, is_wanted=lambda: os.getppid() == parent)
        except KeyboardInterrupt:
            self.stderr.write(_("Stopped. The next run carries on from here."))
