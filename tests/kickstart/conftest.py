import pytest

from tests.kickstart.guest import Guest


@pytest.fixture
def guest(tmp_path):
    return Guest(tmp_path)
