import pytest
from harness import Bout, write_fight

import rulezero


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("rulezero.campaign.store.backups.data_folder", lambda: tmp_path / "data" / "rulezero")


@pytest.fixture
def bout(tmp_path):
    opened = []

    def begin(*characters, rules=(), ticks=None, campaign=None, **keys):
        opened.append(Bout(write_fight(tmp_path, characters, rules, **keys), ticks, campaign))
        return opened[-1]

    yield begin
    for each in opened:
        each.table.close()


@pytest.fixture
def derived(tmp_path):
    def numbers(character, rules=()):
        return rulezero.load(write_fight(tmp_path, [character], rules)).sheet(character["name"]).derived

    return numbers


@pytest.fixture
def toml_pack(tmp_path):
    """Writes one rule for each table of keys, and returns the file's name."""

    def write(*rules, name="ours"):
        tables = [f'[[rules]]\nid = "rule-{n}"\nsummary = "A rule."\n{keys}\n' for n, keys in enumerate(rules, 1)]
        (tmp_path / f"{name}.toml").write_text('game = "exalted2"\n' + "".join(tables))
        return f"{name}.toml"

    return write


def pytest_addoption(parser):
    parser.addoption("--every-name", action="store_true", help="compare play and the lab on all names, not a slice")
