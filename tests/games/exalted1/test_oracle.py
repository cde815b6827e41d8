"""Plain attacks between random characters under random rules, against odds that Icepool works out from the rules."""

import random

import pytest
from support.exalted1 import house
from support.oracle import assert_odds, successes

# Accuracy, damage and defense in the core book and in Power Combat, then the least Strength and the Ability.
WEAPONS = {
    "fist": ((0, 0, 0), (1, 0, 2), 1, "brawl"),
    "kick": ((-1, 2, -1), (1, 3, -3), 1, "brawl"),
    "chopping sword": ((1, 4, 0), (2, 4, -1), 2, "melee"),
    "great sword": ((2, 6, -1), (2, 6, -1), 3, "melee"),
    "slashing sword": ((1, 2, 1), (1, 4, 0), 1, "melee"),
    "spear": ((1, 3, 0), (1, 3, 0), 2, "melee"),
    "long bow": ((1, 2, None), (1, 2, None), 1, "archery"),
    "javelin": ((1, 3, None), (1, 3, None), 1, "thrown"),
}
ARMOR = {"": (0, 0, 0), "buff jacket": (3, 4, 1), "lamellar": (6, 8, 2), "superheavy plate": (12, 12, 4)}
SHIELDS = {"": (0, 0, 0), "buckler": (1, 0, 0), "tower shield": (1, 2, 2)}
SWITCHES = ("essence_minimum", "essence_damage", "dodge_bonus", "hardness", "skilled_exalts", "power_weapons")
RULES = ("no-dice-minimum", "flat-damage", "abilities", "split-pool", "health-levels", "martial-styles")


def anyone(rng, name):
    kind = rng.choice(["solar", "solar", "heroic-mortal", "mortal", "extra"])
    traits = {each: rng.randint(1, 5) for each in ("strength", "dexterity", "stamina")}
    traits |= {each: rng.choice([0, 0, 1, 3, 5]) for each in ("melee", "archery", "thrown", "brawl", "dodge")}
    traits |= {"athletics": rng.randint(0, 4), "essence": rng.randint(2, 5) if kind == "solar" else 1}
    sheet = {"name": name, "kind": kind, "traits": traits, "weapons": [rng.choice(list(WEAPONS))]}
    if armor := rng.choice(list(ARMOR)):
        sheet["armor"] = {"base": armor, "hardness": rng.choice([0, 0, 7])}
    return sheet | ({"shield": shield} if (shield := rng.choice(["", *SHIELDS])) else {})


class Fighter:
    def __init__(self, sheet, on):
        self.on, self.traits, self.solar = on, dict(sheet["traits"]), sheet["kind"] == "solar"
        self.extra = sheet["kind"] == "extra"
        core, power, least, self.ability = WEAPONS[sheet["weapons"][0]]
        self.accuracy, self.damage, self.defense = power if "power_weapons" in on else core
        self.short = max(0, least - self.traits["strength"])
        self.armor = ARMOR[sheet.get("armor", {}).get("base", "")]
        self.hardness = sheet.get("armor", {}).get("hardness", 0) * ("hardness" in on)
        self.shield = SHIELDS[sheet.get("shield", "")]
        for merged in (("melee", "thrown"), ("athletics", "dodge")) if "abilities" in on else ():
            self.traits |= dict.fromkeys(merged, max(map(self.traits.get, merged)))

    def pool(self, ability, bonus, penalty=0):
        whole = self.traits["dexterity"] + self.traits[ability] + bonus
        penalty += 2 * (not self.traits[ability] and not (self.solar and "skilled_exalts" in self.on))
        floored = self.solar and "essence_minimum" in self.on and "no-dice-minimum" not in self.on
        return max(whole - penalty, min(self.traits["essence"], whole) if floored else 0)

    def roll(self, dice):
        return successes(dice, 1 if self.extra else 2)


def check(found, attacker, target, on, divisor=2, minimum=0):
    a, b = Fighter(attacker, on), Fighter(target, on)
    ranged, bare = a.defense is None, a.ability == "brawl"
    essence = b.traits["essence"] * (b.solar and "dodge_bonus" in on)
    guards = [b.pool("dodge", essence, b.armor[2] + b.shield[2])]
    if b.defense is not None and not ranged and (bare or b.ability != "brawl"):
        guards.append(b.pool(b.ability, b.defense - b.short))
    net = a.roll(a.pool(a.ability, a.accuracy - a.short)) - b.shield[ranged] - b.roll(max(guards))
    soak = b.traits["stamina"] + b.armor[1] if bare else b.traits["stamina"] // 2 * b.solar + b.armor[0]
    strength = min(a.traits["strength"], 4 if a.ability == "archery" else 5)

    def levels(left):
        raw = strength + left + (-(-a.damage // divisor) if "flat-damage" in on else a.damage)
        if raw <= b.hardness:
            return 0
        if "flat-damage" in on:
            return max(minimum, raw - soak)
        dice = max(raw - soak, a.traits["essence"] if "essence_damage" in on else 1)
        return dice // 3 + successes(dice % 3, 1) if b.extra else successes(dice, 1)

    assert_odds(found, net, levels)


@pytest.mark.parametrize("seed", range(1, 9))
def test_a_plain_attack_has_the_odds_that_the_rules_give(load, seed):
    rng = random.Random(seed)
    ann, bo = anyone(rng, "Ann"), anyone(rng, "Bo")
    rules, off = rng.sample(RULES, rng.randint(1, len(RULES))), rng.sample(SWITCHES, rng.choice([0, 0, 2, 6]))
    options = {f"exalted1.{name}": False for name in (["power_combat"] if len(off) == 6 else off)}
    flat = (rng.randint(1, 3), rng.randint(0, 1)) if "flat-damage" in rules else ()
    options |= {f"garrowolf/flat-damage.{k}": n for k, n in zip(("damage_divisor", "minimum"), flat, strict=False)}
    odds = load(ann, bo, rules=house(*rules), options=options).compare_attack("Ann", "Bo")
    check(odds.book, ann, bo, set(SWITCHES) - set(off))
    check(odds.house, ann, bo, set(SWITCHES) - set(off) | set(rules), *flat)
