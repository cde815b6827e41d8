"""A page's words for what the terminal abbreviates, or tells the reader to type."""

import re

_HEADINGS = {
    "At": ("Place", "Where they stand on the line: in yards, or in Genesys in range bands"),
    "Pen": ("Penalty", "The dice that wounds take away"),
    "Init": ("Init", "Initiative"),
    "Def": ("Defense", "Against the next attack. Of two figures, melee comes before ranged"),
    "WP": ("WP", "The Willpower that is left"),
    "Motes": ("Motes", "Personal + peripheral, as they are left"),
}

_ADVICE = [
    (re.compile(pattern), instead)
    for pattern, instead in (
        (r"`fight` begins a new fight\.|To begin another, give `fight`\.", "The Characters page begins a new fight."),
        (r"For one of your own, write a table: .*", "For any other, press “Add one of your own”."),
        (r"Add it to the library as \[\[powers\]\].*", "Add it to the library first, or write it on this sheet."),
        (r"`rulezero campaign list FILE` shows its backups, to restore one\.", "The home page offers its backups."),
        (r"`(rulezero|help|log|status|notes|actions|why)\b[^`]*` (lists|shows|gives|says)\b[^.]*\.", ""),
        (r"\(--without (\S+), or in play: rules off \S+\)", r"(\1)"),
        (r"use --without ", "switch off "),
        (r"Enter takes the default, and [^.]*\.", "Answer the question, or press “Take every default”."),
        (r"(Name [a-z ]+): [a-z -]+ NAME\.", r"\1."),
        (r"Add it: buy .* cost N\.", "Fill in the cost."),
        (r"Add it to the roll: attack NAME .*", "Choose it under that roll's “More options”."),
        (r"; (several words go|a list goes) in quotes|,? in quotes|, which takes the rest of the line", ""),
        (r"Add totals = \{[^}]*\}\.", "Fill them in under Totals, in the editor."),
        (r"Type first: use ", "First take the action “Use”, with "),
        (r"\(attack NAME also NAME\)", "(under “Also”)"),
        (r"`end (scene|chapter|story)`", r"“End the \1” on the Records page"),
    )
]


def heading(short: str) -> tuple[str, str]:
    """A card's number's name in full, and what it means where that is not plain."""
    return _HEADINGS.get(short, (short, ""))


def for_a_page(text: str) -> str:
    """An error, a refusal or a field's help. A command or a keyword that it names is a button or a field here."""
    for pattern, instead in _ADVICE:
        text = pattern.sub(instead, text)
    return re.sub(r"`([a-z][^`]*)`", lambda found: f"“{found[1][0].upper()}{found[1][1:]}”", text).strip()
