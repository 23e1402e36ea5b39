"""What a photograph may be, and the error for one that is not. The worker imports no Django."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 25 * MEGABYTE
MAX_PIXELS = 60_000_000
MAX_UNPACKED_BYTES = 2048 * MEGABYTE
MAX_FILES = 3000
MAX_SECONDS = 60


class PhotoError(Exception):
    """`code` is a key of problems.REASONS."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
