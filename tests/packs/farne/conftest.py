import pytest
from support import wod


@pytest.fixture
def system():
    return wod.SYSTEM
