import pytest
from support import wod
from support.files import write_pack
from support.packs import fight_under


@pytest.fixture
def system():
    return wod.SYSTEM


@pytest.fixture
def game(fight, bout_of):
    return lambda *rules, cast=(): bout_of(fight(*rules, cast=cast))


@pytest.fixture
def fight(tmp_path):
    return lambda *rules, cast=(), top="": fight_under(write_pack(tmp_path, *rules, top=top), *cast)
