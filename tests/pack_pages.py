"""The list of rules on each shipped pack's page, made from the pack's declarations."""

import json

from rulezero.engine.rules import catalog

BEGIN = "<!-- From here to the end mark is written by `python tests/test_docs.py`. -->"
END = "<!-- End of what is written. -->"


def page(text, pack_id):
    """A pack's page, with what is between its two marks written afresh."""
    before, rest = text.split(BEGIN)
    _, after = rest.split(END)
    rules = catalog.pack(pack_id).rules.values()
    lines = ["| Rule | Does |", "|---|---|", *map(_rule_row, rules)]
    options = [_option_row(option) for rule in rules for option in rule.options]
    if options:
        lines += ["", "| Option | Default | Sets |", "|---|---|---|", *options]
    return "\n".join([before + BEGIN, "", *lines, "", END + after])


def _name(id):
    """Without the pack's own name."""
    return f"`{id.partition('/')[2]}`"


def _rule_row(rule):
    told = [rule.summary]
    if rule.needs:
        told.append(f"Needs {', '.join(map(_name, rule.needs))}.")
    if rule.opt_in:
        told.append("Opt-in: it is on only when it is named.")
    return f"| {_name(rule.id)} | {' '.join(told)} |"


def _option_row(option):
    told = [option.summary]
    if option.choices:
        told.append(f"One of {', '.join(map(_value, option.choices))}.")
    return f"| `{option.id}` | {_value(option.default)} | {' '.join(told)} |"


def _value(value):
    """As it is written in TOML."""
    return f"`{json.dumps(value)}`"
