"""The `kaioi` command: `serve`, and every other Django management command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kaioi_site.settings")
    try:
        # Django would put this error off, and then show it as a traceback.
        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"kaioi: {error}")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
