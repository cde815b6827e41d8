import pytest
from support import exalted1


@pytest.fixture
def system():
    return exalted1.SYSTEM
