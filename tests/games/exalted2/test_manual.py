import re
from pathlib import Path

from rulezero.games.exalted.gear import ARROWS
from rulezero.games.exalted2 import charm_file, gear_tables
from rulezero.games.exalted2.book import book

DOCS = Path(__file__).parents[3] / "docs"


def test_every_charm_effect_and_item_is_documented():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("exalted2*.md"))
    gear = [*gear_tables.WEAPONS, *gear_tables.ARMOR, *gear_tables.SHIELDS, *ARROWS, *gear_tables.POISONS]
    assert [
        name for name in (*charm_file.AMOUNTS, *charm_file.FLAGS, *charm_file.QUALITIES, *gear) if name not in text
    ] == []


def test_every_action_and_option_is_documented():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("exalted2*.md"))
    assert [each.name for each in (*book.actions, *book.options) if not re.search(rf"[` ]{each.name}[` ]", text)] == []
