"""ambisinister/materials"""

from rulezero.authoring import Sum
from rulezero.games import exalted2 as ex
from rulezero.packs.ambisinister import pack

rule = pack.rule(
    "materials",
    "New bonuses for orichalcum melee weapons, and for orichalcum, moonsilver, jade and soulsteel armor.",
    """Each takes the place of the book's whole bonus. An orichalcum melee weapon has +1 accuracy, damage, defense and
    Rate. Orichalcum armor has +3 soak and +1 hardness. Moonsilver armor has no mobility penalty, and fits any shape
    that its wearer takes. Jade armor has no fatigue and commits 1 mote fewer, or 2 fewer if its color matches the
    wearer's aspect. Soulsteel armor has +1 hardness, and takes 2 from raw damage, down to the attack's minimum.""",
    rulings=[
        "Bonuses to soak and hardness count against bashing and lethal damage alike.",
        "A commitment does not go below 0.",
        "Soulsteel lowers raw damage before it meets hardness.",
    ],
)


def _row(about: ex.AboutItem) -> ex.Bonus | None:
    match about.item:
        case ex.Weapon(material="orichalcum", ranged=False):
            return ex.Bonus(accuracy=1, damage=1, defense=1, rate=1)
        case ex.Armor(material="orichalcum"):
            return ex.Bonus(soak=3, hardness=1)
        case ex.Armor(material="moonsilver"):
            return ex.Bonus(no_mobility_penalty=True)
        case ex.Armor(material="jade", color=color):
            return ex.Bonus(no_fatigue=True, commitment=-2 if ex.JADE_COLORS.get(color) == about.subject.caste else -1)
        case ex.Armor(material="soulsteel"):
            return ex.Bonus(hardness=1)
    return None


@rule.replaces(ex.material_bonus)
def bonus(about: ex.AboutMaterial) -> int:
    """Orichalcum melee weapons, and orichalcum, moonsilver, jade and soulsteel armor, have new bonuses."""
    row = _row(about)
    return row.of(about.quality) if row else ex.material_bonus.book(about)


@rule.adjusts(ex.material_note)
def reminders(about: ex.AboutItem, note: str) -> str:
    """A sheet notes that moonsilver armor fits any shape, and that soulsteel armor takes 2 from raw damage."""
    notes = {"moonsilver": "protects in any shape, and still counts as armor", "soulsteel": "-2 raw damage"}
    return notes.get(about.item.material, note) if isinstance(about.item, ex.Armor) else note


@rule.adjusts(ex.raw_damage_taken)
def soulsteel_dulls_blows(about: ex.AboutBlow, raw: Sum) -> Sum:
    """Soulsteel armor takes 2 from raw damage, down to the attack's minimum."""
    if about.armor.material != "soulsteel" or not ex.in_harmony(about, about.armor):
        return raw
    return raw.plus("soulsteel", -max(0, min(2, raw - about.blow.minimum)), "material")
