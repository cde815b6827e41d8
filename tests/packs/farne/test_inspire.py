import pytest
from support.wod import DEE, person

RULE = "farne/inspire"
PARTY = [person("Ann", side="us", presence=3, expression=2), person("Bob", side="us"), person("Cal", side="us"), DEE]


@pytest.fixture
def party(bout):
    fight = bout(*PARTY, rules=RULE)
    fight.each("damage Bob 3L", "damage Cal 2B", "damage Ann 1B", "damage Dee 1B")
    return fight


def tracks(fight):
    return [fight.track(name) for name in ("Ann", "Bob", "Cal", "Dee")]


def test_the_book_has_no_such_action(bout):
    bout(*PARTY).refused("inspire", "no command")


def test_it_is_an_instant_action_of_presence_and_expression(party):
    assert party.pool("inspire") == 5
    party.do("inspire", "0s")
    assert (party.up, tracks(party)) == ("Bob", ["B", "LLL", "BB", "B"])


def test_five_successes_heal_two_lethal_and_a_bashing_once_a_chapter(party):
    party.do("inspire", "5s", "lethal 2", "bashing 1")
    assert tracks(party) == ["B", "L", "B", "B"]
    party.each("act", "act", "act")
    party.refused("inspire", "once a scene.*farne/inspire")
    party.do("end scene")
    party.do("Ann inspire", "5s")
    assert tracks(party) == ["B", "L", "B", "B"]
    party.do("end chapter")
    party.do("Ann inspire", "3s", "", "")
    assert tracks(party) == ["B", "", "", "B"]


def test_only_an_ally_who_is_healed_uses_up_their_chapter(party):
    party.do("inspire", "2s", "nothing", "bashing 2")
    party.do("end scene")
    party.do("Ann inspire", "2s", "")
    assert tracks(party) == ["B", "LL", "", "B"]


def test_shares_cannot_exceed_the_successes_or_the_wounds(party):
    party.start("inspire", "3s")
    party.refused("lethal 2", "takes 4 successes")
    party.refused("bashing 1", "only 0 bashing")


def test_a_dramatic_failure_hurts_every_ally_who_hears(party):
    party.do("inspire difficulty 5", "1")
    assert tracks(party) == ["B", "LLLB", "BBB", "B"]


def test_the_speaker_names_who_can_hear(party):
    party.do("inspire Cal, Dee", "5s", "", "")
    assert tracks(party) == ["B", "LLL", "", ""]


def test_neither_the_speaker_nor_the_unconscious_can_be_reached(party):
    party.do("damage Bob 4L")
    party.refused("inspire Ann", "only others")
    party.refused("inspire Bob", "unconscious")
    party.do("inspire", "5s", "")
    assert tracks(party) == ["B", "LLLLLLL", "", "B"]


def test_a_stunt_on_a_speech_needs_the_rule_for_stunts(party, bout):
    party.refused("inspire stunt 2", "farne/stunts")
    assert bout(*PARTY, rules=[RULE, "farne/stunts"]).pool("inspire stunt 2") == 7
