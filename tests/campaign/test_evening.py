"""The evening that ships, played from a script as a GM would type it."""

import re

from click.testing import CliRunner

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.cli.main import main

OPENING = """\
# Join Battle: Oriel on tick 0, Tamsin 1, Huld and Pell 2, the Reavers 3, Ysolde and the Queen 4.
5s
4s
3s
1s
3s
1s
2s
dice granary rolled
answer Queen spend nothing
modifier Tamsin +2 high ground for scene
"""
FORGOTTEN = """\
attack Queen first 3
parry
9s
1s
"""
REMEMBERED = """\
attack Queen first 3 stunt 2
parry
11s
3s
"""
MEANWHILE = """\
attack Queen charm Millstone
dodge
2s
Huld use Hide of Old Bronze
Pell use Noon in the Blood
Huld misc
Pell misc
Reavers attack heroes
!
"""
CORRECTION = """\
amend 5 add stunt 2
11s
3s
yes
"""
LATER = """\
Ysolde use Rain of Glass Petals
damage Reaver 1-5 3L
Queen attack Oriel first 4
modifier Queen -1 glass in her eyes
parry charm Gate of One Blade
Tamsin attack Reaver 6 anyway
6s
3s
rulings
damage Reavers 3L
damage Queen 20L
end scene
Tamsin check dexterity + stealth difficulty 3 stunt 1 first 2
5s
Ysolde use Ledger of Footprints
limit Oriel 2
rest
!
award party 4 for the granary
buy Oriel dodge cost 3 for a winter's drill
buy Tamsin Noon in the Blood cost 8
xp Oriel
end chapter
note The ledger names a buyer in the capital.
backup
Pell check manipulation + socialize
"""


def play(campaign, script, *options):
    arguments = ["play", "example-evening", "--campaign", str(campaign), *options]
    result = CliRunner().invoke(main, arguments, input=script, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def world(campaign):
    with rulezero.resume(campaign) as table:
        return stage_of(table).world


def test_the_cast_is_five_heroes_with_a_dozen_powers_a_boss_and_fifteen_extras():
    with rulezero.load("example-evening").play() as table:
        sheets = stage_of(table).sheets.values()
    assert [len(each.powers) for each in sheets if each.side == "heroes"] == [12] * 5
    assert [each.squad for each in sheets if each.side != "heroes"] == ["", *["Reaver"] * 15]


def test_the_evening_plays_from_a_script_and_is_there_next_week(tmp_path):
    start = ("--typed", "--seed", "1")
    said = play(ours := tmp_path / "ours.rulezero", OPENING + FORGOTTEN + MEANWHILE + CORRECTION, *start)
    assert said.count("dice for Join Battle:") == 7
    assert "Each of Reaver 1-15 acts in 3 ticks." in said
    assert "Tamsin rolls 13 dice for the attack" in said, "Dexterity 5, Archery 5, accuracy 1, and the high ground"

    turn = said.partition("> Reavers attack heroes\n")[2].partition("> amend")[0]
    heroes = ["Oriel", "Tamsin", "Huld", "Ysolde", "Pell"]
    assert re.findall(r"Reaver (\d+) attacks (\w+)", turn) == [(str(n + 1), heroes[n % 5]) for n in range(15)]
    assert "defend against" not in turn

    assert "Tithe Queen: wounds LLL (was L)" in said
    play(right := tmp_path / "right.rulezero", OPENING + REMEMBERED + MEANWHILE, *start)
    assert world(ours) == world(right)

    said = play(ours, LATER)
    for part in (
        "for 15 motes and 1 Willpower. A spell",
        "Each of Reaver 1-5 is dead.",
        "Oriel pays 1 Willpower for the Combo Harvest at Noon.",
        "Tithe Queen has -1 dice (glass in her eyes) for one roll.",
        "against Gate of One Blade: a miss.",
        '"Tamsin attack Reaver 6" was allowed, though',
        "the winning side is heroes",
        "Tamsin succeeds, with a threshold of 2",
        "Learns who passed here since dawn.",
        "-3  Dodge 3: a winter's drill",
        "Oriel has 7 XP.",
    ):
        assert part in said

    said = play(ours, "")
    for part in ("names a buyer in the capital", "end chapter", "Pell: roll 8 dice for Manipulation + Socialize."):
        assert part in said
    with rulezero.resume(ours) as table:
        rows = {row.name: row for row in table.overview().rows}
    assert (rows["Ysolde"].numbers["Motes"], rows["Oriel"].numbers["Limit"]) == ("15+38", "2")
    assert (rows["Huld"].conditions, rows["Pell"].conditions, rows["Tamsin"].conditions) == ((), (), ())
    assert len(list(tmp_path.glob("ours.backups/*"))) == 2
