"""The table's rules as a page to print or share, in Markdown or as one self-contained HTML file."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import Literal

from rulezero.engine import catalog
from rulezero.engine.points import Point
from rulezero.engine.rules import Option, Rule
from rulezero.engine.ruleset import Ruleset
from rulezero.engine.trace import show, words
from rulezero.files.selection import Selection, pack_of
from rulezero.names import count, listing, title
from rulezero.workshop.listing import changes

Block = tuple[Literal["h1", "h2", "h3", "h4", "p", "li"], str]

_STYLE = """
body { font: 17px/1.5 Georgia, serif; max-width: 42em; margin: 2em auto; padding: 0 1em; color-scheme: light dark }
h1, h2, h3, h4 { font-family: system-ui, sans-serif; line-height: 1.2; break-after: avoid }
h2 { border-bottom: 2px solid; padding-bottom: .2em; margin-top: 2em }
h3 { margin: 1.6em 0 .3em } h4 { margin: .8em 0 0; font-size: .8em; text-transform: uppercase; opacity: .7 }
p, ul { margin: .3em 0; overflow-wrap: anywhere } li { break-inside: avoid }
@media print { body { font-size: 11pt; margin: 0; max-width: none } }
"""


def _blocks(selection: Selection, heading: str) -> Iterator[Block]:
    rules = selection.ruleset()
    yield "h1", heading or "Our house rules"
    yield "p", f"{rules.game.title}, with {count(len(rules.rules), 'house rule')}. All else is by the book."
    if changed := [
        each for each in rules.game.book.options if rules.settings.get(each.id, each.default) != each.default
    ]:
        yield "h2", "The book's options"
        yield from (("li", _option(each, rules)) for each in changed)
    credits = []
    ordered = sorted(
        rules.rules.values(), key=lambda rule: [*map(_pack_id, rules.rules.values())].index(_pack_id(rule))
    )
    for id, group in groupby(ordered, _pack_id):
        yield "h2", title(id.replace("-", " "))
        if (pack := pack_of(id, selection.files)) and pack.notes:
            yield "p", pack.notes
        credits += (
            [f"{title(id.replace('-', ' '))}: after house rules by {pack.credit}."] if pack and pack.credit else []
        )
        for rule in group:
            yield from _rule(rule, rules, shipped=id in catalog.shipped_packs())
    yield "h2", "Credits"
    yield from (("li", credit) for credit in credits)
    yield "li", "The game belongs to its publisher. This page was made with Rulezero."


def _pack_id(rule: Rule) -> str:
    return rule.id.partition("/")[0]


def _rule(rule: Rule, rules: Ruleset, shipped: bool) -> Iterator[Block]:
    yield "h3", title(rule.id.partition("/")[2].replace("-", " "))
    yield "p", f"{rule.summary} {rule.details}".strip()
    points = [each.target for each in rule.amendments if isinstance(each.target, Point) and not each.formula]
    told = [f"It changes {listing(dict.fromkeys(words(each.name) for each in points))}."] * bool(points)
    formulas = [each for each in changes(rule) if not re.fullmatch(r"(replaces|adjusts) \S+", each)]
    told += [f"It {each}." for each in formulas]
    sections = {
        "Changes from the book": told or ["It changes how play goes, as above."],
        "Options, as set": [_option(each, rules) for each in rule.options],
        "Rulezero's rulings, not the author's" if shipped else "Our rulings": list(rule.rulings),
    }
    for heading, items in sections.items():
        if items:
            yield "h4", heading
            yield from (("li", item) for item in items)


def _option(option: Option[int], rules: Ruleset) -> str:
    value = rules.settings.get(option.id, option.default)
    usual = f" (usually {show(option.default)})" * (value != option.default)
    return f"{words(option.name).capitalize()}: {show(value)}{usual}. {option.summary}".strip()


def markdown(selection: Selection, heading: str = "") -> str:
    text, last = "", ""
    for tag, words_ in _blocks(selection, heading):
        mark = "- " if tag == "li" else "" if tag == "p" else "#" * int(tag[1]) + " "
        plain = re.sub(r"([\\`*<\[]|^[#>+-]|(?<!\w)_|_(?!\w))", r"\\\1", words_)
        text += ("\n" if last and not tag == last == "li" else "") + f"{mark}{plain}\n"
        last = tag
    return text


def html(selection: Selection, heading: str = "") -> str:
    blocks, body = list(_blocks(selection, heading)), []
    for listed, group in groupby(blocks, lambda block: block[0] == "li"):
        tags = "\n".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in group)
        body.append(f"<ul>\n{tags}\n</ul>" if listed else tags)
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n'
    head += f"<title>{escape(blocks[0][1])}</title>"
    return f'<!doctype html>\n<html lang="en">\n{head}\n<style>{_STYLE}</style>\n' + "\n".join(body) + "\n</html>\n"
