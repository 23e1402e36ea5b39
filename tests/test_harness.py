"""A check that every server test relies on must itself be able to fail."""

import pytest

from tests.support.server import Server

ENTRY = "2030-01-01 00:00:00,000 ERROR x: {}\nTraceback (most recent call last):\n  ...\n"


def test_a_traceback_in_the_log_fails_unless_it_was_expected():
    server = Server()
    try:
        server.expect_traceback("on purpose")
        (server.folder / "log").write_text(ENTRY.format("on purpose"))
        server.check_log()

        server.expect_traceback("on purpose")
        (server.folder / "log").write_text(server.log * 2 + ENTRY.format("by accident"))
        with pytest.raises(AssertionError, match="by accident"):
            server.check_log()
    finally:
        server.discard()
