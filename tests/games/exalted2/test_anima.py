import pytest
from support.exalted2 import person, spending

import rulezero


def solar(caste, **keys):
    return person("Joe", **{"caste": caste, "essence": 3, "spend_first": "peripheral"} | keys)


@pytest.mark.parametrize(
    ("motes", "band"),
    [(3, "glittering"), (4, "burning"), (7, "burning"), (8, "aura"), (10, "aura"), (11, "bonfire"), (16, "iconic")],
)
def test_the_banner_counts_peripheral_motes_until_the_scene_ends(bout, motes, band):
    fight = bout(solar("dawn"))
    fight.do(f"spend Joe {motes}")
    fight.do(f"regain Joe {motes}")
    assert fight.has("Joe", band)
    fight.do("end scene")
    assert not fight.has("Joe", "anima")


def test_personal_motes_show_nothing(bout):
    fight = bout(person("Joe"))
    fight.do("spend Joe 5")
    assert not fight.has("Joe", "anima")
    fight.do("spend Joe 1")
    assert fight.has("Joe", "anima 1")


@pytest.mark.parametrize(("motes", "left"), [(3, 5), (4, 3), (7, 3), (8, 0)])
def test_the_banner_hinders_stealth_and_then_ends_it(bout, motes, left):
    fight = bout(solar("night"))
    fight.do(f"spend Joe {motes}")
    fight.do("check dexterity+stealth", "5s")
    assert fight.value("successes") == left


@pytest.mark.parametrize(("foe", "dv"), [({"valor": 3}, 6), ({"valor": 4}, 4), ({"valor": 1, "fearless": True}, 4)])
def test_a_dawn_has_2_more_dv_against_valor_up_to_their_essence(bout, foe, dv):
    fight = bout(person("Foe", **foe), solar("dawn", melee=5))
    assert spending(fight, "Joe", "Joe anima") == (10, 0)
    fight.miss("attack Joe")
    assert fight.value("final_dv") == dv


@pytest.mark.parametrize(("motes", "dv"), [(10, 4), (11, 6)])
def test_the_power_runs_free_at_11(bout, motes, dv):
    fight = bout(person("Foe"), solar("dawn", melee=5))
    fight.do(f"spend Joe {motes}")
    fight.miss("attack Joe")
    assert fight.value("final_dv") == dv


def test_enemy_mortals_roll_valor_or_flee(bout):
    mortals = [person(name, kind="mortal", side=side) for name, side in (("Ann", "b"), ("Bob", "b"), ("Cal", "a"))]
    fight = bout(solar("dawn", side="a"), *mortals)
    fight.do("anima", "1s", "0s", "0")
    assert [fight.has(name, "fleeing Joe") for name in ("Ann", "Bob", "Cal")] == [False, True, False]


@pytest.mark.parametrize(("kind", "soak", "least"), [("abyssal", 4, 6), ("lunar", 1, 3)])
def test_a_zenith_adds_essence_to_soak_and_minimum_damage_against_darkness(bout, kind, soak, least):
    fight = bout(solar("zenith"), person("Foe", {"lethal_soak": 20}, kind=kind))
    fight.do("anima")
    fight.do("attack Foe", "4s", "0s")
    assert fight.value("damage_dice") == least
    fight.do("Joe guard")
    fight.do("Foe attack Joe", "9s", "0s")
    assert fight.value("soak") == soak


def test_a_zenith_burns_only_the_dead(bout):
    fight = bout(solar("zenith"), person("Foe"))
    fight.refused("anima pyre on Foe", "not dead")
    fight.do("damage Foe 20L")
    assert spending(fight, "Joe", "Joe anima pyre on Foe") == (1, 0)


@pytest.mark.parametrize(("answer", "track", "spent"), [("yes", "L", 5), ("no", "LLLL", 0)])
def test_a_twilight_pays_5_motes_to_remove_essence_in_levels(bout, answer, track, spent):
    fight = bout(person("Foe"), solar("twilight"))
    before = fight.motes("Joe")
    fight.do("attack Joe", "5s", "4s", answer)
    assert (fight.track("Joe"), before - fight.motes("Joe")) == (track, spent)


def test_at_11_a_twilight_is_not_asked_and_pays_nothing(bout):
    fight = bout(person("Foe"), solar("twilight"))
    fight.do("spend Joe 11")
    before = fight.motes("Joe")
    fight.do("attack Joe", "5s", "2s")
    assert (fight.track("Joe"), fight.motes("Joe")) == ("", before)


@pytest.mark.parametrize(("obvious", "cost"), [(False, 4), (True, 6)])
def test_a_night_mutes_a_charm_for_a_mote_or_an_obvious_one_for_double(bout, obvious, cost):
    fight = bout(solar("night", charms=[{"name": "Gift", "cost": "3m", "obvious": obvious}]))
    before = fight.motes("Joe")
    fight.do("anima mute")
    fight.do("use Gift")
    assert (before - fight.motes("Joe"), fight.has("Joe", "glittering")) == (cost, False)


def test_muting_costs_nothing_for_personal_motes(bout):
    fight = bout(person("Joe", caste="night", charms=[{"name": "Gift", "cost": "3m"}]))
    fight.do("anima mute")
    fight.do("use Gift")
    assert fight.motes("Joe") == 15


@pytest.mark.parametrize(("noticed", "dv"), [(4, 0), (5, 3)])
def test_a_nights_veil_adds_half_essence_to_the_difficulty_of_noticing(bout, noticed, dv):
    fight = bout(solar("night", spend_first="personal"), person("Foe", wits=3))
    fight.do("anima veil")
    fight.miss("attack Foe ambush", "3s", f"{noticed}s")
    assert fight.value("final_dv") == dv


def test_an_oathbreaker_botches_as_many_rolls_as_the_eclipses_essence(bout):
    fight = bout(person("Foe"), solar("eclipse", essence=2))
    fight.refused("break-oath Foe", "under no oath")
    assert spending(fight, "Joe", "Joe anima oath on Foe") == (10, 1)
    fight.do("break-oath Foe")
    fight.do("flurry attack Joe x3", "yes", "yes", "1s")
    assert (fight.hits, fight.dice("attack")) == ([False, False, False], [1])
    assert fight.said.count("botches") == 2
    assert not fight.has("Foe", "forsworn")


def test_a_foreign_charm_costs_2_motes_more(bout):
    fight = bout(solar("eclipse", charms=[{"name": "Gift", "cost": "3m", "foreign": True}]))
    assert spending(fight, "Joe", "use Gift") == (5, 0)


def test_only_a_solars_own_caste_power_can_be_used(bout):
    fight = bout(solar("dawn"), person("Bob", kind="lunar"))
    fight.refused("anima veil", "no power of this caste")
    fight.refused("Bob anima", "Only a Solar")
    with pytest.raises(rulezero.RulezeroError, match='Did you mean "twilight"'):
        bout(solar("twilite"))
