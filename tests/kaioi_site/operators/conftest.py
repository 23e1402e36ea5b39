import pytest

from tests.feedback.conftest import _fresh_site, moderator  # noqa: F401
from tests.feedback.helpers import operator


@pytest.fixture
def root():
    return operator("root")
