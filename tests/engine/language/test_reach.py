"""What a house rule can read and reach: other parties, the round, the scene, rolls, tables and the clock."""

import json

import pytest
from support.files import write_pack
from support.language import scrap

import rulezero

ANN = {"name": "Ann", "side": "us", "traits": {"brawl": 3}, "totals": {"initiative_modifier": 60}}
AL = {"name": "Al", "side": "us", "totals": {"initiative_modifier": 40}}
BOB = {"name": "Bob", "side": "them", "totals": {"initiative_modifier": 20}}
ROUND = ("Ann done", "Bob done")


def play(rule, *lines, cast=(ANN, BOB), **expected):
    scrap("wod", cast, *lines, rule=rule, **expected)


@pytest.mark.parametrize("party", ["target", "foe"])
def test_a_point_reads_the_other_party_as_they_are_now(party):
    rule = f'effects = {{ dice = "{party}.wounds" }}'
    play(rule, "damage Bob 2B", "attack Bob", "1s", Ann={"dice_pool": 5})
    play(rule, "damage Ann 2B", "check 4", "1s", Ann={"dice_pool": 4})


def test_a_point_reads_the_round():
    play('effects = { defense = "round" }', *ROUND, *ROUND, Ann={"defense": 4})


def test_a_point_reads_the_distance():
    gunman = ANN | {"weapons": ["rifle"], "traits": {"firearms": 1, "strength": 3}}
    rule = 'effects = { dice = "-distance / 5" }'
    play(rule, "attack Bob", "1s", cast=[gunman, BOB | {"position": 10}], Ann={"dice_pool": 5})


def test_a_point_counts_those_nearby():
    rule = 'effects = { defense = "count_up_to(ally_distances, 2)" }'
    play(rule, cast=[ANN, AL, BOB], Ann={"defense": 2}, Bob={"defense": 1})
    play(rule, "place Al 3", cast=[ANN, AL, BOB], Ann={"defense": 1})


def test_who_stands_follows_the_scene_though_nothing_of_theirs_has_changed():
    rule = 'resources = [{ name = "gloom", shared = true, starts = "empty" }]\neffects = { health = "-scene.gloom" }'
    play(rule, "damage Ann 5L", "set-gloom 2", Ann={"standing": False, "marks": "ALLL"})


DOOM = """resources = [{ name = "doom", shared = true, starts = "empty", maximum = 5 }]
effects = { defense = "scene.doom" }
triggers = [{ on = "attacks", when = "not hit", do = [{ gain = "doom", amount = 2 }] }]
[[rules.actions]]
name = "catastrophe"
gm = true
requires = "scene.doom >= 2"
reason = "There is too little doom."
do = [{ lose = "doom", amount = 2 }, { harm = 1, who = "everyone", when = "each.side == 'us'" }]
"""


def test_the_scene_has_resources_and_the_gm_has_actions():
    play(DOOM, "catastrophe", refused="too little doom")
    play(DOOM, "set-doom 3", Bob={"defense": 4})
    play(DOOM, "attack Bob", "0s", "catastrophe", Ann={"marks": "L"}, Bob={"marks": "", "defense": 1})


def test_a_roll_is_replaced_by_a_result():
    rule = 'replaces = "fixed_result"\nvalue = "min(5, round(dice * 0.4))"\nwhen = "side == \'us\'"'
    play(rule, "attack Bob", Bob={"marks": "B"}, says=["takes 1 success"])


def test_a_plain_die_is_changed():
    rule = 'adjusts = "die_sides"\nvalue = "= 6"\nactions = [{ name = "draw lots", roll = "d10" }]'
    play(rule, "draw-lots", "7", refused="6")


@pytest.mark.parametrize("rule", ['replaces = "fixed_result"\nvalue = 5', 'adjusts = "die_sides"\nvalue = "= 1"'])
def test_a_tie_is_still_settled_fairly_when_every_roll_is_changed(tmp_path, rule):
    pack = write_pack(tmp_path, rule)
    twins = [{"name": name, "side": name, "traits": {"strength": 5, "brawl": 5}} for name in ("Ann", "Bob")]
    file = tmp_path / "twins.json"
    file.write_text(json.dumps({"game": "wod", "rules": [str(pack)], "characters": twins}))
    wins = rulezero.load(file).compare_fight(fights=400, seed=1, cores=1).house.wins
    assert wins["Ann"] == pytest.approx(wins["Bob"], abs=0.15)
    assert wins["Ann"] > 0


SECOND_CHANCE = """[[rules.triggers]]
on = "rolls"
when = "not successes"
[[rules.triggers.do]]
roll = "d10"
then = [{ score = 1, when = "total == 10" }, { score = true, of = "dramatic", when = "total == 1" }]
"""


def test_a_trigger_changes_the_roll_in_progress():
    play(SECOND_CHANCE, "attack Bob", "0s", "10", Bob={"marks": "B"})
    play(SECOND_CHANCE, "attack Bob", "0s", "9", Bob={"marks": ""})
    play(SECOND_CHANCE, "check 3", "0s", "1", says=["counts as dramatic"])


@pytest.mark.parametrize(("face", "marks"), [("1", ""), ("2", "B"), ("4", "B"), ("5", "AA"), ("6", "AA")])
def test_a_table_gives_the_first_row_that_the_total_is_within(face, marks):
    rule = """[[rules.actions]]
    name = "mishap"
    roll = "d6"
    dice = 1
    table = [
        { up_to = 2, name = "nothing" },
        { up_to = 5, do = [{ harm = 1, type = "bashing" }] },
        { up_to = 6, do = [{ harm = 2, type = "aggravated" }] },
    ]"""
    play(rule, "mishap", face, Ann={"marks": marks})


def test_a_trigger_acts_as_a_turn_ends():
    rule = 'triggers = [{ on = "turn ends", do = [{ harm = 1 }] }]'
    play(rule, "done", Ann={"marks": "L"}, Bob={"marks": ""})
    play(rule, *ROUND, "Ann done", Ann={"marks": "LL"}, Bob={"marks": "L"})


@pytest.mark.parametrize(
    ("lasts", "turns"), [("end of their turn", 1), ("start of my next turn", 1), ("end of my next turn", 2)]
)
def test_a_condition_ends_at_someones_turn(lasts, turns):
    deed = f'{{ who = "target", effects = {{ defense = 2 }}, lasts = "{lasts}" }}'
    rule = f'actions = [{{ name = "ward", target = true, do = [{deed}] }}]'
    after = ("Bob done", "Ann done")
    play(rule, "ward Bob", *after[: turns - 1], Bob={"defense": 3})
    play(rule, "ward Bob", *after[:turns], Bob={"defense": 1})


def test_a_condition_remembers_who_gave_it():
    rule = """conditions = [{ name = "taunted", effects = { dice = -2 }, when = "source.taunted != target.name" }]
    actions = [{ name = "taunt", takes = "free", target = true, do = [{ add = "taunted", who = "target" }] }]"""
    for whom, pool in (("Bob", 3), ("Al", 1)):
        play(rule, "Bob taunt Ann", f"Ann attack {whom}", "1s", cast=[ANN, AL, BOB], Ann={"dice_pool": pool})


def test_a_condition_has_triggers_and_can_raise_a_trait():
    rule = """[[rules.conditions]]
    name = "swollen"
    stacks = 3
    effects = { stamina = "stacks" }
    triggers = [{ on = "takes damage", do = [{ remove = "swollen" }] }]"""
    play(rule, "condition Ann swollen 2", Ann={"health": 8}, Bob={"health": 6})
    play(rule, "condition Ann swollen 2", "damage Ann 1B", Ann={"health": 6})


def test_something_is_put_off_with_what_it_knew():
    rule = (
        'triggers = [{ on = "deals damage", do = [{ after = "2 turns", do = [{ harm = "amount", who = "target" }] }] }]'
    )
    once = rule.replace('"deals damage"', '"deals damage", when = "damage_type == \'bashing\'"')
    play(once, "attack Bob", "2s", "Bob done", Bob={"marks": "BB"})
    play(once, "attack Bob", "2s", "Bob done", *ROUND, Bob={"marks": "LLBB"})


def test_something_is_due_on_the_clock_after_a_purchase():
    rule = 'triggers = [{ on = "buys", do = [{ after = "rating days", do = [{ gain = "xp" }] }] }]'
    play(rule, "buy Ann brawl cost 0", "pass 2 days", Ann={"experience": 0})
    play(rule, "buy Ann brawl cost 0", "pass 2 days", "pass 1 day", "pass 9 days", Ann={"experience": 1})


def test_a_dot_arrives_after_its_training_and_the_next_waits_for_it():
    rule = 'replaces = "training_days"\nvalue = "7 * rating"'
    twice = ("buy Ann brawl cost 0", "buy Ann brawl cost 0")
    play(rule, *twice, "pass 20 days", Ann={"brawl": 3})
    play(rule, *twice, "pass 3 weeks", Ann={"brawl": 4})
    play(rule, *twice, "pass 7 weeks", Ann={"brawl": 5})


def test_anything_has_a_price_that_reads_the_whole_sheet():
    rule = "replaces = \"experience_cost\"\nvalue = \"2 if trait == 'brawl' and kind == 'mortal' else 3\""
    rule += "\nwhen = \"'specialty' in other\""
    play(rule, "award Ann 9", 'buy Ann "brawl specialty"', 'buy Ann "drive specialty"', Ann={"experience": 4})


def test_a_rule_gives_one_of_the_games_commands():
    rule = 'triggers = [{ on = "hits", do = [{ command = "place {target} {strength + 2}" }] }]'
    play(rule, "attack Bob", "1s", says=["Bob is at 3"])


def test_a_refusal_is_lifted_only_when_its_formula_holds():
    rule = 'lifts = [{ refusal = "draw before attacking", when = "dexterity >= 3" }]'
    armed = ANN | {"weapons": ["club", "knife"]}
    play(rule, "attack Bob knife", cast=[armed, BOB], refused="drawing a weapon")
    play(rule, "attack Bob knife", "1s", cast=[armed | {"traits": {"dexterity": 3}}, BOB], Bob={"marks": "L"})


@pytest.mark.parametrize("name", ["round", "distance", "allies", "training days", "fixed result"])
def test_a_packs_trait_wins_over_a_name_that_came_later(name):
    spelt = name.replace(" ", "_")
    play(f'traits = [{{ name = "{name}", default = 4 }}]\neffects = {{ defense = "{spelt}" }}', Ann={"defense": 5})


def test_a_packs_condition_wins_over_one_that_came_later():
    play(
        'conditions = [{ name = "training", effects = { defense = 2 } }]', "condition Ann training", Ann={"defense": 3}
    )


def test_harm_from_a_roll_comes_as_its_action_ends():
    rule = 'triggers = [{ on = "rolls", do = [{ harm = "successes", when = "successes > 1" }] }]'
    play(rule, "check 5", "2s", Ann={"marks": "LL"})
    play(rule, "check 5", "1s", Ann={"marks": ""})
    play(rule, "attack Bob", "3s", Ann={"marks": "LLL"}, Bob={"marks": "BBB"})


def test_a_roll_can_feed_the_scene_and_reach_allies():
    rule = """resources = [{ name = "momentum", shared = true, starts = "empty" }]
    triggers = [{ on = "rolls", do = [{ gain = "momentum", amount = "successes" }, { heal = 1, who = "allies" }] }]"""
    play(rule, "damage Al 2B", "check 5", "3s", cast=[ANN, AL, BOB], says=["Momentum is now 3"], Al={"marks": "B"})


@pytest.mark.parametrize(
    ("on", "when", "barred", "allowed"),
    [
        ("is about to roll", "roll.skill == 'drive'", ["check wits + drive"], ["check wits + brawl", "1s"]),
        ("buys", "trait == 'occult' and 'Sight' not in powers", ["buy Ann occult cost 0"], ["buy Ann drive cost 0"]),
        ("uses a power", "'dark' in tags", ["use Shade"], ["use Glow"]),
    ],
)
def test_a_trigger_refuses_a_roll_a_purchase_or_a_power(on, when, barred, allowed):
    rule = f'triggers = [{{ on = "{on}", when = "{when}", do = {{ refuse = "Not for {{name}}." }} }}]'
    cast = [ANN | {"powers": [{"name": "Shade", "tags": ["Dark"]}, {"name": "Glow"}]}, BOB]
    play(rule, *barred, cast=cast, refused="Not for Ann")
    play(rule, *allowed, cast=cast, Ann={"marks": ""})


def test_a_trigger_hears_of_what_is_spent():
    rule = """triggers = [{ on = "spends", when = "resource == 'willpower'", do = [{ harm = "amount" }] }]"""
    play(rule, "attack Bob willpower", "1s", Ann={"marks": "L"}, Bob={"marks": "B"})
    play(rule, "spend Bob 2", Bob={"marks": "LL"})


def test_some_of_a_group_are_picked_and_act_as_they_choose():
    rule = 'actions = [{ name = "orders", do = [{ act = "action", who = "allies", most = 1 }] }]'
    cast = [ANN, AL, AL | {"name": "Amy"}, BOB]
    play(rule, "orders", "Amy", "yes", "attack Bob", "1s", cast=cast, says=["Amy attacks Bob"], Bob={"marks": "B"})
    play(rule, "orders", "Amy", "no", cast=cast, Bob={"marks": ""})


def test_a_command_that_is_refused_in_a_trigger_lets_play_go_on():
    rule = 'triggers = [{ on = "scene ends", do = [{ command = "reload" }] }]'
    play(rule, "end scene", says=["cannot reload here"])


def test_penalties_can_be_told_from_bonuses():
    rule = 'adjusts = "dice_pool"\nvalue = "value + penalties"'
    play(rule, "damage Ann 5B", "check 4 modifier 3 difficulty 1", "1s", Ann={"dice_pool": 7})


def test_a_formula_reads_a_trait_as_it_is_on_the_sheet():
    play('effects = { wits = 2, speed = "10 * rated.wits + wits" }', Ann={"speed": 20})


def test_a_sheet_is_marked_as_wrong(tmp_path):
    rule = 'id = "x"\nsummary = "No strong heroes."\nwarnings = [{ when = "player and strength > 3" }]'
    (tmp_path / "ours.toml").write_text(f'game = "wod"\n[[rules]]\n{rule}')
    sheets = [{"name": side, "side": side, "traits": {"strength": 4}} for side in ("heroes", "foes")]
    (tmp_path / "fight.json").write_text(json.dumps({"game": "wod", "characters": sheets}))
    fight = rulezero.load(tmp_path / "fight.json", rules=str(tmp_path / "ours.toml"))
    warned = [[text for panel in fight.sheet(name).panels for text in panel.warnings] for name in fight.names]
    assert warned == [["No strong heroes."], []]


def test_a_rules_gear_can_be_based_on_the_books():
    rule = 'gear.weapons.brand = { base = "sword", size = 3 }'
    play(rule, cast=[ANN | {"weapons": ["brand"]}, BOB], Ann={"weapon.damage": 3, "weapon.size": 3})


def test_a_value_reads_its_own_rules_condition():
    rule = 'conditions = [{ name = "heat", stacks = 9 }]\nvalues = [{ name = "glare", value = "2 * stacks.heat" }]'
    play(rule, "condition Ann heat 3", Ann={"glare": 6})


def test_a_rule_can_be_only_words():
    play('details = "Dice that fall off the table are rolled again."', Ann={"speed": 7})


def test_a_rule_puts_out_the_books_burning():
    torch = {"name": "torch", "skill": "melee", "damage": 1, "crit": 5, "qualities": "burn 3"}
    cast = [{"name": "Ann", "side": "us", "weapons": [torch]}, {"name": "Bob", "side": "them"}]
    rule = 'actions = [{ name = "douse", takes = "free", do = [{ remove = "burning", who = "enemies" }] }]'
    lines = ("distance Ann Bob engaged", "attack Bob", "1s 2a", "burn")
    scrap("genesys", cast, *lines, rule=rule, Bob={"has.burning": True})
    scrap("genesys", cast, *lines, "Ann douse anyway", rule=rule, Bob={"has.burning": False})


@pytest.mark.parametrize("topic", ["attack", "the attack"])
def test_a_topic_is_matched_with_or_without_its_article(topic):
    rule = f"""adjusts = "dice_pool"\nvalue = "= 9"\nwhen = "topic == '{topic}'" """
    play(rule, "attack Bob", "1s", Ann={"dice_pool": 9})


def test_a_raised_trait_of_a_rules_own_follows_a_purchase():
    rule = 'traits = [{ name = "pull" }]\neffects = { pull = 2 }'
    play(rule, "buy Ann pull cost 1", cast=[ANN | {"experience": 9}, BOB], Ann={"pull": 3})
