import pytest
from support.lab import compared, duelist, write

from rulezero.errors import InputError
from rulezero.lab.compare.fight_results import remarks

NIMBLE = {"name": "Nimble", "cost": "1 willpower", "duration": "scene", "effects": {"defense": 3}}


def fight(tmp_path, tactics, *others, rules=(), **keys):
    ann = duelist("wod", "Ann", **keys) | ({} if tactics is None else {"tactics": tactics})
    return write(tmp_path, "wod", ann, *(others or [duelist("wod", "Bob")]), rules=rules)


def wins(path):
    return compared(path).house.wins["Ann"]


def test_someone_who_only_dodges_never_wins(tmp_path):
    assert wins(fight(tmp_path, ["dodge"])) == 0


def test_the_first_tactic_that_applies_is_taken(tmp_path):
    assert wins(fight(tmp_path, ["attack {target}", "dodge"])) == pytest.approx(0.5)
    assert wins(fight(tmp_path, ["plain", "dodge"])) == pytest.approx(0.5)
    assert wins(fight(tmp_path, [{"when": "target.wounds > 99", "do": "dodge"}])) == pytest.approx(0.5)
    assert 0 < wins(fight(tmp_path, [{"when": "wounds == 0", "do": "plain"}, "dodge"])) < 0.4


def test_a_tactic_that_cannot_be_paid_for_gives_way_to_the_next(tmp_path):
    assert wins(fight(tmp_path, ["attack {target} willpower", "dodge"])) > 0.3
    assert wins(fight(tmp_path, ["attack {target} willpower"])) > 0.6


def test_with_no_tactics_the_first_of_the_most_hurt_enemies_is_attacked(tmp_path):
    """Ann fells Bob only, since Bea never hurts her and cannot be hurt."""
    bob, bea = (duelist("wod", name, side="foes", tactics=["dodge"]) for name in ("Bob", "Bea"))
    bea |= {"totals": {"health": 9999}}
    _, bob, bea = compared(fight(tmp_path, None, bob, bea), fights=2).house.characters
    assert (bob.falls, bea.falls) == (1, 0)


def test_a_tactic_that_needs_a_house_rule_is_skipped_by_the_book(tmp_path):
    result = compared(fight(tmp_path, ["inspire"], rules=["farne/inspire"]), fights=5)
    assert 'Book: Ann cannot "inspire" under these rules.' in remarks(result)


def test_a_tactic_that_is_never_taken_is_named(tmp_path):
    [note] = compared(fight(tmp_path, ["reload", "attack {target}"])).house.notes
    assert note.startswith('Ann never took the tactic "reload"')


def test_ready_made_tactics_use_a_power_and_an_unused_one_is_named(tmp_path):
    ready, plain = (compared(fight(tmp_path, tactics, powers=[NIMBLE])) for tactics in (None, ["plain"]))
    assert (ready.house.unused, plain.house.unused) == ({}, {"Ann": ("Nimble",)})
    assert ready.house.wins["Ann"] > plain.house.wins["Ann"] == pytest.approx(0.5)
    assert "Ann never used Nimble." in remarks(plain)


@pytest.mark.parametrize(
    ("tactic", "message"),
    [
        ("atack {target}", 'Did you mean "attack"'),
        ("attack", "written {target}"),
        ("attack {foe}", "written {target}"),
        ({"when": "wonds > 1", "do": "dodge"}, 'Did you mean "wounds"'),
        ({"when": "1 / wounds > 0", "do": "dodge"}, "divides by zero"),
    ],
)
def test_a_mistake_in_a_tactic_is_told_with_its_place(tmp_path, tactic, message):
    with pytest.raises(InputError, match=f"fight.json: Ann: tactic 1: .*{message}"):
        compared(fight(tmp_path, [tactic]), fights=1)
