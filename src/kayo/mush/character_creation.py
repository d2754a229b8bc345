"""Making a character on the MUSH, and getting the GM's approval."""

import re
from dataclasses import replace

from kayo.errors import IllegalError, UnreadableError
from kayo.mush.admin import seat_at
from kayo.mush.rendering import spoken
from kayo.mush.room import Visitor
from kayo.mush.verbs import MushVerbs, Rank, both_sides
from kayo.server.accounts import RESERVED, Account
from kayo.server.drafts import Draft, budget_of, set_budget
from kayo.table.views.visibility import ANY_PLAYER
from kayo.text.documents import Document, Grid, message, spaced
from kayo.text.spelling import exact, fold
from kayo.text.words import Words, character_name, read_value, whole

VERBS = MushVerbs()

_NAME = re.compile(r"[^\W\d_][\w '.-]{0,31}")
_STEPS = whole(1, 1000)


def _draft_of(visitor: Visitor, account: Account) -> Draft:
    if not account.draft:
        whose = "You have" if account.name == visitor.name else f"{account.name} has"
        raise IllegalError(f"{whose} no character in the making; `+make NAME` begins one.")
    return Draft.resumed(visitor.room.live_table, account.draft)


def _mine(visitor: Visitor) -> Draft:
    return _draft_of(visitor, visitor.account)


def _keep(visitor: Visitor, before: Draft, after: Draft, what: str = "") -> None:
    """Save a change, unless it breaks a rule. An illegal draft may still be made cheaper."""
    cheaper = (after.spent() or 0) <= (before.spent() or 0)
    faults = after.breaches()
    if faults and not (cheaper and len(faults) <= len(before.breaches())):
        raise IllegalError(" ".join(faults))
    withdrawn = " `+submit` it again when it is ready." if visitor.account.submitted else ""
    visitor.room.accounts.change(visitor.name, draft=after.record(), submitted=False)
    rows = [
        (new.title, f"{old.value} to {new.value}", "" if new.cost is None else f"costs {new.cost}")
        for old, new in zip(before.traits(), after.traits(), strict=True)
        if (old.value, old.cost) != (new.value, new.cost)
    ]
    changes = Grid(rows, indent=2) if rows else message(what or "Nothing changes.")
    visitor.send(Document(changes, message(f"{after.name}: {after.totals()}.{withdrawn}")))


def _sheet(draft: Draft) -> Document:
    verdict = map(
        message, [f"{draft.name}: {draft.totals()}.", *draft.remarks(), *draft.breaches()]
    )
    return spaced(*(section.grid() for section in draft.card()), Document(*verdict))


@VERBS.add("+make NAME", "begin a character, or rename the one that you are making")
def make(visitor: Visitor, text: str) -> None:
    live_table, name = visitor.room.live_table, " ".join(text.split())
    if not _NAME.fullmatch(name.replace('"', "")):
        raise UnreadableError("That needs a name of up to 32 letters, as in `+make Iron Wren`.")
    name = character_name(name)
    others = [it.name for it in visitor.room.accounts.all() if it.name != visitor.name]
    seen = live_table.viewer(ANY_PLAYER).roster(live_table.campaign)
    if seen.spells(name) or exact(name, others) or RESERVED.fullmatch(fold(name)):
        raise IllegalError(f"The name {name} is taken; choose another.")
    try:
        draft = replace(_mine(visitor), name=name)
    except IllegalError:
        draft = Draft.begun(live_table, name)
    visitor.room.accounts.change(visitor.name, draft=draft.record(), submitted=False)
    first = draft.traits()[0].key
    hint = message(
        f"`+raise {first} 2` and `+lower {first}` change it, `+add` gives it "
        "attacks and skills, `+draft` shows it, and `+submit` sends it to the GM."
    )
    visitor.send(Document(_sheet(draft), hint))


def _step(visitor: Visitor, text: str, way: int) -> None:
    before, words = _mine(visitor), Words.of_line(text)
    after = before
    if not text:
        raise UnreadableError(f"Say which, as in `+raise {before.traits()[0].key} 2`.")
    for key, value in words.options.items():
        after = after.with_value(key, str(value))
    while words.loose:
        key = words.loose.pop(0)
        counted = words.loose and not (words.loose[0][0].isalpha() and after.has(words.loose[0]))
        steps = read_value("The number of steps", words.loose.pop(0), _STEPS) if counted else 1
        after = after.raised(key, way * steps)
    _keep(visitor, before, after)


@VERBS.add("+raise WHAT [N]", "raise a characteristic by 1 or N; WHAT=VALUE sets it")
def raise_(visitor: Visitor, text: str) -> None:
    _step(visitor, text, 1)


@VERBS.add("+lower WHAT [N]", "lower one, and get its points back")
def lower(visitor: Visitor, text: str) -> None:
    _step(visitor, text, -1)


@VERBS.add("+add KIND NAME ...", "add anything that `give` takes: +add skill stealth")
def add(visitor: Visitor, text: str) -> None:
    before = _mine(visitor)
    _keep(visitor, before, before.given(text), "Added.")


@VERBS.add("+unadd KIND NAME", "take an item off again")
def unadd(visitor: Visitor, text: str) -> None:
    before, (kind, _, name) = _mine(visitor), text.partition(" ")
    _keep(visitor, before, before.without(kind, name), "Taken off.")


@VERBS.add("+draft [PLAYER]", "the character that you are making; the GM can see anyone's")
def draft(visitor: Visitor, text: str) -> None:
    other = text and visitor.account.gm
    account = visitor.room.accounts.named(text) if other else visitor.account
    visitor.send(_sheet(_draft_of(visitor, account)))


@VERBS.add("+submit", "ask the GM to approve it")
def submit(visitor: Visitor, text: str) -> None:
    mine, name = _mine(visitor), visitor.name
    if mine.breaches():
        raise IllegalError(" ".join(mine.breaches()))
    visitor.room.accounts.change(name, submitted=True)
    visitor.send(f"{mine.name} is with the GM for approval.")
    told = f"{name} submits {mine.name}: `+draft {name}`, then `+approve {name}` or `+reject`."
    visitor.room.tell_others(visitor, told, gms_only=True)


@VERBS.add("+queue", "the characters that await approval", Rank.GM)
def queue(visitor: Visitor, text: str) -> None:
    visitor.send(awaiting(visitor) or "Nobody awaits approval.")


def awaiting(visitor: Visitor) -> str:
    names = [
        f"{it.draft['name']} ({it.name})" for it in visitor.room.accounts.all() if it.submitted
    ]
    return f"Awaiting approval: {', '.join(names)}. `+draft PLAYER` shows one." if names else ""


def _submitted(visitor: Visitor, typed: str) -> Account:
    accounts = visitor.room.accounts
    made = {each.draft["name"]: each for each in accounts.all() if each.submitted}
    by_character = None if accounts.get(typed) else made.get(exact(typed, made))
    account = by_character or accounts.named(typed)
    if not account.submitted:
        raise IllegalError(f"{account.name} has submitted nothing; `+queue` lists who has.")
    return account


@VERBS.add("+approve PLAYER", "bring a submitted character in, and seat its maker", Rank.GM)
def approve(visitor: Visitor, text: str) -> None:
    account = _submitted(visitor, text)
    made = _draft_of(visitor, account)
    if exact(made.name, visitor.room.live_table.campaign.cast):
        raise IllegalError(f"The name {made.name} is taken; `+reject` it, and ask for another.")
    reply = made.bring_in(visitor.room.live_table)
    if not reply.ok:
        raise IllegalError(reply.text)
    # The draft is kept, so that an `undo` does not lose the player's work.
    seat_at(visitor, replace(account, submitted=False), made.name)


@VERBS.add("+reject PLAYER=REASON", "send one back to be changed", Rank.GM)
def reject(visitor: Visitor, text: str) -> None:
    typed, reason = both_sides(text, "+reject Ann=SPD 12 is too fast")
    account = _submitted(visitor, typed)
    visitor.room.accounts.change(account.name, submitted=False, word=spoken(reason))
    visitor.room.deliver_rejection(account.name)
    visitor.send(f"{account.draft['name']} goes back to {account.name}.")


@VERBS.add("+budget [N]", "the points that a new character may spend; the GM can set it")
def budget(visitor: Visitor, text: str) -> None:
    live_table = visitor.room.live_table
    if text and not visitor.account.gm:
        raise IllegalError("Only the GM can set the budget.")
    if text:
        set_budget(live_table, text)
    points = budget_of(live_table)
    visitor.send(f"The budget is {points} points." if points else "There is no budget.")
