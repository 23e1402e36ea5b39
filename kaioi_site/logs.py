"""Keeps tracebacks for faults in the site's own code."""

import logging
import time

from django.db import InterfaceError, OperationalError

REPEAT_AFTER_S = 10


class TracebacksOnlyForBugs(logging.Filter):
    """A request that is turned away gets one line, and an outage one line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self.quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("django.security."):
            message = record.getMessage().replace(" ALLOWED_HOSTS", " KAIOI_ALLOWED_HOSTS")
            record.msg, record.args, record.exc_info = message, None, None
        elif error and record.name.startswith("channels_redis."):
            return self.outage(record, "Redis", error)
        elif record.name == "django.request" and isinstance(
            error, OperationalError | InterfaceError
        ):
            return self.outage(record, "The database", error)
        return True

    def outage(self, record: logging.LogRecord, service: str, error: BaseException) -> bool:
        record.msg, record.exc_info = "%s is unavailable: %s", None
        record.args = (service, str(error).partition("\n")[0])
        if time.monotonic() < self.quiet_until.get(service, 0):
            return False
        self.quiet_until[service] = time.monotonic() + REPEAT_AFTER_S
        return True
