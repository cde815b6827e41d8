"""House rules and talents in TOML. Everyone has soak 2 and thresholds of 12, and a gun that deals 6."""

import pytest
from support.files import write_pack
from support.genesys import CLUB, GUN, foe, minions, person, story_points
from support.language import scrap, table
from support.same_dice import assert_same_fights

from rulezero import RulezeroError


def ann(*talents, **keys):
    return person("Ann", talents=[table(each) for each in talents], **keys)


@pytest.fixture
def under(bout, tmp_path):
    def begin(rule, *cast):
        pack = write_pack(tmp_path, rule, game="genesys").name
        return bout(*cast or (person("Ann"), foe()), rules=[pack])

    return begin


# Using a talent

FLARE = 'name = "Flare", cost = "1 strain", up_to = 3, target = true, do = [{ harm = "amount", who = "target" }]'


def test_an_incidental_with_an_amount_can_be_used_again(bout):
    fight = bout(ann(FLARE), foe())
    fight.each("use Flare 2 on Foe", "use Flare on Foe")
    assert (fight.wounds("Foe"), fight.strain("Ann"), fight.up) == (3, 3, "Ann")


@pytest.mark.parametrize(
    ("line", "why"),
    [("use Flare", "used on someone"), ("use Flare 4 on Foe", "at most 3"), ("attack Foe power Flare", "by itself")],
)
def test_a_use_that_its_keys_rule_out_is_refused(bout, line, why):
    bout(ann(FLARE), foe()).refused(line, why)


def test_a_talent_with_a_target_is_not_offered_for_a_check(bout):
    fight = bout(ann(FLARE, 'name = "Knack", cost = "1 strain", effects = { boost = 1 }', ask="always"), foe())
    fight.start("check cool")
    assert [each.strip('"') for each in fight.table.complete("power ")] == ["Knack"]


@pytest.mark.parametrize(("takes", "up"), [("action", "Foe"), ("maneuver", "Ann"), ("free", "Ann")])
def test_only_a_talent_that_takes_the_action_ends_the_turn(bout, takes, up):
    fight = bout(ann(f'{FLARE}, takes = "{takes}"'), foe())
    fight.do("use Flare on Foe")
    assert fight.up == up


@pytest.mark.parametrize(
    ("period", "too_soon", "enough"),
    [
        ("turn", ("aim",), ("done", "done", "aim")),
        ("round", ("done",), ("done",)),
        ("encounter", ("done", "done"), ("end scene",)),
        ("session", ("end scene",), ("end chapter",)),
        ("hour", ("pass 59 minutes",), ("pass 1 minute",)),
    ],
)
def test_a_use_comes_back_when_its_period_ends(period, too_soon, enough):
    cast = ann(f'name = "Grit", once_per = "{period}", do = [{{ harm = 1 }}]'), foe()
    scrap("genesys", cast, "use Grit", *too_soon, "Ann use Grit", refused="once a")
    scrap("genesys", cast, "use Grit", *too_soon, *enough, "Ann use Grit", Ann={"wounds": 2})


def test_an_hour_is_sixty_rounds():
    cast = ann('name = "Bark", cost = "1 strain", duration = "1 hour", effects = { soak = 1 }'), foe()
    scrap("genesys", cast, "use Bark", "pass 59 minutes", Ann={"soak": 3})
    scrap("genesys", cast, "use Bark", "pass 60 minutes", Ann={"soak": 2})


@pytest.mark.parametrize(("roll", "dice"), [("dice", "gggp"), ("cool", "gggggp")])
def test_a_roll_may_have_no_traits(bout, roll, dice):
    talent = f'name = "Omen", roll = "{roll}", dice = 3, difficulty = 1, success = [{{ harm = 1 }}]'
    assert bout(ann(talent), foe()).pool("use Omen") == dice


@pytest.mark.parametrize("keys", ['activation = "passive"', 'trigger = "hit"'])
def test_deeds_that_could_never_be_done_are_a_mistake(load, keys):
    with pytest.raises(RulezeroError, match=r"Odd.*triggers"):
        load(ann(f'name = "Odd", {keys}, do = [{{ heal = 1 }}]'))


def test_an_extra_action_can_be_given_up_for_a_maneuver(bout):
    fight = bout(ann('name = "Haste", do = [{ extra_actions = 1 }]'), foe())
    fight.each("use Haste", "aim")
    fight.do("aim", "action")
    assert fight.up == "Ann"
    fight.miss("attack Foe")
    assert (fight.up, fight.strain("Ann")) == ("Foe", 0)


# Made weapons

BLADE = 'name = "Blade", cost = "1 strain", duration = "scene", weapons = [{ name = "edge", damage = 9 }]'


@pytest.mark.parametrize(
    ("lines", "weapon"),
    [
        ((), "edge"),
        (("release Blade",), "club"),
        (("draw gun instead",), "gun"),
        (("draw gun instead", "release Blade"), "club"),
        (("draw gun instead", "release Blade", "use Blade"), "edge"),
    ],
)
def test_a_made_weapon_takes_the_place_of_one_that_was_drawn_while_it_lasts(lines, weapon):
    cast = ann(BLADE, weapons=[GUN, CLUB]), foe()
    scrap("genesys", cast, "draw club instead", "done", "done", "use Blade", *lines, Ann={"weapon.name": weapon})


# The moments of an attack

MAGE = {"intellect": 4, "arcana": 2}
ATTACKS = [("attack Foe", 5), ("cast attack Foe", 3)]
"""Each with the wounds that 1 success deals."""


@pytest.mark.parametrize(("attack", "wounds"), ATTACKS)
def test_what_a_hit_sets_off_counts_for_its_damage_and_no_longer(bout, attack, wounds):
    keen = """name = "Keen"
    triggers = [{ on = "hits", offer = true, do = [{ effects = { damage = 3 }, lasts = "attack" }] }]"""
    hide = 'name = "Hide", triggers = [{ on = "is hit", do = [{ effects = { soak = 1 }, lasts = "attack" }] }]'
    fight = bout(ann(keen, **MAGE), foe(talents=[table(hide)], wound_threshold=30))
    fight.do(attack, "1s", "yes")
    assert (fight.wounds("Foe"), fight.number("Foe", "Soak")) == (wounds + 3 - 1, 2)
    fight.do("done")
    fight.do(attack, "1s", "no")
    assert fight.wounds("Foe") == 2 * wounds + 3 - 2


@pytest.mark.parametrize(("attack", "wounds"), ATTACKS)
def test_an_attack_is_redirected_or_foiled(bout, attack, wounds):
    guard = 'name = "Guard", triggers = [{ on = "is targeted", of = "allies", do = [{ redirect = "self" }] }]'
    fight = bout(ann(**MAGE), foe(), foe("Other", talents=[table(guard)], adversary=1))
    assert "r" in fight.pool(attack)
    fight.do(attack, "1s")
    assert (fight.wounds("Foe"), fight.wounds("Other")) == (0, wounds)
    mist = 'name = "Mist", triggers = [{ on = "is targeted", do = [{ redirect = "nobody" }] }]'
    fight = bout(ann(**MAGE), foe(talents=[table(mist)]))
    fight.do(attack)
    assert (fight.hits, fight.up) == ([False], "Foe")


@pytest.mark.parametrize(("attack", "wounds"), ATTACKS)
@pytest.mark.parametrize("on", ["hits", "attacks"])
def test_an_instant_talent_lasts_through_the_attack_that_it_is_added_to(bout, attack, wounds, on):
    venom = f'name = "Venom", cost = "1 strain", triggers = [{{ on = "{on}", do = [{{ harm = 1, who = "target" }}] }}]'
    fight = bout(ann(venom, **MAGE), foe(wound_threshold=30))
    fight.do(f"{attack} power Venom", "1s")
    fight.do("done")
    fight.do(attack, "1s")
    assert fight.wounds("Foe") == 2 * wounds + 1


def test_each_target_of_auto_fire_is_hit(under):
    rifle = GUN | {"qualities": ["auto-fire"]}
    rule = 'triggers = [{ on = "is hit", do = [{ harm = 1, type = "strain" }] }]'
    fight = under(rule, person("Ann", weapons=[rifle]), foe(), foe("Other"))
    fight.do("attack Foe also Other", "1s 2a", "hit Other")
    assert (fight.strain("Foe"), fight.strain("Other")) == (1, 1)


def test_the_check_and_the_defense_read_the_other_party_and_the_range(under):
    fight = under('effects = { boost = "distance", defense = "foe.wounds" }', person("Ann"), foe(position=1))
    fight.do("damage Ann 1")
    assert fight.pool("attack Foe") == "ggbbppk"


def test_raw_damage_hits_a_minion_group_once(bout):
    fight = bout(ann('name = "Zap", target = true, do = [{ damage = 5, who = "target" }]'), minions())
    fight.do("use Zap on Mob")
    assert fight.wounds("Mob") == 3


# Changing a check


@pytest.mark.parametrize(("rolled", "wounds"), [("1s", 7), ("0s", 6), ("1f", 5), ("2f", 0)])
def test_added_successes_first_cancel_failures(under, rolled, wounds):
    fight = under('triggers = [{ on = "rolls", do = [{ score = 2 }] }]')
    fight.do("attack Foe", rolled)
    assert fight.wounds("Foe") == wounds


def test_a_miss_that_is_made_a_hit_deals_base_damage(under):
    fight = under('triggers = [{ on = "rolls", do = [{ score = true, of = "success" }] }]')
    fight.do("attack Foe", "1f")
    assert fight.wounds("Foe") == 4


def test_a_check_is_replaced_by_so_many_net_successes(under):
    fight = under('replaces = "fixed_result"\nvalue = "2"\nwhen = "topic == \'attack\'"')
    fight.do("attack Foe")
    assert fight.wounds("Foe") == 6


# Turns


def test_each_turn_that_began_ends_once(under):
    fight = under('triggers = [{ on = "turn ends", do = [{ harm = "round" }] }]')
    fight.miss("attack Foe")
    assert (fight.wounds("Ann"), fight.wounds("Foe")) == (1, 0)
    fight.each("Ann aim", "Foe done", "Ann done")
    assert (fight.wounds("Ann"), fight.wounds("Foe")) == (3, 1)


# Rules that other tables use

WRAPPING = """effects = [
    { adjusts = "die_sides", value = "= 50", when = "sides == 100" },
    { replaces = "injuries_from_wounds", value = "(wounds + amount) / wound_threshold", when = "topic == 'wounds'" },
    { replaces = "most_wounds", value = 1000 },
    { replaces = "out_from_wounds", value = false },
]
triggers = [{ on = "takes damage", do = [{ heal = "wounds - wounds % wound_threshold", type = "wounds" }] }]
"""


@pytest.mark.parametrize(("damage", "injuries", "wounds"), [(4, 0, 4), (5, 1, 0), (6, 1, 1), (11, 2, 1)])
def test_reaching_the_threshold_gives_an_injury_and_the_wounds_wrap_round(damage, injuries, wounds):
    expected = {"injuries": injuries, "wounds": wounds, "standing": True}
    cast = person("Ann", wound_threshold=5), foe()
    scrap("genesys", cast, f"damage Ann {damage}", *["50"] * injuries, rule=WRAPPING, Ann=expected)


def test_that_injury_is_rolled_on_a_d50():
    scrap("genesys", [person("Ann", wound_threshold=5), foe()], "damage Ann 6", "51", rule=WRAPPING, refused="50")


@pytest.mark.parametrize(("result", "struck"), [(0, "Brawn"), (11, "Willpower")])
def test_a_result_past_the_table_of_characteristics_is_its_nearest_row(result, struck):
    rule = f'replaces = "fixed_result"\nvalue = {result}\nwhen = "sides == 10"'
    scrap("genesys", [person("Ann"), foe()], "injure Ann impaired", rule=rule, says=[f"It is Ann's {struck}"])


def test_a_rule_reads_the_worst_injury(under):
    fight = under('effects = { setback = "worst_injury" }')
    fight.each("injure Ann nick", "injure Ann limping")
    assert fight.pool("check cool") == "ggppkk"


CATASTROPHE = """[[rules.actions]]
name = "catastrophe"
gm = true
requires = "scene.player_story_points == 0"
reason = "The players still hold a Story Point."
do = [
    { gain = "player story points", amount = "scene.gm_story_points" },
    { lose = "gm story points", amount = "scene.gm_story_points" },
    { harm = 2, who = "everyone", when = "each.kind == 'pc'" },
]
"""


def test_a_gm_who_holds_every_story_point_may_give_them_back_for_a_catastrophe(under):
    fight = under(CATASTROPHE)
    fight.refused("catastrophe", "still hold")
    fight.each("story spend players", "catastrophe")
    assert (story_points(fight), fight.wounds("Ann"), fight.wounds("Foe")) == ((2, 0), 2, 0)


def test_a_point_reads_the_story_points_in_play_and_in_the_lab(under, load, tmp_path):
    rule = """effects = { boost = "scene.player_story_points" }
    triggers = [{ on = "hits", do = [{ gain = "player story points" }] }]"""
    assert under(rule).pool("check cool") == "ggbpp"
    assert_same_fights(load(person("Ann"), foe(), rules=["ours.toml"]))


@pytest.mark.parametrize(
    ("rule", "read"),
    [
        ('traits = [{ name = "worst injury", default = 4 }]', "worst_injury"),
        ('resources = [{ name = "gm story points", maximum = 4 }]', "left.gm_story_points"),
    ],
)
def test_a_packs_name_wins_over_one_that_came_later(rule, read):
    scrap("genesys", [person("Ann"), foe()], rule=f'{rule}\neffects = {{ soak = "{read}" }}', Ann={"soak": 6})
