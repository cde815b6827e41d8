"""A good file with any part of it spoilt gives sheets that load, or an error that says something."""

import copy
import json
import re
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.imports import Result, actor, adversary, blade, carried, ecg, effect, hatchet, item, owned, plate, written

import rulezero
from rulezero.files.fights import EXAMPLES
from rulezero.files.imports import import_files

TRIES = 30
quickly = settings(
    max_examples=TRIES, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
WORDS = ["", " ", "-", "0", "-1", "+3", "3L", "1/2", "9" * 5000, "\u00b2", "\0", "\ud800", "{0}", "name", "count", "id"]
WORDS += ["melee", "brawn", "minion", "knife", "none", "notes", "traits", "a\nb", "=1", "[1]", '{"a": null}', "1 2"]
words = st.sampled_from(WORDS)
plain = st.sampled_from([None, True, False, 0, -1, 7, 501, 10**6, 10**30, 1.5, float("nan"), float("inf")]) | words
junk = st.recursive(
    plain, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2), max_leaves=3
)


def places(value):
    for at in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, at
        yield from places(value[at])


def spoilt(data, document):
    document = copy.deepcopy(document)
    found = list(places(document))
    for _ in range(data.draw(st.integers(1, 2))):
        holder, at = found[data.draw(st.integers(0, len(found) - 1))]
        if isinstance(holder, dict) and data.draw(st.integers(0, 4)) == 0:
            holder[data.draw(words)] = holder.pop(at, None)
        else:
            holder[at] = data.draw(junk)
    return document


def spoilt_text(data, text):
    parts = re.split(r"(\w+)", text)
    for _ in range(data.draw(st.integers(1, 3))):
        parts[data.draw(st.integers(0, len(parts) - 1))] = data.draw(words | st.sampled_from(parts))
    return "".join(parts)


def is_clear(error):
    return 10 < len(str(error)) < 20_000


def imports(folder, *contents, game=None):
    """Only the import may fail. What it gives must load."""
    try:
        found = import_files(written(folder, *contents), game)
    except rulezero.RulezeroError as error:
        return is_clear(error)
    if not found.characters:
        return bool(found.powers)
    fight = Result(found, folder).fight
    return all(fight.sheet(name).derived for name in fight.names[:3])


def loads(folder, content):
    try:
        fight = rulezero.load(*written(folder, content))
        return all(fight.sheet(name).derived for name in fight.names[:2])
    except rulezero.RulezeroError as error:
        return is_clear(error)


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
@quickly
@given(data=st.data())
def test_any_sheet(tmp_path, example, data):
    fight = tomllib.loads(example.read_text("utf-8"))
    fight["characters"] = [spoilt(data, data.draw(st.sampled_from(fight["characters"])))]
    assert loads(tmp_path, fight)


TOP = {
    "game": "wod",
    "title": "A fight",
    "notes": ["Dark."],
    "rules": ["farne/stunts", "ours"],
    "without": ["farne/inspire"],
    "options": {},
    "library": [],
    "packs": {"ours": 'game = "wod"\n[[rules]]\nid = "a"\nsummary = "A."\nreplaces = "health"\nvalue = 3'},
    "powers": [{"name": "Glow", "cost": "1 willpower", "effects": {"dice": 1}}],
    "characters": [{"name": "Ann", "id": "a", "count": 2, "powers": ["Glow"], "notes": "Tall."}, {"name": "Bo"}],
}


@quickly
@given(data=st.data())
def test_any_fight_file(tmp_path, data):
    fight = spoilt(data, TOP)
    assert loads(tmp_path, fight)
    assert imports(tmp_path, fight)


@quickly
@given(data=st.binary(max_size=40) | st.text(max_size=40) | junk.map(json.dumps))
def test_any_bytes(tmp_path, data):
    assert loads(tmp_path, data)
    assert imports(tmp_path, data, game="wod")


MAGIC = """<CharacterConcept><Caste type="Dawn"/></CharacterConcept>
<Backgrounds><Background creationValue="2">Allies</Background></Backgrounds>
<Charms><CharmGroup name="Melee"><Charm name="Solar.1stExcellency.Melee"/><Charm name="Solar.Ox">
<Special><Categories><Category.-1x2 creationValue="1"/></Categories></Special></Charm></CharmGroup>
<Combos><Combo><Name>Ebb</Name><Charm name="Solar.Ox"/></Combo></Combos></Charms>
<Spells><Spell name="Solar.Rain"/></Spells>"""
PIKE = item("Pike", blade(tags=["Reach"]), plate(1, 2), {"type": "Artifact", "attuneCost": 2})


@quickly
@given(data=st.data(), rules=st.sampled_from(["SecondEdition", ""]))
def test_any_anathema_character(tmp_path, data, rules):
    character = ecg(MAGIC, rules=rules, gear=carried("Pike", "Close", material="Jade") + carried("Knife"))
    assert imports(tmp_path, spoilt_text(data, character), PIKE)
    assert imports(tmp_path, character, spoilt(data, PIKE))


@quickly
@given(data=st.data(), kind=st.sampled_from(["character", "minion", "nemesis"]))
def test_any_foundry_actor(tmp_path, data, kind):
    items = [
        hatchet(qualities=[{"name": "pierce", "rating": 1}], quantity=2),
        owned("skill", "Lore", rank=1, characteristic="cunning"),
        owned("armor", "Coat", soak=1, state="equipped"),
        owned("talent", "Hardy", [effect("system.soak", "1")], rank=1, activation={"type": "passive"}),
    ]
    journal = {"entries": [{"amount": 5, "type": "Award", "data": {}}]}
    assert imports(tmp_path, spoilt(data, actor(*items, type=kind, groupSize=3, experienceJournal=journal)))


@quickly
@given(data=st.data())
def test_any_adversary_list(tmp_path, data):
    hook = {"name": "Hook", "skill": "Melee", "plus-damage": 1, "range": "Engaged", "qualities": ["Pierce 1"]}
    more = {"skills": {"Melee": 1}, "talents": ["Adversary 1", {"name": "Roar"}], "weapons": ["Hook", hook]}
    assert imports(tmp_path, *spoilt(data, [[adversary(**more, gear=["Rope"])], [hook]]))


@quickly
@given(data=st.data(), game=st.sampled_from(["exalted1", "exalted2", "wod", "genesys"]))
def test_any_spreadsheet(tmp_path, data, game):
    text = (
        "Name,Count,Presence,Skills,Weapon,Weapon damage,Armor,Armor soak,Powers,Specialties,Notes,Rules\n"
        'Ann,2,3,"Stealth 2, Medicine 1",knife,3L,coat,1,Glow,Stealth (night) 1,Tall,book\n'
    )
    assert imports(tmp_path, spoilt_text(data, text), game=game)
