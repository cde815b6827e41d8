import pytest
from harness import new_solar, write_fight

import rulezero


@pytest.mark.parametrize(
    ("rules", "warnings"), [(["ambisinister/bonus-points"], ()), ([], ("5 bonus points too many.",))]
)
def test_a_character_of_20_points_is_legal_only_under_the_rule(tmp_path, rules, warnings):
    sheet = rulezero.load(write_fight(tmp_path, [new_solar(essence=4, temperance=3, willpower=7)], rules)).sheet("Joe")
    assert next(each for each in sheet.panels if each.title == "Creation").warnings == warnings
