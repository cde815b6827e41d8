import pytest
from support.exalted2 import person
from support.files import write_fight

import rulezero

CLEAN = """game = "exalted2"
[[characters]]
name = "Zoë"
kind = "heroic-mortal"
traits = { martial_arts = 3, dexterity = 4 }
armor = { name = "mail", soak = "6L/8B", mobility = -2 }
"""


def sheet_of(tmp_path, data):
    (tmp_path / "fight.toml").write_bytes(data)
    return rulezero.load(tmp_path / "fight.toml", encoding="cp1252").sheet("Zoë").derived


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("martial_arts", '"Martial Arts"').replace("armor", "Armour").encode(),
        CLEAN.replace("= 4", '= "4"').replace("heroic-mortal", "Heroic Mortal").encode(),
        CLEAN.replace("6L/8B", "+8b / +6l").replace("-2", "2").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    numbers = sheet_of(tmp_path, data)
    assert [numbers[name] for name in ("attack_pool", "lethal_soak", "bashing_soak", "move_yards")] == [8, 6, 9, 2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dexterity", "dexterty", r'fight.toml: Zoë: traits: no trait "dexterty". Did you mean "dexterity"\?'),
        ("= 4", "= 4.5", "dexterity must be a whole number"),
        ("= 4", "= 4000000", "dexterity must be from 0 to 1,000,000"),
        ("= 4", "= 4, Dexterity = 2", "the same key"),
        ("kind =", "kinds =", 'Zoë: no key "kinds". Did you mean "kind"'),
        ("kind =", "strength = 3\nkind =", "Put it in the traits"),
        ("kind =", "rules = []\nkind =", "Move it above"),
        ("kind =", "aspect = 'erth'\nkind =", 'Did you mean "earth"'),
        ("heroic-mortal", "soler", 'Did you mean "solar"'),
        ("6L/8B", "6L/8L", 'Zoë: mail: soak is written like "6L/8B"'),
        ('name = "Zoë"', 'nme = "Zoë"', 'character 1: "name" is missing. Did you mean it by "nme"'),
        ("exalted2", "exalted", 'no game "exalted". Did you mean "exalted2"'),
        ('"exalted2"', '"exalted2"\nrules = ["ambisinister/min-dammage"]', 'Did you mean "ambisinister/min-damage"'),
        ('"exalted2"', '"exalted2"\nrules = ["harry"]', 'Did you mean "ambisinister/harry"'),
        ('"exalted2"', '"exalted2"\nrules = ["gone.toml"]', "gone.toml: there is no such file"),
        ('"mail"', "\u201cmail\u201d", r"(?s)line 6.*curly quotes"),
        ("-2 }", "-2 }\nweapons = ['grate sword']", 'Did you mean "great sword"'),
        ("-2 }", "-2 }\nweapons = [{ name = 'axe', damage = 3 }]", 'axe: damage is written like "3L"'),
        ("-2 }", "-2 }\ntotals = { pary_dv = 3 }", 'Did you mean "parry_dv"'),
        ("-2 }", "-2 }\ncharms = [{ name = 'X', step = 8, dice = 1 }]", "X: dice cannot count at step 8. Use step 1"),
        ("-2 }", "-2 }\ncharms = [{ name = 'X', cost = '3 dollars' }]", "X: cost: a cost is written like"),
        ("-2 }", "-2 }\ncharms = [{ name = 'X', soak = 'stamna' }]", 'X: soak: .*Did you mean "stamina"'),
        ("-2 }", "-2 }\n[[characters]]\nname = 'ZOË'", "two characters have this name"),
        ("-2 }", "-2 }\nnotes = " + "[" * 70 + "]" * 70, "nested past the limit of 64"),
        ("-2 }", "-2 }\nnotes" + ".a" * 900 + " = 1", "nested past the limit of 64"),
        ("-2 }", "-2 }\nnotes = " + "[" * 9000, "nested past the limit of 64"),
    ],
)
def test_a_mistake_names_the_place_and_the_fix(tmp_path, old, new, message):
    with pytest.raises(rulezero.RulezeroError, match=message):
        sheet_of(tmp_path, CLEAN.replace(old, new).encode())


def test_a_file_past_10_mb_is_refused(tmp_path):
    with pytest.raises(rulezero.RulezeroError, match="limit of 10 MB"):
        sheet_of(tmp_path, CLEAN.encode() + b"#" * (10 << 20))


def test_a_fight_holds_500_and_no_more(tmp_path):
    crowd = [{"name": f"Extra {number}"} for number in range(501)]
    assert len(rulezero.load(write_fight(tmp_path, crowd[:500])).names) == 500
    with pytest.raises(rulezero.RulezeroError, match="limit of 500"):
        rulezero.load(write_fight(tmp_path, crowd))


def test_left_out_traits_have_their_defaults(tmp_path):
    traits = rulezero.load(write_fight(tmp_path, [{"name": "Nob", "traits": {"valor": 3}}])).sheet("Nob").traits
    assert [traits[name] for name in ("strength", "melee", "conviction", "essence", "willpower")] == [1, 0, 1, 1, 4]


@pytest.mark.parametrize(
    ("choice", "count"),
    [
        ({}, 8),
        ({"rules": "book"}, 0),
        ({"rules": "ambisinister/harry, combat-wiki"}, 7),
        ({"without": ["combat-wiki", "ambisinister/harry"]}, 1),
    ],
)
def test_the_callers_rules_replace_the_files(tmp_path, choice, count):
    path = write_fight(tmp_path, [person("Joe")], ["ambisinister/harry", "ambisinister/min-damage", "combat-wiki"])
    assert len(rulezero.load(path, **choice).rules) == count


def test_two_spellings_of_a_side_are_one_side(tmp_path):
    fight = rulezero.load(
        write_fight(tmp_path, [{"name": "Ann", "side": "Red Team"}, {"name": "Bob", "side": "red-team."}])
    )
    assert [fight.sheet(name).side for name in fight.names] == ["Red Team", "Red Team"]


# For each other game: a trait of two words, armor, and a number that they give.
OTHERS = {
    "exalted1": ("martial_arts", "lamellar", "bashing_soak", 9),
    "wod": ("animal_ken", "flak jacket", "health", 6),
    "genesys": ("ranged_light", "flak vest", "soak", 3),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("game", OTHERS)
def test_every_games_file_reads_as_people_type_and_save_it(tmp_path, game, encoding):
    trait, armor, name, number = OTHERS[game]
    typed = trait.replace("_", " ").title()
    lines = [f'Game = "{game.upper()}"', "[[Characters]]", 'Name = "Zoë"', f'Armour = "{armor.title()}"']
    (path := tmp_path / "fight.toml").write_bytes("\r\n".join([*lines, f'traits."{typed}" = "3"']).encode(encoding))
    sheet = rulezero.load(path).sheet("Zoë")
    assert (sheet.traits[trait], sheet.derived[name]) == (3, number)


def test_a_file_can_carry_its_pack(tmp_path):
    pack = 'game = "exalted2"\n[[rules]]\nid = "slippery"\nsummary = "A rule."\nreplaces = "dodge_dv"\nvalue = 9'
    path = write_fight(tmp_path, [{"name": "Ann"}], ["ours"], packs={"ours": pack})
    assert rulezero.load(path).sheet("Ann").derived["dodge_dv"] == 9
    with pytest.raises(rulezero.RulezeroError, match='a pack cannot be called "farne"'):
        rulezero.load(write_fight(tmp_path, [{"name": "Ann"}], packs={"farne": pack}))
