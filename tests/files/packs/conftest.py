import pytest
from pack_harness import Game, fight_under, write_pack


@pytest.fixture
def game(tmp_path):
    opened = []

    def begin(*rules, cast=()):
        opened.append(Game(fight_under(write_pack(tmp_path, *rules), *cast)))
        return opened[-1]

    yield begin
    for each in opened:
        each.table.close()


@pytest.fixture
def fight(tmp_path):
    return lambda *rules, cast=(), top="": fight_under(write_pack(tmp_path, *rules, top=top), *cast)
