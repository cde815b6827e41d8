import pytest
from support.exalted2 import person

from rulezero.campaign.state.log import Line
from rulezero.campaign.views.squads import folded_lines, folded_rows
from rulezero.engine.commands.groups import together
from rulezero.engine.state.facts import Who


@pytest.fixture
def fight(bout):
    guards = person("Guard", kind="extra", side="watch") | {"count": 5}
    return bout(person("Joe", side="heroes"), person("Ann", side="heroes"), guards, initiative=[3, 3, 0])


def hurt(fight):
    return sorted(row.name for row in fight.table.overview().rows if row.health[0].mark)


def attacks(said):
    return [line.partition(" (")[0] for line in said.splitlines() if " attacks " in line]


@pytest.mark.parametrize(
    ("group", "names"),
    [
        ("Guards", "Guard 1-5"),
        ("the guards", "Guard 1-5"),
        ("watch", "Guard 1-5"),
        ("Guard 2-3", "Guard 2-3"),
        ("Guard 1, 3 and 4-9", "Guard 1, 3-5"),
        ("Guard 2, Joe", "Guard 2 and Joe"),
        ("party", "Ann and Joe"),
        ("all", "Ann, Guard 1-5 and Joe"),
    ],
)
def test_one_command_damages_all_who_are_named(fight, group, names):
    fight.do(f"damage {group} 1L")
    assert together(hurt(fight)) == names


def test_those_for_whom_a_command_makes_no_sense_are_passed_over(fight):
    fight.refused("heal Guards all", "no such damage")
    fight.do("damage Guard 2, 4 1L")
    fight.do("modifier Guard 3 +1 luck")
    fight.do("heal Guards all")
    assert "Guard 3 no longer has luck" in fight.do("modifier Guards off")
    assert hurt(fight) == []


def test_numbers_that_name_nobody_are_refused(fight):
    fight.refused("damage Guard 7-9 1L", "no one in the fight is among")


def test_a_squad_spreads_its_attacks_in_turn_and_the_fallen_sit_out(fight):
    fight.do("damage Guard 2 3L")
    said = fight.do("Guards attack Joe, Ann", *["1s"] * 4)
    assert attacks(said) == [f"Guard {n} attacks {name}" for n, name in zip("1345", ["Joe", "Ann"] * 2, strict=True)]
    fight.do("undo")
    assert fight.row("Guard 5").acts == 0


def test_members_who_cannot_act_are_named_and_the_rest_do(fight):
    fight.do("Guard 1-2 attack Joe", "1s", "1s")
    said = fight.do("Guards attack Ann", *["1s"] * 3)
    assert (len(attacks(said)), "Guard 1-2 do not attack" in said) == (3, True)


def test_anyway_holds_for_every_member(fight):
    fight.do("Guard 1-2 attack Joe", "1s", "1s")
    assert len(attacks(fight.do("Guards attack Ann anyway", *["1s"] * 5))) == 5


def test_an_attack_on_a_squad_goes_to_the_most_hurt_who_has_health_left(fight):
    fight.do("Guards attack Joe", *["1s"] * 5)
    fight.do("damage Guard 4 1L")
    assert attacks(fight.do("Joe attack Guards", "6s", "3s")) == ["Joe attacks Guard 4"]
    assert attacks(fight.miss("Ann attack Guards")) == ["Ann attacks Guard 1"]


def test_members_who_are_alike_share_a_row(fight):
    fight.do("damage Guard 3 1L")
    rows = folded_rows(fight.table.overview().rows)
    assert [(row.name, len(names)) for row, names in rows] == [
        ("Guard 1-2, 4-5", 4),
        ("Guard 3", 1),
        ("Joe", 1),
        ("Ann", 1),
    ]


def test_what_each_of_a_squad_does_is_told_once():
    def falls(name):
        return Line(f"{name} falls.", parts=(Who(name.lower(), name), " falls."))

    lines = [falls(name) for name in ("Guard 1", "Guard 2", "Guard 4", "Joe 2")]
    folded = folded_lines(lines, ["guard 1", "guard 2", "guard 4"])
    assert [each.text for each in folded] == ["Each of Guard 1-2, 4 falls.", "Joe 2 falls."]
    assert folded_lines(lines, []) == lines


def test_a_bare_number_is_not_taken_for_a_member_where_it_could_be_a_distance(fight):
    fight.refused("Joe move 3", '"to 3", "yards 3" or a name')
    assert attacks(fight.do("Guard 1 attack 3 !", "!")) == ["Guard 1 attacks Guard 3"]
