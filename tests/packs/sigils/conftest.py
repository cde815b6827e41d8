import pytest
from support import genesys


@pytest.fixture
def system():
    return genesys.SYSTEM
