import pytest

import rulezero
from rulezero.packs.garrowolf import pack


@pytest.mark.parametrize("id", pack.rules)
def test_each_rule_plays_the_example_with_only_its_prerequisites(bout_of, id):
    fight = bout_of(rulezero.load("example-exalted1", rules=[*pack.rules[id].needs, id]))
    fight.send("dice all rolled", "initiative Sefa -9" if "reverse" in id else "initiative Sefa 99", "attack Okuda !")
    assert ("Sefa", "Okuda") in [(each.attacker, each.target) for each in fight.attacks]
