import pytest
from support.exalted1 import SWORD, house, person
from support.sheets import faults, panel_text

RULES = house("mortal-start")
FAVORED = {"dodge": 1, "lore": 1, "ride": 1, "sail": 1, "craft": 1}
ANN, BO = person("Ann", kind="heroic-mortal", **FAVORED), person("Bo", kind="dragon-blooded")
EXALT = f"exalt Ann dawn {' '.join(FAVORED)}"


def test_the_creation_check_wants_a_heroic_mortal_with_no_artifacts(sheet):
    solar = person("Ann", caste="dawn", weapons=[SWORD | {"attune": 5}])
    found = faults(sheet(solar, rules=RULES))
    assert "start as heroic mortals" in found
    assert "artifacts: sword" in found
    assert "artifacts" not in faults(sheet(solar))
    assert faults(sheet(ANN, rules=RULES)) == ""


def test_exalting_grants_the_caste_essence_and_pools_and_is_undone(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do(EXALT)
    assert (fight.shown("Ann", "Motes"), faults(fight.sheet("Ann"))) == ("8+20", "")
    assert "5 Charms still to pick" in panel_text(fight.sheet("Ann"), "Mortal start")
    fight.do("Ann anima")
    assert fight.value("anima_power") == "terror"
    assert fight.has("Ann", "terrible")
    for _ in range(2):
        fight.table.send("undo")
    assert fight.shown("Ann", "Motes") == ""


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("exalt Ann dawn dodge lore", "names 2"),
        ("exalt Ann dawn melee lore ride sail craft", "cannot also be Favored"),
        ("exalt Ann dawn occult lore ride sail craft", "none in Occult"),
        ("exalt Bo dawn dodge", "no mortal"),
    ],
)
def test_an_exaltation_is_checked(bout, line, reason):
    bout(ANN, BO, rules=RULES).refused(line, reason)


def test_the_picks_are_spent_on_the_library(bout):
    library = [{"name": "Keen", "cost": "1m", "dice": 2}, {"name": "Swift", "cost": "1m"}]
    fight = bout(ANN, BO, rules=RULES, powers=library, options={"garrowolf/mortal-start.charms": 1})
    fight.refused("Ann learn Keen", "no picks")
    fight.do(EXALT)
    fight.do("Ann learn Keen")
    fight.refused("Ann learn Swift", "no picks")
    assert fight.swing("attack Bo charm Keen") == 8


def test_the_gm_rates_favor_and_elemental_change(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.refused("favor Ann 6", "from 0 to 5")
    fight.refused("favor Bo 1", "for mortals")
    fight.refused("transform Ann 1", "Only the Dragon-Blooded")
    fight.do("favor Ann 2")
    fight.do("transform Bo 5")
    assert (fight.sheet("Ann").traits["favor"], fight.sheet("Bo").traits["elemental_change"]) == (2, 5)
