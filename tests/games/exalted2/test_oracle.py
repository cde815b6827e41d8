"""Plain attacks between random characters and units, against odds that Icepool works out from the rules."""

import random

import pytest
from support.files import write_fight
from support.oracle import assert_odds, successes

import rulezero

# Accuracy, damage, Overwhelming, defense and the Ability.
WEAPONS = {
    "punch": (1, 0, 0, 2, "martial_arts"),
    "short sword": (2, 3, 0, 1, "melee"),
    "chopping sword": (1, 5, 2, -1, "melee"),
    "grand daiklave": (2, 12, 4, 0, "melee"),
    "long bow": (1, 2, 0, None, "archery"),
}
# Lethal and bashing soak, hardness and the mobility penalty.
ARMOR = {"": (0, 0, 0, 0), "lamellar": (6, 8, 0, 2), "artifact articulated plate": (12, 14, 8, 2)}
SHIELDS = {"": (0, 0, 0), "buckler": (1, 0, 0), "tower shield": (1, 2, 2)}
MAGNITUDES = {10: 1, 11: 2, 150: 3, 300: 4, 700: 6}
FORMATIONS = ("unordered", "relaxed", "skirmish", "close")


def anyone(rng, name, kinds=("solar", "solar", "heroic-mortal", "mortal", "extra"), weapons=tuple(WEAPONS)):
    kind = rng.choice(kinds)
    traits = {each: rng.randint(1, 5) for each in ("strength", "dexterity", "stamina", "charisma")}
    traits |= {each: rng.choice([0, 1, 3, 5]) for each in ("melee", "archery", "martial_arts", "dodge", "war")}
    traits["essence"] = rng.randint(2, 6) if kind == "solar" else 1
    gear = {"armor": rng.choice(list(ARMOR)), "shield": rng.choice(["", *SHIELDS])}
    sheet = {"name": name, "kind": kind, "traits": traits, "weapons": [rng.choice(weapons)]}
    return sheet | {slot: item for slot, item in gear.items() if item}


def with_troops(rng, sheet):
    members = anyone(rng, "troops", ["mortal"], ["short sword", "chopping sword"]) | {"shield": "buckler"}
    unit = {"members": [members | {"count": rng.choice(list(MAGNITUDES))}], "drill": 2, "might": rng.randint(0, 2)}
    return sheet | {"unit": unit | {"fearless": True, "formation": rng.choice(FORMATIONS)}}


class Fighter:
    def __init__(self, sheet):
        vars(self).update(sheet["traits"])
        self.kind, self.solar, self.weapon = sheet["kind"], sheet["kind"] == "solar", sheet["weapons"][0]
        self.accuracy, self.damage, self.overwhelming, self.defense, ability = WEAPONS[self.weapon]
        self.skill = sheet["traits"][ability]
        self.armor, self.shield = ARMOR[sheet.get("armor", "")], SHIELDS[sheet.get("shield", "")]
        unit = sheet.get("unit", {})
        self.troops = Fighter(unit["members"][0]) if unit else None
        self.magnitude = MAGNITUDES[unit["members"][0]["count"]] if unit else 0
        self.formation, self.might = unit.get("formation"), unit.get("might", 0)
        self.pool = self.dexterity + self.skill + self.accuracy

    def half(self, pool):
        return max(0, (pool + self.solar) // 2)

    def rating(self):
        return self.troops.pool // 2 * (2 if self.formation == "close" else 1)


def offense(a, b, house):
    """The dice, the automatic successes, the damage before successes, the minimum, and whose weapon it is."""
    lead = a.charisma + a.war
    if a.troops and house:
        added = lead // 2 * (2 if a.formation == "close" else 1)
        return a.troops.pool, added, a.troops.strength + a.troops.damage - (-lead // 3), a.magnitude, a.troops
    pool = a.pool - 2 * (not a.skill and not a.solar)
    base = min(a.strength, 4 if a.weapon == "long bow" else 5) + a.damage
    if a.troops:
        added = min(a.rating(), a.war * (2 if a.formation == "close" else 1))
        return (
            pool - max(0, a.skill - a.war),
            added,
            base - (-(a.troops.strength + a.troops.damage) // 3),
            a.magnitude,
            a,
        )
    if not house:
        return pool, 0, base, max(a.essence, a.overwhelming), a
    least = max(1, a.essence - b.essence * (b.kind in ("solar", "heroic-mortal")))
    if a.overwhelming:
        least = least + 2 if least > a.overwhelming else a.overwhelming
    return pool, 0, base, least, a


def defense(b, weapon, house):
    """The DV, the soak and the hardness."""
    ranged, bashing, massed = weapon == "long bow", weapon == "punch", b.troops and house
    body = b.troops if massed else b
    doubled = b.formation == "skirmish" or b.formation == ("relaxed" if ranged else "close")
    cover = body.shield[ranged] * (2 if doubled else 1)
    natural = body.stamina if bashing else body.stamina // 2 * body.solar
    soak = natural + body.armor[bashing] // (2 if weapon == "grand daiklave" else 1)
    if massed:
        return b.troops.pool // 2 - (-(b.charisma + b.war) // 4) + cover, soak + b.essence * b.solar, 0
    dodge = b.half(b.dexterity + b.dodge + b.essence * b.solar) - b.armor[3] - b.shield[2]
    parries = b.defense is not None and (b.weapon != "punch" or bashing)
    parry = b.half(b.dexterity + b.skill + b.defense) + (b.rating() // 2 if b.troops else 0) if parries else 0
    return max(dodge, parry) + cover, soak - (-b.troops.armor[0] // 3 if b.troops else 0), b.armor[2]


def check(found, attacker, target, house):
    a, b = Fighter(attacker), Fighter(target)
    dice, added, base, least, arm = offense(a, b, house)
    dv, soak, hardness = defense(b, arm.weapon, house)
    if a.troops or b.troops:
        own, theirs = (each.magnitude or each.essence // 3 * house for each in (a, b))
        if b.formation == ("close" if arm.weapon == "long bow" else "skirmish"):
            own *= 3 if a.formation == "close" else 2
        added += a.might + max(-3, min(3, own - theirs))
    rolled = successes(dice, 1 if a.kind == "extra" else 2)
    net = rolled.map(lambda n: n + added - dv)

    def levels(left):
        raw = base + left
        return successes(max(raw - soak, min(raw, least)), 1) if raw > hardness else 0

    assert_odds(found, net, levels)


@pytest.mark.parametrize("seed", range(4))
def test_a_plain_attack_has_the_odds_that_the_rules_give(tmp_path, seed):
    rng = random.Random(seed)
    ann, bo = anyone(rng, "Ann"), anyone(rng, "Bo")
    if seed % 2:
        ann = with_troops(rng, anyone(rng, "Ann", ["solar", "heroic-mortal"], ["short sword", "chopping sword"]))
    if seed % 4 > 1:
        bo = with_troops(rng, bo)
    odds = rulezero.load(write_fight(tmp_path, [ann, bo], ["ambisinister"])).compare_attack("Ann", "Bo")
    check(odds.book, ann, bo, False)
    check(odds.house, ann, bo, True)
