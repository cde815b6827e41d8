import pytest
from support.exalted1 import house, person

RULES = house("two-essences", "glyphs")
ANN, BO = person("Ann", {"personal_motes": 7}, kind="dragon-blooded"), person("Bo")


@pytest.mark.parametrize(("bonus", "numbers"), [("accuracy", [7, 6, 6]), ("damage", [6, 7, 6]), ("defense", [6, 6, 7])])
def test_a_weapon_takes_one_glyph_until_it_is_erased(bout, bonus, numbers):
    def of_the_sword():
        return [fight.sheet("Bo").derived[name] for name in ("attack_pool", "base_damage", "parry_pool")]

    fight = bout(ANN, BO, rules=RULES)
    fight.do(f"paint sword bonus {bonus} of Bo")
    fight.do("end scene")
    assert (of_the_sword(), fight.motes("Ann")) == (numbers, 4)
    fight.refused("Ann paint sword bonus damage of Bo", "already bears a glyph")
    fight.do("Bo erase sword")
    assert of_the_sword() == [6, 6, 6]


def test_any_other_glyph_is_recorded_with_the_gms_call(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do('paint "the door"', "bars ghosts")
    fight.do("fight")
    assert [each.lines for each in fight.table.overview().panels] == [("the door: bars ghosts",)]


def test_it_takes_elemental_motes_or_tass(bout):
    fight = bout(BO, person("Cy", kind="mortal", tass=4), rules=RULES)
    fight.refused("paint sword bonus damage", "0 Elemental motes")
    fight.do("done")
    fight.do("paint sword bonus damage tass")
    assert fight.number("Cy", "Tass") == 1


def test_the_book_has_no_glyphs(bout):
    bout(ANN, BO).refused("paint sword bonus damage", "no command")
