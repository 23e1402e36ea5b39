"""The `kaioi` command: `serve`, and every other Django management command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kaioi_site.settings")
    try:
        # Django would put this error off, and then show it as a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except (ImproperlyConfigured, OperationalError) as error:
        if "--traceback" in sys.argv:
            raise
        if isinstance(error, OperationalError):
            reason = " ".join(str(error).split())
            sys.exit(f"kaioi: Cannot use the database: {reason}. If it is new, run: kaioi migrate")
        sys.exit(f"kaioi: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
