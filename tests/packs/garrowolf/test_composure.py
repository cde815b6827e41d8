from support.exalted1 import house, person
from support.sheets import panel_text

RULES = house("composure")


def test_appearance_is_carried_over_and_back(sheet):
    traits = sheet(person("Ann", appearance=4), rules=RULES).traits
    assert (traits["composure"], "appearance" in traits) == (4, False)
    traits = sheet(person("Ann", composure=3)).traits
    assert (traits["appearance"], "composure" in traits) == (3, False)


def test_composure_is_rolled_and_paid_for_as_a_social_attribute(bout):
    fight = bout(person("Ann", kind="mortal", composure=5, charisma=2), person("Bo"), rules=RULES)
    fight.do("check composure", "1s")
    assert fight.dice("Composure") == [5]
    assert "Attributes 16" in panel_text(fight.sheet("Ann"), "Creation")  # 6 and 5 dots, against 4 and 3.
