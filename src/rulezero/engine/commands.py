"""The command language: words in, forms out, and back again. Completion is the same parse, stopped at the cursor."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from msgspec.structs import replace

from rulezero import limits
from rulezero.engine.forms import F, Field, Form, Order, Scope, build, fields, filled, sample
from rulezero.engine.reading import whole_number
from rulezero.errors import InputError
from rulezero.names import key, listing, nearest, unknown

_TOKEN = re.compile(r'["\u201c]([^"\u201d]*)(["\u201d]?)|(,)|([^\s,"\u201c=]+)')
_REPEAT = re.compile(r"x([0-9]{1,7})", re.IGNORECASE)
_LONGEST_NAME = 8
_MOST_ORDERS = 100
_PREPOSITIONS = ("from", "toward", "towards", "with")


class Token(NamedTuple):
    text: str
    quoted: bool = False

    @property
    def word(self) -> str:
        """The token as a keyword. Text in quotes is never one."""
        return "" if self.quoted else "," if self.text == "," else key(self.text)


class Words:
    """A line being read. `offered` collects what could have come next, once the line has run out."""

    def __init__(self, line: str, exactly: bool = False) -> None:
        if len(line) > limits.COMMAND_LENGTH:
            raise InputError(f"this line is past the limit of {limits.COMMAND_LENGTH:,} characters. Shorten it.")
        self.tokens: list[Token] = []
        for match in _TOKEN.finditer(line):
            if match[1] is not None and not match[2]:
                raise InputError(f'the quote before {match[1][:30]} is never closed. Add a " after it.')
            self.tokens.append(Token(match[1], True) if match[1] is not None else Token(match[0]))
        self._exactly = exactly
        self.at = 0
        self.depth = 0
        self.offered: list[str] = []

    def peek(self) -> Token | None:
        return self.tokens[self.at] if self.at < len(self.tokens) else None

    def take(self, what: str, offer: Iterable[str] = ()) -> Token:
        if (token := self.peek()) is None:
            self.offered += offer
            raise InputError(f"the line ends too soon. Add {what}.")
        self.at += 1
        return token

    def match(self, options: Mapping[str, str], keywords: Collection[str] = (), exactly: bool = False) -> list[str]:
        """The options that the next words spell, whole or by the start of any word. Reads them if just one fits."""
        names = {value: key(name) for value, name in options.items()}
        for length in range(min(_LONGEST_NAME, len(self.tokens) - self.at), 0, -1):
            span = self.tokens[self.at : self.at + length]
            typed = key(" ".join(token.text for token in span))
            if not all(key(token.text) for token in span):
                continue
            found = [value for value, name in names.items() if typed == name]
            found = found or [value for value in names if typed == key(value)]
            if not found and not (exactly or self._exactly) and not any(token.word in keywords for token in span[1:]):
                found = [value for value, name in names.items() if name.startswith(typed)]
                found = found or [value for value, name in names.items() if f"_{typed}" in name]
            if found:
                self.at += length if len(found) == 1 else 0
                return found
        return []

    def choose(self, noun: str, options: Mapping[str, str], keywords: Collection[str] = (), hint: str = "") -> str:
        found = self.match(options, keywords)
        if len(found) == 1:
            return found[0]
        some = f" ({', '.join(list(options.values())[:8])})" if options else ""
        token = self.take(f"the {noun}{some}", options.values())
        if found:
            raise InputError(f'"{token.text}" could be {listing([options[each] for each in found], "or")}. Type more.')
        raise InputError(unknown(noun, token.text, options.values(), hint))


def read_form(
    form: type[F], words: Words, scope: Scope, extras: Sequence[type[Form]] = (), stops: Collection[str] = ()
) -> F:
    """Read a form's fields, up to the end of the line or one of the enclosing form's `stops`."""
    shown = open_fields(scope, form, *extras)
    keywords = {key(field.keyword): field for field in shown if not field.arg.positional}
    ends = {*keywords, *stops}
    values: dict[str, Any] = {}
    while True:
        due = next((field for field in shown if field.arg.positional and field.name not in values), None)
        token = words.peek()
        if token is None:
            words.offered += _offers(due, scope) if due else []
            if not (due and due.required):
                words.offered += [field.keyword for field in keywords.values() if field.name not in values]
            break
        if due and due.required and (token.word not in ends or _names(due, token, scope)):
            values[due.name] = _read_field(due, words, scope, ends)
        elif field := keywords.get(token.word):
            words.at += 1
            if field.name in values and not field.many:
                raise InputError(f'"{field.keyword}" is given twice. Keep one.')
            value = _read_field(field, words, scope, ends)
            values[field.name] = values.get(field.name, ()) + value if field.many else value
        elif token.word in stops or (stops and _REPEAT.fullmatch(token.word)):
            break
        elif token.word == ",":
            words.at += 1
        elif due and not _meant_as_keyword(due, words, scope, keywords):
            values[due.name] = _read_field(due, words, scope, ends)
        else:
            hint = "" if keywords else "Nothing more is needed: leave it out."
            problem = unknown("option", token.text, [field.keyword for field in keywords.values()], hint)
            texts = [field for field in shown if field.arg.word and field.name in values]
            raise InputError(problem + " Text of several words goes in quotes." * bool(texts))
    for field in shown:
        if field.required and field.name not in values:
            some = f" Choose from: {', '.join(_offers(field, scope)[:12])}." if _offers(field, scope) else ""
            raise InputError(f"{sample(field)} is missing: {field.arg.help}.{some}")
    result = build(form, values)
    given = tuple(built for extra in extras if filled(built := build(extra, values)))
    return replace(result, extras=given) if given else result


def open_fields(scope: Scope, *forms: type[Form]) -> list[Field]:
    """The fields that the question in hand has not left out."""
    return [field for field in fields(*forms) if dict(scope.narrowed).get(field.name) != ()]


def read_order(words: Words, scope: Scope, stops: Collection[str] = ()) -> Order:
    """Read an action's name and its arguments."""
    words.depth += 1
    if words.depth > limits.NESTING:
        raise InputError(f"actions are nested past the limit of {limits.NESTING}. Use fewer.")
    actions = {name: name for name, action in scope.rules.actions.items() if not action.gm}
    action = scope.rules.actions[words.choose("action", actions, hint="`help` lists them.")]
    order: Order = read_form(action.form, words, scope, scope.rules.extras(action), stops)
    words.depth -= 1
    return scope.rules.order_for(action, order)


def _read_field(field: Field, words: Words, scope: Scope, ends: Collection[str]) -> Any:
    if field.kind == "order":
        return _read_orders(words, scope, ends) if field.many else read_order(words, scope, ends)
    if field.kind == "choice":
        options = field.options(scope)
        _skip_preposition(field, words, scope)
        _refuse_absent(field, words, scope)
        chosen = [words.choose(field.arg.noun or field.keyword, options, ends, field.arg.advice)]
        while field.many and (token := words.peek()) and token.word not in ends:
            if token.word in (",", "and"):
                words.at += 1
            elif _REPEAT.fullmatch(token.word):
                break
            else:
                chosen.append(words.choose(field.arg.noun or field.keyword, options, ends))
        words.offered += options.values() if field.many and not words.peek() else ()
        return tuple(chosen if field.arg.repeats else dict.fromkeys(chosen)) if field.many else chosen[0]
    if field.kind == "flag":
        return True
    token = words.take(f"{sample(field)}: {field.arg.help}", _offers(field, scope))
    if field.kind == "number":
        number = whole_number(token.text)
        if number is None or not field.arg.low <= number <= field.arg.high:
            bounds = f"from {field.arg.low:,} to {field.arg.high:,}"
            raise InputError(
                f'{field.keyword} takes a whole number {bounds}, not "{token.text}". {field.arg.advice}'.strip()
            )
        return number
    if token.quoted or field.arg.word:
        text = token.text
        while (more := words.peek()) and not more.quoted and "+" in (text[-1:], more.text[0]):  # As in "wits + lore".
            text += words.take("").text
        return text
    rest, words.at = words.tokens[words.at :], len(words.tokens)
    return " ".join(each.text for each in (token, *rest)).replace(" ,", ",")


def _meant_as_keyword(due: Field, words: Words, scope: Scope, keywords: Collection[str]) -> bool:
    """Whether a word that is none of an optional field's choices is nearly a keyword, or has a number after it."""
    token, *rest = words.tokens[words.at : words.at + 2]
    if due.kind != "choice" or token.quoted or not keywords:
        return False
    options = due.options(scope)
    if copy(words).match(options, keywords) or nearest(token.text, options.values()) or token.word in _PREPOSITIONS:
        return False
    numbered = due.arg.noun != "character" and any(whole_number(each.text) is not None for each in rest)
    return numbered or nearest(token.text, keywords) is not None


def _skip_preposition(field: Field, words: Words, scope: Scope) -> None:
    """As in "attack Bob with knife", "move toward Bob" and "move away from Bob"."""
    token, after_away = words.peek(), words.at and words.tokens[words.at - 1].word == "away"
    idle = ("from",) if after_away else ("toward", "towards") if field.arg.noun == "character" else ("with",)
    if token and token.word in idle and not _names(field, token, scope):
        words.at += 1


def _refuse_absent(field: Field, words: Words, scope: Scope) -> None:
    token = words.peek()
    if (
        token
        and field.arg.noun == "character"
        and token.word in map(key, scope.absent)
        and not _names(field, token, scope)
    ):
        raise InputError(f"{token.text} is not in the fight. To bring them in: join {token.text}.")


def _read_orders(words: Words, scope: Scope, ends: Collection[str]) -> tuple[Order, ...]:
    """Orders with commas between them; "x3" after one repeats it."""
    orders: list[Order] = []
    while True:
        order, times = read_order(words, scope, {*ends, ",", "then"}), 1
        if (token := words.peek()) and (repeat := _REPEAT.fullmatch(token.word)):
            words.at += 1
            times = int(repeat[1])
        if not 0 < times <= _MOST_ORDERS - len(orders):
            raise InputError(f"a list of actions holds from 1 to {_MOST_ORDERS} of them.")
        orders += [order] * times
        start = words.at
        while (token := words.peek()) and token.word in (",", "then"):
            words.at += 1
        if words.at == start:
            return tuple(orders)


def _names(field: Field, token: Token, scope: Scope) -> bool:
    """Whether a token that is a keyword also starts one of the field's options, as with a character called First."""
    return any(key(name).split("_")[0] == token.word for name in _offers(field, scope))


def _offers(field: Field, scope: Scope) -> list[str]:
    if field.kind == "order":
        return [name for name, action in scope.rules.actions.items() if not action.gm]
    return (
        list(field.options(scope).values())
        if field.kind == "choice"
        else list(field.arg.suggest(scope))
        if field.arg.suggest
        else []
    )


def complete_form(form: type[Form], line: str, scope: Scope) -> list[str]:
    """What could follow the finished words of an answer."""
    with suppress(InputError):
        words = Words(line)
        with suppress(InputError):
            read_form(form, words, scope)
        return words.offered
    return []


def spell(order: Order, scope: Scope) -> str:
    """An order as it would be typed."""
    return f"{scope.rules.action_for(order).name} {spell_fields(order, scope)}".rstrip()


def spell_fields(form: Form, scope: Scope) -> str:
    """A form as it would be typed in answer to a question, or after an action's name."""
    words: list[str] = []
    for field, value in filled(form):
        words += [] if field.arg.positional else [field.keyword]
        items = value if field.many else [value]
        if field.kind == "order":
            words.append(", ".join(spell(item, scope) for item in items))
        elif field.kind == "choice":
            words += [_quoted(field.options(scope).get(item, item)) for item in items]
        elif field.kind != "flag":
            words.append(f'"{value}"' if field.kind == "text" else str(value))
    return " ".join(words)


def _quoted(name: str) -> str:
    plain = re.fullmatch(r'[^\s,"=]+', name)
    return name if plain else '"' + name.replace('"', " ") + '"'
