"""What the campaign keeps on paper: XP, standing answers, and the GM's notes."""

from typing import Annotated, Any

from msgspec import to_builtins

from rulezero import limits
from rulezero.campaign.commands.calendar import everyone
from rulezero.campaign.commands.draft import Draft
from rulezero.campaign.commands.requests import revise
from rulezero.engine.characters.report import trait_group, trait_names
from rulezero.engine.commands.standing_answers import ANY, is_among
from rulezero.engine.rules.common import AboutPurchase, experience_cost
from rulezero.engine.rules.forms import Arg, Form
from rulezero.engine.rules.handles import Character
from rulezero.engine.rules.points import Step
from rulezero.engine.rules.scope import Scope, character
from rulezero.engine.state.requests import Revision
from rulezero.engine.state.sheets import Standing
from rulezero.errors import InputError, Reason, Refusal
from rulezero.names import key, listing, nearest, title
from rulezero.remedies import ByCommand, ByField

XP = "xp"
Who = Annotated[str, character('whom: a name, a side, or "all"')]
Purpose = Annotated[str, Arg("the reason", keyword="for")]


def _for_sale(scope: Scope) -> list[str]:
    traits = trait_names(scope.rules, scope.sheets.values())
    return [*traits, *(f'"{name}"' if " " in name else name for name in scope.rules.library)]


class Award(Form, frozen=True):
    who: Who
    amount: Annotated[int, Arg("how much; less than 0 takes it away", positional=True, low=-limits.VALUE)]
    what: Annotated[str, Arg("XP, or a resource", True, lambda scope: [XP, *scope.rules.resources], "resource")] = XP
    reason: Purpose = ""

    typed_like = "award heroes 4 for the siege"


class Buy(Form, frozen=True):
    who: Annotated[str, character("who buys")]
    what: Annotated[
        str, Arg("a dot of a trait, a power in the library, or anything else", True, word=True, suggest=_for_sale)
    ]
    cost: Annotated[int | None, Arg("the XP, where the rules give no cost or the GM sets another")] = None
    reason: Purpose = ""

    typed_like = "buy Joe melee cost 8 for a season's drill"


class StandingAnswer(Form, frozen=True):
    who: Who
    topic: Annotated[
        str, Arg('the kind of question; or "off"', True, lambda scope: [*scope.rules.topics, ANY, "off"], "topic")
    ]
    answer: Annotated[str, Arg('what to answer; or "default", "ask", or "off"', positional=True, word=True)] = "default"
    against: Annotated[str, Arg("only against this name, side, squad or kind", word=True)] = ""

    typed_like = "answer heroes all default against extras"


class Note(Form, frozen=True):
    text: Annotated[str, Arg("the note", positional=True)] = ""
    off: Annotated[int | None, Arg("the number of a note to strike out", low=1)] = None

    typed_like = "note TEXT, or to strike one out: note off 2"


@Step
def _grant(me: Character[Any], name: str, amount: int) -> None:
    resource = me.run.rules.resources[name]
    resource.add(me, amount)
    me.say(f"{me} now has {resource.left(me)} {name.replace('-', ' ')}.")


def award(draft: Draft, form: Award) -> None:
    """Give XP, or some of a resource."""
    if form.what != XP:
        with everyone(draft) as scene:
            return _grant(scene[form.who], form.what, form.amount)
    entry = {"amount": form.amount, "reason": form.reason or f"chapter {draft.world.date.chapter}"}
    revise(draft, Revision(form.who, ("experience",), entry, append=True))
    sheet = draft.stage.sheet(form.who)
    return draft.play.say(
        f"{sheet} {'loses' if form.amount < 0 else 'gains'} {abs(form.amount)} XP, and has {sheet.experience}."
    )


@Step
def _price(me: Character[Any], trait: str, power: str) -> int:
    rating, group = (me.subject.traits[trait], trait_group(me.run.rules, me.subject, trait)) if trait else (0, "")
    return int(experience_cost(AboutPurchase(me, trait, group, rating, power)))


def buy(draft: Draft, form: Buy) -> None:
    """Spend XP on a dot of a trait, a power, or anything else."""
    rules = draft.stage.rules
    traits = trait_names(rules, [draft.stage.sheet(form.who)])
    trait = key(form.what) if key(form.what) in traits else ""
    power = next((name for name in rules.library if key(name) == key(form.what) and not trait), "")
    if not (trait or power) and (heirs := rules.retired.get(key(form.what))):
        raise InputError(
            f"under these rules, {listing(map(title, heirs))} took the place of {title(key(form.what))}. Buy that."
        )
    if not (trait or power) and (guess := nearest(form.what, [*traits, *rules.library])) and " " not in form.what:
        raise InputError(f'there is no "{form.what}" to buy. Did you mean "{guess}"?')
    with everyone(draft) as scene:
        me = scene[form.who]
        if power in me.subject.powers:
            raise Refusal(f"{me} already has {power}.")
        cost = form.cost if form.cost is not None else _price(me, trait, power) if trait or power else 0
        if form.cost is None and cost <= 0:
            raise InputError(
                Reason("the rules give no cost for that.", ByField("Add it", "cost", f'buy {me} "{form.what}" cost N'))
            )
        bought = f"{title(trait)} {me.subject.traits[trait] + 1}" if trait else power or form.what
        me.spend_experience(cost, f"{bought}: {form.reason}" if form.reason else bought)
        if trait:
            me.revise(("traits", trait), me.subject.traits[trait] + 1)
        elif power:
            me.revise("powers", power, append=True)
        me.say(f"{me} buys {bought} for {cost} XP, and has {me.subject.experience - cost} left.")
        if not (trait or power):
            me.say("That is neither a trait nor a power in the library, so only the ledger has it.")


def answer(draft: Draft, form: StandingAnswer) -> None:
    """Give a standing answer, so that a kind of question is not asked."""
    sheet, new = draft.stage.sheet(form.who), Standing(form.topic, form.answer, form.against)
    kept = [each for each in sheet.answers if (each.topic, key(each.against)) != (new.topic, key(new.against))]
    against = f" against {form.against}" * bool(form.against)
    about = "every question" if form.topic in (ANY, "off") else f"questions on {form.topic}"
    if "off" in (form.topic, key(form.answer)):
        kept, told = [] if form.topic == "off" else kept, f"{sheet} has no standing answer to {about}{against}."
    else:
        kept, told = [new, *kept], f'{sheet} answers "{form.answer}" to {about}{against}.'
    revise(draft, Revision(form.who, ("answers",), to_builtins(kept) or None))
    draft.play.say(told)
    if form.against and not any(is_among(draft.stage.sheet(id), form.against) for id in draft.world.members):
        draft.play.say(f'So far, nobody\'s name, side, squad or kind is "{form.against}".')


def note(draft: Draft, form: Note) -> None:
    """Keep a note, which is shown whenever the campaign is opened."""
    if form.off is not None:
        if str(form.off) not in draft.world.notes:
            raise Refusal(Reason(f"There is no note {form.off}.", ByCommand("To list them", "notes")))
        draft.edit(notes={number: each for number, each in draft.world.notes.items() if number != str(form.off)})
        return draft.play.say(f"Note {form.off} is struck out.")
    if not form.text:
        raise InputError("the note is empty. Write it first.")
    draft.remark("notes", form.text)
    return draft.play.say(f"Noted: {form.text}")


COMMANDS = (award, buy, answer, note)
