from functools import partial

import pytest

from tests.kickstart.intuition.desk import Desk


@pytest.fixture
def start(guest):
    return partial(Desk, guest)
