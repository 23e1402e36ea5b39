import logging


class VisitorsMistakeInOneLine(logging.Filter):
    """Keeps tracebacks for faults of the site: a request that Django turns away gets a line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            record.exc_info = None
        if record.name == "django.security.DisallowedHost":
            record.msg = record.getMessage().replace(" ALLOWED_HOSTS", " KAIOI_ALLOWED_HOSTS")
            record.args = None
        return True
