import pytest

import rulezero
from rulezero.packs.garrowolf import pack


@pytest.mark.parametrize("id", pack.rules)
def test_each_rule_plays_the_example_with_only_its_prerequisites(id):
    with rulezero.load("example-exalted1", rules=[*pack.rules[id].needs, id]).play(None, seed=1) as table:
        table.send("initiative Sefa -9" if "reverse" in id else "initiative Sefa 99")
        assert "Sefa attacks Okuda" in str(table.send("attack Okuda !"))
