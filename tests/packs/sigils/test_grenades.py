import pytest
from support.genesys import foe, person

RULE = ["sigils/grenades"]


@pytest.fixture
def throw(bout):
    """Ann, of soak 3, has Bo beside her and a frag grenade. Foe has Near beside him."""

    def begin(position=1, rules=RULE):
        thrower = person("Ann", brawn=3, agility=4, weapons=["frag grenade"])
        return bout(thrower, foe(position=position), foe("Near", position=position), person("Bo"), rules=rules)

    return begin


def wounds(fight):
    return tuple(map(fight.wounds, ("Ann", "Bo", "Foe", "Near")))


@pytest.mark.parametrize(("position", "dice"), [(0, "p"), (1, "pp"), (2, "ppp")])
def test_it_is_easy_at_short_average_at_medium_and_hard_at_long(throw, position, dice):
    assert throw(position).pool("attack Foe") == "gggg" + dice


@pytest.mark.parametrize(("position", "rules"), [(3, RULE), (1, [])])
def test_extreme_range_is_refused_as_medium_is_by_the_book(throw, position, rules):
    throw(position, rules).refused("attack Foe", "reaches")


def test_engaged_is_short_with_the_books_modifier(throw):
    fight = throw()
    fight.do("distance Ann Foe engaged")
    assert fight.pool("attack Foe") == "ggggpp"


@pytest.mark.parametrize("skill", ["ranged", "ranged_light"])
def test_it_is_thrown_with_ranged(bout, skill):
    grenade = {"name": "pot", "skill": "athletics", "damage": 5, "grenade": True}
    assert bout(person("Ann", weapons=[grenade], **{skill: 1}), foe(), rules=RULE).pool("attack Foe") == "ygp"


def test_a_failure_with_2_threat_harms_no_one(throw):
    fight = throw()
    fight.do("attack Foe", "2t", "nothing")
    assert wounds(fight) == (0, 0, 0, 0)


@pytest.mark.parametrize("symbols", ["3t", "1des"])
def test_a_mishap_catches_the_thrower_and_those_near_for_the_blast_rating(throw, symbols):
    fight = throw()
    fight.do("attack Foe upgrade-difficulty 1", symbols)
    assert wounds(fight) == (3, 4, 0, 0)


def test_threat_is_net(throw):
    fight = throw()
    fight.do("attack Foe", "3t 1a", "nothing")
    assert wounds(fight) == (0, 0, 0, 0)


def test_a_success_with_a_despair_is_no_mishap(throw):
    fight = throw()
    fight.do("attack Foe upgrade-difficulty 1", "2s 1des", "nothing")
    assert wounds(fight) == (0, 0, 7, 0)


@pytest.mark.parametrize(("answer", "expected"), [("", (0, 0, 7, 5)), ("Bo", (0, 5, 7, 0)), ("nobody", (0, 0, 7, 0))])
def test_the_gm_says_who_is_within_short_range_of_a_hit(throw, answer, expected):
    fight = throw()
    assert fight.start("attack Foe", "1s 2a", "blast").who == "GM"
    fight.do(answer)
    assert wounds(fight) == expected


def test_blast_catches_a_thrower_at_short_range_but_not_the_target_again(throw):
    fight = throw(0)
    assert "Foe" not in fight.menu("attack Foe", "1s 2a", "blast")
    fight.do("attack Foe", "1s 2a", "blast", "")
    assert wounds(fight) == (4, 5, 7, 5)


def test_blast_catches_the_thrower_of_a_duel(bout):
    fight = bout(person("Ann", weapons=["frag grenade"]), foe(), rules=RULE)
    fight.do("attack Foe", "1s 2a", "blast", "")
    assert fight.wounds("Ann") == 5


@pytest.mark.parametrize(("rules", "offered"), [(RULE, False), ([], True)])
def test_advantage_no_longer_sets_off_a_miss(throw, rules, offered):
    assert ("blast" in throw(0, rules).menu("attack Foe", "3a")) == offered
