import pytest
from support.exalted1 import house, person
from support.sheets import panel_text

RULES = house("abilities", "castes")
ECLIPSE = person("Ann", caste="eclipse", spirit="Heron")
CAST = ECLIPSE, person("Bo"), person("Heron", kind="spirit", reserve=True)


@pytest.mark.parametrize(
    ("caste", "abilities"),
    [
        ("dawn", "Melee, Animal Ken, Presence, Brawl and Tactics"),
        ("zenith", "Martial Arts, Endurance, Resistance and Medicine"),
        ("twilight", "Lore, Sorcery and Theurgy"),
        ("night", "Awareness, Stealth, Subterfuge and Archery"),
        ("eclipse", "Investigation, Socialize, Travel and Theurgy"),
    ],
)
def test_each_caste_has_its_abilities(sheet, caste, abilities):
    assert f"Caste Abilities: {abilities}." in panel_text(sheet(person("Ann", caste=caste), rules=RULES), "Creation")


def test_an_eclipse_seals_oaths_only_by_the_book(bout):
    bout(*CAST, rules=RULES).refused("oath Bo", "garrowolf/castes")
    fight = bout(*CAST)
    fight.do("oath Bo")
    assert fight.has("Bo", "sworn")


def test_the_spirit_fights_on_the_eclipses_side_for_the_scene(bout):
    fight = bout(*CAST, rules=RULES)
    fight.do("summon")
    assert (fight.motes("Ann"), fight.row("Heron").side, fight.up) == (8, "Ann", "Bo")
    fight.refused("Ann summon anyway", "already here")
    fight.do("done")
    fight.swing("attack Bo")
    fight.do("end scene")
    assert "Heron" not in fight.present


def test_summoning_is_undone_whole(bout):
    fight = bout(*CAST, rules=RULES)
    fight.do("summon")
    while "Heron" in fight.present or fight.table.prompt:
        fight.table.send("undo")
    assert (fight.motes("Ann"), fight.up) == (18, "Ann")


def test_summoning_needs_the_motes(bout):
    bout(*CAST, rules=RULES, options={"garrowolf/castes.summon_motes": 19}).refused("summon", "needs 19")
