from pathlib import Path

from rulezero.games.exalted2 import charm_file, gear_tables

DOCS = Path(__file__).parents[3] / "docs"


def test_every_charm_effect_and_item_is_documented():
    text = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    gear = [*gear_tables.WEAPONS, *gear_tables.ARMOR, *gear_tables.SHIELDS, *gear_tables.ARROWS]
    assert [name for name in (*charm_file.AMOUNTS, *charm_file.FLAGS, *gear) if name not in text] == []
