from typing import Annotated

import pytest
from support.bout import Bout
from support.exalted2 import SYSTEM, person
from support.files import write_fight

import rulezero
from rulezero import RulezeroError
from rulezero.authoring import Arg, Event, Order, Pack, Sum, Trait
from rulezero.engine.rules import catalog
from rulezero.engine.rules.rulebook import Rulebook
from rulezero.files import selection
from rulezero.games import exalted2 as ex
from rulezero.games.exalted2.dice import rolls


@pytest.fixture
def pack(monkeypatch):
    """A user's Python pack, as if it were installed."""
    ours, installed, load = Pack("ours", "exalted2"), catalog.pack_ids(), catalog.pack
    monkeypatch.setattr(catalog, "pack_ids", lambda: [*installed, "ours"])
    monkeypatch.setattr(catalog, "pack", lambda id: ours if id == "ours" else load(id))
    selection._ruleset.cache_clear()
    yield ours
    selection._ruleset.cache_clear()


def test_two_replacements_of_a_point_name_both_rules_and_the_way_out(derived, toml_pack):
    rules = ["ambisinister", toml_pack('replaces = "minimum_damage"\nvalue = 1')]
    with pytest.raises(
        RulezeroError, match=r"ambisinister/min-damage and ours/rule-1 both replace minimum_damage.*--without"
    ):
        derived(person("Joe"), rules)


def test_a_missing_prerequisite_names_both_rules(derived, toml_pack):
    ours = toml_pack('needs = ["ambisinister/harry"]\nadjusts = "dying_levels"\nvalue = "value + 1"')
    with pytest.raises(RulezeroError, match="ours/rule-1 needs ambisinister/harry, which is not switched on"):
        derived(person("Joe"), [ours])
    assert derived(person("Joe"), [ours, "ambisinister/harry"])["dying_levels"] == 4


def test_the_replacement_comes_first_then_adjustments_in_order_then_the_last(derived, toml_pack):
    ours = toml_pack(
        'adjusts = "dying_levels"\nlast = true\nvalue = "value - 1"',
        'adjusts = "dying_levels"\nvalue = "value + 2"',
        'adjusts = "dying_levels"\nvalue = "value * 3"',
        'replaces = "dying_levels"\nvalue = 5',
    )
    assert derived(person("Joe"), [ours])["dying_levels"] == (5 + 2) * 3 - 1


def test_a_point_of_another_game_is_refused(pack, derived):
    @Rulebook("chess").point
    def castling(about: ex.About) -> int:
        return 0

    pack.rule("odd", "A rule.").replaces(castling)(lambda about: 1)
    with pytest.raises(RulezeroError, match='ours/odd changes "castling", which is no rule point of exalted2'):
        derived(person("Joe"), ["ours"])


def test_two_rules_cannot_add_the_same_action(pack, derived):
    @pack.rule("rival", "A rule.").action()
    def harry(me: ex.Actor, order: Order) -> None:
        pass

    with pytest.raises(RulezeroError, match='ambisinister/harry and ours/rival both add the action "harry"'):
        derived(person("Joe"), ["ambisinister", "ours"])


def test_a_pack_adds_a_trait_a_resource_and_an_action_with_no_other_code(pack, bout, derived):
    rule = pack.rule("luck", "Luck buys dice.")
    rule.trait(Trait("luck", "Advantages"))
    lucky = rule.condition("lucky", "Has dice coming.", "lucky +{value}", ex.REFRESH)
    worth = rule.option("dice", 2, "Dice for each point.")

    @rule.point
    def luck_points(about: ex.About) -> int:
        return about.subject.traits.luck

    luck = rule.resource("luck-points", luck_points)

    class Push(Order, frozen=True):
        points: Annotated[int, Arg("how many", positional=True)]

    @rule.step
    def spend(me: ex.Character, points: int) -> None:
        me.use(luck.name, points)
        me.add(lucky(value=points * worth(me)))
        me.say(f"{luck.left(me)} left")

    @rule.action(ex.REFLEXIVE)
    def push_luck(me: ex.Actor, order: Push) -> None:
        spend(me, order.points)

    @rule.adjusts(ex.dice_pool)
    def adds_dice(about: ex.AboutRoll, pool: Sum) -> Sum:
        return pool.plus("luck", about.status.value(lucky))

    fight = bout(person("Joe", luck=3), person("Bob"), rules=["ours"], options={"ours/luck.dice": 3})
    assert "push-luck" in fight.table.complete("")
    assert fight.do("push-luck 2") == "1 left"
    assert "roll 12 dice" in fight.start("attack Bob").text
    assert derived(person("Joe", luck=3))["attack_pool"] == 6, "the trait is dormant by the book"


def test_a_pack_can_add_a_tally_that_typed_totals_then_ask_for(pack, bout):
    rule = pack.rule("tens", "Each ten is remarked on.")
    rule.adjusts(ex.die)(lambda about, die: die.tallying("tens", [0] * 9 + [1]))

    @rule.wraps(rolls.botches)
    def remark(botches, me, roll):
        return not roll["successes"] and roll["tens"] == 0 and botches(me, roll)

    assert "how many tens" in bout(person("Joe"), rules=["ours"]).start("check strength", "0s").text


def test_a_failing_python_rule_is_named_and_changes_nothing(pack, bout):
    pack.rule("broken", "A rule.").adjusts(ex.minimum_damage)(lambda about, dice: dice // 0)
    fight = bout(person("Joe"), person("Bob"), rules=["ours"])
    fight.start("attack Bob")
    fight.refused("4s", "ours/broken failed: .*by zero")


def test_rules_that_depend_on_each_other_are_named(derived, toml_pack):
    ours = toml_pack('replaces = "move_yards"\nvalue = "dash_yards"', 'replaces = "dash_yards"\nvalue = "move_yards"')
    with pytest.raises(RulezeroError, match=r"ours/rule-\d failed: it depends on itself"):
        derived(person("Joe"), [ours])


def test_reactions_stop_at_a_depth_and_say_so(pack, tmp_path):
    rule = pack.rule("echo", "A rule.")

    class Echo(Event, frozen=True):
        pass

    @rule.reaction
    def shout(scene: ex.Scene, event: ex.Acting) -> None:
        scene.announce(Echo())

    @rule.reaction
    def echo(scene: ex.Scene, event: Echo) -> None:
        scene.say(f"echo {len(event.causes)}")
        scene.announce(Echo())

    said = Bout(SYSTEM, rulezero.load(write_fight(tmp_path, [person("Joe")], ["ours"]))).do("misc")
    assert "echo 7\nReactions stop here, 8 deep" in said


def test_an_opt_in_rule_is_on_only_when_named(derived, toml_pack):
    ours = toml_pack('opt_in = true\nreplaces = "dying_levels"\nvalue = 9')
    assert derived(person("Joe"), [ours])["dying_levels"] == 3
    assert derived(person("Joe"), [ours, "ours/rule-1"])["dying_levels"] == 9


def test_a_python_pack_can_reach_every_point_that_a_toml_pack_can():
    assert [point.name for point in ex.game.book.points if not point.quiet and point.name not in ex.__all__] == []
