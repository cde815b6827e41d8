"""The table's rules as a page to print or share, in Markdown or as one self-contained HTML file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from itertools import groupby
from typing import Any, Literal

from rulezero.engine.formulas.compiler import TEXT
from rulezero.engine.formulas.inputs import Inputs, formula_type
from rulezero.engine.rules import catalog
from rulezero.engine.rules.points import Point
from rulezero.engine.rules.rulebook import Option, Rule
from rulezero.engine.rules.ruleset import Ruleset
from rulezero.engine.state.trace import show, words
from rulezero.errors import InputError
from rulezero.files.selection import Selection, pack_of
from rulezero.names import count, listing, title
from rulezero.workshop.answers import book_code
from rulezero.workshop.listing import additions, terms_of

Block = tuple[Literal["h1", "h2", "h3", "h4", "p", "li"], str]

_SPECIAL = re.compile(r"([\\`*<\[]|^[#>+-]|(?<!\w)_|_(?!\w))")
_STYLE = """
body { font: 17px/1.5 Georgia, serif; max-width: 42em; margin: 2em auto; padding: 0 1em }
:root { color-scheme: light dark } code { font-size: .85em; background: #8882; padding: 0 .25em; border-radius: 3px }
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
    whole_sets = [pack for pack in rules.packs if not pack.rules and pack.includes]
    yield from (("p", pack.notes) for pack in whole_sets if pack.notes)
    if changed := [
        each for each in rules.game.book.options if rules.settings.get(each.id, each.default) != each.default
    ]:
        yield "h2", "The book's options"
        yield from (("li", _option(each, rules)) for each in changed)
    credits = [f"Put together by {pack.credit}." for pack in whole_sets if pack.credit]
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
    told = list(dict.fromkeys(_changes(rule, rules)))
    told += [f"It {each}." for each in additions(rule)]
    sections = {
        "Changes from the book": told,
        "Options, as set": [_option(each, rules) for each in rule.options],
        "Rulezero's rulings, not the author's" if shipped else "Our rulings": list(rule.rulings),
    }
    for heading, items in sections.items():
        if items:
            yield "h4", heading
            yield from (("li", item) for item in items)


def _changes(rule: Rule, rules: Ruleset) -> Iterator[str]:
    """A formula is set beside the book's. What a rule in Python does to a point, only its summary can say."""
    changes = [(each, each.target) for each in rule.amendments if isinstance(each.target, Point)]
    coded = dict.fromkeys(point for each, point in changes if not each.formula and not point.quiet)
    if coded:
        yield f"It changes {listing(words(point.name) for point in coded)}."
    for point in coded:
        if book := _book_formula(point, rules):
            yield f"By the book, {words(point.name)} is `{book}`."
    for change, point in (pair for pair in changes if pair[0].formula):
        name, book = words(point.name), _book_formula(point, rules)
        lead, plain = " that `value` becomes" if "value" in change.formula else " it is", change
        if added := re.fullmatch(r"value ([-+]) (?:([\w.]+)|\(([^()]*)\))", change.formula):
            lead, plain = " it gains" if added[1] == "+" else " it loses", replace(change, formula=added[2] or added[3])
        ours = terms_of(plain, lead)
        named = f"{name[0].upper()}{name[1:]} ({_aside(point.summary)})."
        yield named + f" By the book it is `{book}`." * bool(book) + f" Here{ours}."


def _book_formula(point: Point[Any, Any], rules: Ruleset) -> str:
    """The book's answer, if it is a formula, or short and plain enough to pass for one."""
    book = book_code(point.book)
    try:
        Inputs(rules, point.context).compile(book, formula_type(point.returns) or TEXT)
    except InputError:
        return book if re.fullmatch(r"[a-z0-9_.'(), +*/<>=-]{1,90}", book) and " for " not in book else ""
    return book


def _aside(summary: str) -> str:
    first = summary.partition(". ")[0].rstrip(".")
    return first[:1].lower() + first[1:] if re.match(r"(The|What|Whether|How|An?|Which|All) ", first) else first


def _option(option: Option[int], rules: Ruleset) -> str:
    value = rules.settings.get(option.id, option.default)
    usual = f" (usually {show(option.default)})" * (value != option.default)
    return f"{words(option.name).capitalize()}: {show(value)}{usual}. {option.summary}".strip()


def _marked(text: str, prose: Callable[[str], str], code: Callable[[str], str]) -> str:
    """What is between backticks is code."""
    return "".join((code if n % 2 else prose)(part) for n, part in enumerate(re.split(r"`([^`]+)`", text)))


def markdown(selection: Selection, heading: str = "") -> str:
    text, last = "", ""
    for tag, words_ in _blocks(selection, heading):
        mark = "- " if tag == "li" else "" if tag == "p" else "#" * int(tag[1]) + " "
        plain = _marked(words_, lambda part: _SPECIAL.sub(r"\\\1", part), "`{}`".format)
        text += ("\n" if last and not tag == last == "li" else "") + f"{mark}{plain}\n"
        last = tag
    return text


def _code(text: str) -> str:
    return f"<code>{escape(text)}</code>"


def html(selection: Selection, heading: str = "") -> str:
    blocks, body = list(_blocks(selection, heading)), []
    for listed, group in groupby(blocks, lambda block: block[0] == "li"):
        tags = "\n".join(f"<{tag}>{_marked(text, escape, _code)}</{tag}>" for tag, text in group)
        body.append(f"<ul>\n{tags}\n</ul>" if listed else tags)
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n'
    head += f"<title>{escape(blocks[0][1])}</title>"
    return f'<!doctype html>\n<html lang="en">\n{head}\n<style>{_STYLE}</style>\n' + "\n".join(body) + "\n</html>\n"
