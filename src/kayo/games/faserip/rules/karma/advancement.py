"""The bank, and what the Karma in it buys."""

from dataclasses import dataclass, replace
from typing import Final

from kayo.core.refusals import Refusal
from kayo.core.trace import SILENT, Trace
from kayo.games.faserip.data.catalogue import TALENT_ID
from kayo.games.faserip.rules.character.effects import BORROWED, effect_named
from kayo.games.faserip.rules.character.overrides import fit_sheet
from kayo.games.faserip.rules.character.sheet import POWER, SPELL, Sheet, new_power
from kayo.games.faserip.rules.karma.ledger import change_karma
from kayo.games.faserip.rules.rank_names import name_rank
from kayo.games.faserip.rules.ranks import SHIFT_Z, rank_of
from kayo.games.faserip.rules.state import Action, Character, Play, State
from kayo.text.spelling import exact, slug

TALENT: Final = "talent"
CONTACT: Final = "contact"
NEW_THINGS: Final = (POWER, SPELL, TALENT, CONTACT)
MOST_CONTACTS: Final = 100


@dataclass(frozen=True)
class Price:
    """So much for each point of a number, and so much besides."""

    per_point: int
    extra: int


# The extra is paid on entering a new rank.
ABILITY_PRICE: Final = Price(10, 400)
POWER_PRICE: Final = Price(20, 500)
RESOURCES_PRICE: Final = Price(10, 200)
POPULARITY_PRICE: Final = Price(10, 0)
# The extra is always paid.
NEW_POWER_PRICE: Final = Price(40, 3000)
CONTACT_PRICE: Final = Price(10, 500)
TALENT_PRICES: Final = {"npc": 1000, "pc": 2000}  # by who teaches it


def bank_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    if action.amount > who.standing.karma:
        return Refusal(f"{who.name} has only {who.standing.karma} Karma.", firm=True)
    return None


def bank(play: Play, who: Character, action: Action) -> None:
    standing = who.standing
    standing.banked += change_karma(play, who, -action.amount, "set aside in the bank")
    play.trace.tell("banks", who.name, action.amount, standing.karma, standing.banked)


def numbers_to_raise(sheet: Sheet) -> dict[str, int]:
    """Everyone has a Popularity, which is 0 if the sheet gives none."""
    powers = {name: it.number for name, it in sheet.powers.items() if not it.is_carried()}
    others = {"magic": sheet.magic, "resources": sheet.resources}
    stated = {name: number for name, number in others.items() if number is not None}
    return sheet.abilities | stated | {"popularity": sheet.popularity or 0} | powers


def _price_of(sheet: Sheet, subject: str) -> Price:
    if subject in sheet.powers or subject == "magic":
        return POWER_PRICE
    if subject in sheet.abilities:
        return ABILITY_PRICE
    return RESOURCES_PRICE if subject == "resources" else POPULARITY_PRICE


def cost_of(sheet: Sheet, action: Action, trace: Trace) -> int:
    if action.use == TALENT:
        teacher = action.subject or "npc"
        return trace.term(f"a talent, from the {teacher.upper()}", TALENT_PRICES[teacher])
    if action.use:
        price, number = CONTACT_PRICE if action.use == CONTACT else NEW_POWER_PRICE, action.amount
        cost = trace.term(f"a new {action.use}", price.extra)
        return cost + trace.term(f"{price.per_point} x {number}", price.per_point * number)
    price, number = _price_of(sheet, action.subject), numbers_to_raise(sheet)[action.subject]
    points = max(1, abs(number))  # so that nothing is free, and a bad name pays nobody
    cost = trace.term(f"{price.per_point} x {points}", price.per_point * points)
    if number >= 0 and rank_of(number + 1) != rank_of(number):
        cost += trace.term("a new rank", price.extra)
    return cost


def _talent_id(name: str) -> str:
    return TALENT_ID.get(slug(name), slug(name))


def _impossibility(who: Character, action: Action) -> str:
    sheet, name = who.sheet, action.text
    if not action.use:
        number = numbers_to_raise(sheet).get(action.subject)
        if number is None:
            return f"{who.name} has no rank in {action.subject}."
        if effect_named(who, BORROWED, action.subject) is not None:
            return f"{who.name} has only absorbed {action.subject}, and will soon lose it."
        return "Advancement stops at Shift Z." if rank_of(max(0, number) + 1) > SHIFT_Z else ""
    if action.use == TALENT:
        return f"{who.name} has that talent." if _talent_id(name) in sheet.talents else ""
    if action.use != CONTACT:
        return f"{who.name} has {name}; `advance` raises it." if exact(name, sheet.powers) else ""
    if len(who.standing.contacts) >= MOST_CONTACTS:
        return f"That is over the limit of {MOST_CONTACTS} contacts."
    return f"{who.name} has that contact." if exact(name, who.standing.contacts) else ""


def refusal(state: State, who: Character, action: Action) -> Refusal | None:
    reason = _impossibility(who, action)
    if reason:
        return Refusal(reason, firm=True)
    cost, banked = cost_of(who.sheet, action, SILENT), who.standing.banked
    if cost > banked:
        return Refusal(
            f"That costs {cost} Karma, and {who.name} has {banked} in the bank; `bank N` adds more."
        )
    return None


def _raised(sheet: Sheet, subject: str, to: int) -> Sheet:
    if subject in sheet.powers:
        power = replace(sheet.powers[subject], number=to)
        return replace(sheet, powers=sheet.powers | {subject: power})
    if subject in sheet.abilities:
        return replace(sheet, abilities=sheet.abilities | {subject: to})
    if subject == "magic":
        return replace(sheet, magic=to)
    return replace(sheet, resources=to) if subject == "resources" else replace(sheet, popularity=to)


def purchase(sheet: Sheet, action: Action) -> tuple[Sheet, str]:
    """The new sheet, and what was bought, in words."""
    name, subject = action.text, action.subject
    if action.use == CONTACT:
        return sheet, f"the contact {name}"
    if action.use == TALENT:
        talent = _talent_id(name)
        return replace(sheet, talents=(*sheet.talents, talent)), f"the talent {talent}"
    if action.use:
        powers = sheet.powers | {name: new_power(name, action.use, action.amount)}
        told = f"the {action.use} {name} at {name_rank(action.amount)}"
        return replace(sheet, powers=powers), told
    to = numbers_to_raise(sheet)[subject] + 1
    title = subject if subject in sheet.powers else subject.title()
    told = f"{title} {to}" if subject == "popularity" else f"{title} at {name_rank(to)}"
    return _raised(sheet, subject, to), told


def advance(play: Play, who: Character, action: Action) -> None:
    standing, trace = who.standing, play.trace
    cost = min(standing.banked, trace.total("cost", cost_of(who.sheet, action, trace), who.name))
    sheet, bought = purchase(who.sheet, action)
    standing.banked -= cost
    trace.tell("advances", who.name, bought, cost, standing.banked)
    change_karma(play, who, 0, f"{bought}, with {cost} from the bank")
    if action.use == CONTACT:
        standing.contacts = [*standing.contacts, action.text]
    else:
        fit_sheet(play, who, sheet)
