import re
from pathlib import Path

from rulezero.games.exalted.gear.items import ARROWS
from rulezero.games.exalted2.book import book
from rulezero.games.exalted2.gear import tables
from rulezero.games.exalted2.magic import keys

DOCS = Path(__file__).parents[3] / "docs"


def test_every_charm_effect_and_item_is_documented():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("exalted2*.md"))
    gear = [*tables.WEAPONS, *tables.ARMOR, *tables.SHIELDS, *ARROWS, *tables.POISONS]
    assert [name for name in (*keys.AMOUNTS, *keys.FLAGS, *keys.QUALITIES, *gear) if name not in text] == []


def test_every_action_and_option_is_documented():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("exalted2*.md"))
    assert [each.name for each in (*book.actions, *book.options) if not re.search(rf"[` ]{each.name}[` ]", text)] == []
