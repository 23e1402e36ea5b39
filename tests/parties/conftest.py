from datetime import UTC, datetime

import pytest
import time_machine


@pytest.fixture
def fake_clock():
    """Stands still until `shift(seconds)`."""
    with time_machine.travel(datetime(2027, 3, 3, tzinfo=UTC), tick=False) as traveller:
        yield traveller
