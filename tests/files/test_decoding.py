"""Files that are not Unicode, and mistakes in JSON."""

import json

import pytest
from click.testing import CliRunner

import rulezero
from rulezero.cli.main import main
from rulezero.files.documents import parse

NAMES = {"cp1250": "Jiří Dvořák", "cp1251": "Иван", "cp932": "山田太郎", "cp1253": "Δημήτρης", "cp949": "김철수"}


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def fight(folder, name, encoding):
    (path := folder / "fight.toml").write_bytes(f'game = "wod"\r\n[[characters]]\r\nname = "{name}"'.encode(encoding))
    return path


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_a_spreadsheet_in_a_code_page_is_read_and_the_guess_is_named(tmp_path, encoding, name):
    (path := tmp_path / "ours.csv").write_bytes(f"Name,Strength\r\n{name},3\r\n".encode(encoding))
    result = run("import", path, "--game", "wod", "--json")
    assert json.loads(result.stdout)["characters"][0]["name"] == name
    assert result.stderr.count("is not Unicode") == 1
    assert name.split()[0] in result.stderr


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Zoë"), ("cp1257", "Zoė"), ("mac-roman", "Zoë")])
def test_the_encoding_can_be_chosen(tmp_path, encoding, name):
    result = run("sheet", fight(tmp_path, name, encoding), "--encoding", encoding, "--json")
    assert (json.loads(result.stdout)[0]["name"], result.stderr) == (name, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_word_and_ignores_the_choice(tmp_path, encoding):
    result = run("sheet", fight(tmp_path, "Zoë", encoding), "--encoding", "cp1251", "--json")
    assert (json.loads(result.stdout)[0]["name"], result.stderr) == ("Zoë", "")


@pytest.mark.parametrize(
    ("encoding", "message"), [("klingon", "no encoding"), ("hex", "no encoding"), ("utf-8", "line 3")]
)
def test_an_encoding_that_cannot_be_right_is_refused(tmp_path, encoding, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        rulezero.load(fight(tmp_path, "Иван", "cp1251"), encoding=encoding)


def test_a_campaign_remembers_the_encoding_that_it_was_opened_with(tmp_path):
    play = ["play", fight(tmp_path, "Иван", "cp1251"), "--campaign", tmp_path / "c.rulezero"]
    run(*play, "--encoding", "cp1252")
    again = run(*play)
    assert "read as cp1252" in again.stderr
    assert "Èâàí" in again.stdout
    assert "Иван" not in again.stdout


def test_a_program_is_warned_of_a_guess(tmp_path):
    with pytest.warns(UnicodeWarning, match="cp1251"):
        assert list(rulezero.load(fight(tmp_path, "Иван", "cp1251")).names) == ["Иван"]


def test_an_accent_late_in_a_long_file_counts(tmp_path):
    path = fight(tmp_path, "Zoë", "utf-8")
    path.write_bytes(b"# filler\n" * 40_000 + path.read_bytes())
    assert list(rulezero.load(path).names) == ["Zoë"]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('{"game": wod}', '"name": "Joe"'),
        ("{'game': 'wod'}", "double quotes"),
        ('{"a": {"b": 1\n"c": 2}}', "commas between"),
        ('{"game": "wod",}', "no comma after the last"),
        ('{"a": [1,\n]}', "no comma after the last"),
        ('// ours\n{"game": "wod"}', "no comments"),
        ('{"a": "C:\\packs"}', "In JSON, write a backslash twice"),
        ('{"a": "one\ntwo"}', "Close the quote"),
        ('{"a": 1, "a": 2}', "twice. Delete one"),
        ('{"a": [1', "never closed"),
        ('{"a": \u201cb\u201d}', "curly"),
    ],
)
def test_a_mistake_in_json_gets_advice_about_json(text, advice):
    with pytest.raises(rulezero.RulezeroError, match=rf"(?s)not valid JSON.*{advice}"):
        parse(text, "ours")
