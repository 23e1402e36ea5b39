"""The real settings, with the routes of tests.support.rig added."""

from kaioi_site.settings import *  # noqa: F403
from kaioi_site.settings import BODY_LIMITS

ASGI_APPLICATION = "tests.support.rig.application"
BODY_LIMITS = BODY_LIMITS | {"/rig/large/": 50_000_000}
