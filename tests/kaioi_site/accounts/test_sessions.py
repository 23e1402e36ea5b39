from datetime import timedelta

import pytest
import time_machine

from kaioi_site.accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_loads_until_it_expires():
    session = SessionStore()
    session["shell"] = "蛤"
    session.create()
    end, second = session.get_expiry_date(), timedelta(seconds=1)

    with time_machine.travel(end - 10 * second, tick=False):
        assert SessionStore(session.session_key)["shell"] == "蛤"
    with time_machine.travel(end + second, tick=False):
        expired = SessionStore(session.session_key)
        assert dict(expired.items()) == {}
        assert expired.session_key is None


@pytest.mark.parametrize("key", ["x" * 32, "abcd\0efgh", "貝" * 32, "' OR 1=1 --"])
def test_an_unknown_key_is_an_empty_session_and_is_never_adopted(key):
    session = SessionStore(key)
    assert dict(session.items()) == {}
    session.save()
    assert session.session_key != key
