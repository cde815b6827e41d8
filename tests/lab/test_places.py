"""The lab starts everyone where the file does, and a character with no tactics closes in."""

import pytest
from support.lab import SWORD, compared, duelist, write, write_pack
from support.same_dice import assert_same_fights

import rulezero
from rulezero.campaign.table import stage_of
from rulezero.campaign.views import lab_setup
from rulezero.lab.compare.fight_results import remarks

FAR = {"exalted2": 60, "exalted1": 90, "wod": 70, "genesys": 3}
"""More than one action's movement."""
BOWS = {
    "exalted2": ({"archery": 3}, "long bow"),
    "exalted1": ({"archery": 3}, "long bow"),
    "wod": ({"firearms": 3}, "rifle"),
    "genesys": ({"agility": 3, "ranged": 2}, {"name": "bow", "skill": "ranged", "damage": 5, "range": "extreme"}),
}
every_game = pytest.mark.parametrize("game", FAR)


def archer(game, **keys):
    traits, bow = BOWS[game]
    return duelist(game, "Ann", traits, weapons=[bow], **keys)


def odds(tmp_path, game, *cast, **keys):
    return compared(write(tmp_path, game, *cast, **keys), fights=200).house


@every_game
def test_two_who_start_apart_close_in_and_finish_the_fight(tmp_path, game):
    near, far = (odds(tmp_path, game, duelist(game, "Ann", position=at), duelist(game, "Bob")) for at in (0, FAR[game]))
    assert not far.notes
    assert min(far.wins.values()) > 0.25
    assert far.length > near.length + 0.3


@every_game
def test_distance_favors_whoever_can_shoot(tmp_path, game):
    bob = duelist(game, "Bob", {"brawn" if game == "genesys" else "strength": 5})
    near, far = (odds(tmp_path, game, archer(game, position=at), bob) for at in (0, FAR[game]))
    assert far.wins["Bob"] < near.wins["Bob"] - 0.2


@every_game
def test_an_archer_who_is_out_of_range_comes_nearer(tmp_path, game):
    ann = archer(game, position=3 if game == "genesys" else 1000)
    if game == "genesys":
        ann["weapons"] = [BOWS[game][1] | {"range": "short"}]
    waits = {"exalted2": "guard", "wod": "dodge"}.get(game, "done")
    assert odds(tmp_path, game, ann, duelist(game, "Bob", tactics=[waits])).wins["Ann"] == 1


@every_game
def test_closing_in_goes_as_it_does_in_play(tmp_path, game):
    cast = archer(game, position=-FAR[game]), duelist(game, "Bob"), duelist(game, "Abe", side="Ann", position=FAR[game])
    assert_same_fights(rulezero.load(write(tmp_path, game, *cast)))


def test_after_knockback_they_close_in_again(tmp_path):
    maul, plate = SWORD | {"damage": "20B"}, {"name": "plate", "soak": 22}
    cast = [duelist("exalted2", name, weapons=[maul], armor=plate, totals={}) for name in ("Ann", "Bob")]
    result = odds(tmp_path, "exalted2", *cast, options={"exalted2.knockback": True})
    assert not result.notes
    assert result.draw < 0.2


def test_in_genesys_nobody_suffers_strain_to_close_in(tmp_path):
    cast = duelist("genesys", "Ann", position=1), duelist("genesys", "Bob", tactics=["done"])
    ann, bob = odds(tmp_path, "genesys", *cast).characters
    assert (ann.damage, bob.falls) == (0, 1), "a rival takes strain as wounds"


def test_a_genesys_blow_is_struck_engaged_though_no_places_are_given(tmp_path):
    rule = 'adjusts = "attack_damage"\nwhen = "name == \'Bob\' and has.engaged"\nvalue = "value + 10"'
    cast = duelist("genesys", "Ann"), duelist("genesys", "Bob")
    assert odds(tmp_path, "genesys", *cast, rules=[write_pack(tmp_path, "genesys", rule)]).wins["Bob"] > 0.7


def test_a_campaign_is_measured_from_its_starting_places_and_with_its_reserve(tmp_path):
    cast = archer("wod", position=-150), duelist("wod", "Bob"), duelist("wod", "Cid", reserve=True)
    with rulezero.load(write(tmp_path, "wod", *cast)).play(seed=1) as table:
        house = lab_setup.fight_setup(stage_of(table).world)
    assert ([each.position for each in house.fighters], len(house.reserve)) == ([-150, 0], 1)


@every_game
def test_the_report_names_whoever_took_no_part(tmp_path, game):
    cast = [duelist(game, "Ann"), duelist(game, "Bob"), duelist(game, "Rider", side="Ann", reserve=True, count=2)]
    assert "Rider (all) stayed in reserve, and took no part." in remarks(
        compared(write(tmp_path, game, *cast), fights=5)
    )


def test_the_report_names_whoever_never_reached_the_fight(tmp_path):
    helpless = duelist("wod", "Bob", totals={"health": 1}, position=9000)
    cast = duelist("wod", "Ann", {"strength": 9}, position=9000), helpless, duelist("wod", "Cid", side="Ann")
    cast[0]["totals"] = {"health": 500}
    assert odds(tmp_path, "wod", *cast).notes == ("Cid took no part.",)
