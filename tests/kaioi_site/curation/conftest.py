import pytest

from tests.support.photos import quick_cuts  # noqa: F401


@pytest.fixture(autouse=True)
def media(db, quick_cuts):  # noqa: F811
    return quick_cuts
