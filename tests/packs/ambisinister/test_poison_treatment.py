import pytest
from support.exalted2 import person

from rulezero.games.exalted2 import carried

RULE = ["ambisinister/poison-tags", "ambisinister/poison-treatment"]
KIT = {"medical kit": 1, "antivenin": 1, "gall antidote": 1, "gall": 2}


@pytest.fixture
def clinic(bout):
    def begin(tags="V L", toxicity=4, kind="solar", inventory=KIT, fighting=False, **keys):
        gall = {"name": "gall", "damage": "6L/2 hours", "toxicity": toxicity, "tags": tags}
        doctor = person("Doc", wits=4, intelligence=4, medicine=4, poisons=[gall], inventory=inventory)
        fight = bout(doctor, person("Joe", kind=kind), rules=RULE, **keys)
        fight.do("poison Joe gall")
        if not fighting:
            fight.do("end scene")
        return fight

    return begin


def in_stock(fight, item):
    return carried(fight.actor("Doc"), item)


@pytest.mark.parametrize(
    ("count", "rolled", "hours"),
    [("all", 9, 6), ("all", 4, 4), ("all", 3, 0), ("threshold", 9, 5), ("threshold", 4, 1)],
)
def test_delay_gives_an_hour_a_success_up_to_12_less_potency(clinic, count, rolled, hours):
    fight = clinic(options={f"{RULE[1]}.count": count})
    fight.do("Doc delay-toxin Joe", f"{rolled}s")
    fight.do(f"{hours + 1} hours pass")
    assert fight.asks("1 hour passes").topic == "resisting poison"


def test_delay_is_speed_8_and_dv_4_and_a_second_keeps_to_the_cap(clinic):
    fight = clinic(fighting=True)
    fight.do("delay-toxin Joe", "4s")
    assert (fight.row("Doc").acts, fight.value("dv_penalty")) == (8, 4)
    fight.do("end scene")
    assert fight.has("Joe", "next in 6 hours")
    fight.do("Doc delay-toxin Joe", "5s")
    assert fight.has("Joe", "next in 8 hours")


def test_a_delayed_poison_of_each_action_waits_too(bout):
    fight = bout(person("Doc", medicine=5, wits=3), person("Joe"), rules=RULE)
    fight.do("poison Joe coral")
    fight.do("delay-toxin Joe", "3s")
    fight.do("Joe misc")
    assert fight.has("Joe", "6 left, next in 3 hours")


@pytest.mark.parametrize(
    ("action", "keys", "dice", "difficulty"),
    [
        ("delay-toxin Joe", {"inventory": {}}, 6, 4),
        ("delay-toxin Joe equipment facility using antivenin", {}, 10, 3),
        ("delay-toxin Joe using antivenin", {"toxicity": 1}, 8, 1),
        ("delay-toxin Joe using antidote", {}, 8, 1),
        ("delay-toxin Joe", {"kind": "mortal"}, 8, 6),
        ("neutralize-toxin Joe", {}, 6, 6),
        ("neutralize-toxin Joe equipment facility using antivenin", {}, 8, 4),
        ("neutralize-toxin Joe using antidote", {"kind": "mortal"}, 6, 3),
    ],
)
def test_equipment_gives_dice_and_remedies_lower_the_difficulty(clinic, action, keys, dice, difficulty):
    fight = clinic(**keys)
    fight.do(f"Doc {action}", "1s")
    assert (fight.value("dice_pool"), fight.value("treatment_difficulty")) == (dice, difficulty)


def test_a_remedy_is_used_up(clinic):
    fight = clinic()
    fight.do("Doc delay-toxin Joe using antivenin", "1s")
    fight.refused("Doc delay-toxin Joe using antivenin", "has 0 of antivenin")


@pytest.mark.parametrize(("rolled", "left"), [(3, "gall (6 left"), (4, "gall (2 left"), (6, "")])
def test_neutralizing_takes_an_hour_and_removes_a_die_a_success(clinic, rolled, left):
    fight = clinic()
    fight.do("Doc neutralize-toxin Joe using antivenin", f"{rolled}s")
    fight.do("59 minutes pass")
    assert fight.has("Joe", "gall (6 left")
    fight.do("1 minute passes")
    assert [each[: len(left)] for each in fight.row("Joe").conditions] == ([left] if left else [])


def test_neutralizing_needs_a_kit_and_peace_and_a_supernatural_poison_needs_magic(clinic):
    clinic(inventory={}).refused("Doc neutralize-toxin Joe", "needs a medical kit")
    clinic(fighting=True).refused("neutralize-toxin Joe", "too long for a fight")
    fight = clinic("S L")
    fight.refused("Doc delay-toxin Joe", "supernatural")
    fight.do("Doc delay-toxin Joe magic", "4s")


@pytest.mark.parametrize(
    ("where", "rolled", "dice", "doses"), [("", 6, 8, 4), ("improvised", 6, 6, 2), ("", 3, 8, 3), ("", 2, 8, 0)]
)
def test_antivenin_is_a_dose_a_success_up_to_medicine_after_a_day(clinic, where, rolled, dice, doses):
    fight = clinic()
    fight.do("cure Joe")
    fight.do(f"Doc create-antivenin {where}", f"{rolled}s")
    assert (fight.value("dice_pool"), in_stock(fight, "antivenin")) == (dice, 1)
    fight.do("1 day passes")
    assert in_stock(fight, "antivenin") == 1 + doses


def test_a_success_without_a_lab_always_yields_a_dose(clinic):
    fight = clinic()
    fight.do("set Doc medicine 2")
    fight.do("cure Joe")
    fight.do("Doc create-antivenin improvised", "5s")
    fight.do("1 day passes")
    assert in_stock(fight, "antivenin") == 1 + 1


@pytest.mark.parametrize(
    ("where", "rolled", "doses"), [("", 3, 0), ("", 4, 1), ("", 7, 1), ("", 8, 2), ("improvised", 8, 1)]
)
def test_an_antidote_is_one_dose_at_potency_and_two_at_twice_that(clinic, where, rolled, doses):
    fight = clinic("T L", 3)
    fight.do("cure Joe")
    fight.do(f"Doc create-antidote gall {where}", f"{rolled}s")
    fight.do("1 day passes")
    assert (in_stock(fight, "gall antidote"), in_stock(fight, "gall")) == (1 + doses, 1)


def test_each_batch_of_a_day_loses_as_many_dice_as_there_are_batches(clinic):
    fight = clinic()
    fight.refused("Doc create-antivenin batches 5", "4 batches in a day")
    fight.refused("Doc create-antidote gall batches 3", "has 2 of gall")
    fight.do("Doc create-antivenin batches 2 of 3", "3s", "3s")
    assert fight.values("dice_pool")[-1] == 5
    fight.do("Doc create-antidote gall", "3s")
    assert fight.value("dice_pool") == 5
    fight.refused("Doc create-antivenin", "0 batches left")


def test_the_book_has_no_such_actions(bout):
    bout(person("Doc")).refused("create-antivenin", "no command")
