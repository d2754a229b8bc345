"""The stunts that a FASERIP character is practising, and what his Karma could buy."""

from copy import copy
from dataclasses import replace

from kayo.core.refusals import Refusal
from kayo.core.trace import SILENT
from kayo.errors import IllegalError
from kayo.games.advancement import Advancement, Blank, Offer, Quote, Study
from kayo.games.faserip.data.catalogue import POWERS, TALENTS
from kayo.games.faserip.rules.karma import advancement
from kayo.games.faserip.rules.karma.stunts import TRIES_TO_MASTER
from kayo.games.faserip.rules.rank_names import name_rank, rank_number
from kayo.games.faserip.rules.ranks import RANKS, SHIFT_Z
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.verbs.karma import savings
from kayo.text import words
from kayo.text.quoting import as_word

_RANKS = {str(it.standard): name_rank(it.standard) for it in RANKS[1 : SHIFT_Z + 1]}
_TEACHERS = {"npc": "An NPC", "pc": "A player character"}


def _studies(state: State, who: Character) -> list[Study]:
    return [
        Study(title, f"a stunt with {tries} of the {TRIES_TO_MASTER} tries that master it")
        for title, tries in who.standing.stunts.items()
        if tries < TRIES_TO_MASTER
    ]


def _number(who: Character, name: str, number: int) -> Offer:
    sheet = who.sheet
    now = str(number) if name == "popularity" else name_rank(number)
    if name in sheet.powers:
        return Offer("Powers and spells", name, now, as_word(name))
    return Offer("Abilities" if name in sheet.abilities else "Other ranks", name.title(), now, name)


def _offers(who: Character) -> list[Offer]:
    group, numbers = "Something new", advancement.numbers_to_raise(who.sheet)
    name = Blank("name", "Name", words.name)
    power = replace(name, suggestions=tuple(sorted(POWERS)))
    talent = replace(name, suggestions=tuple(it for it in TALENTS if it not in who.sheet.talents))
    rank = Blank("rank", "Rank", rank_number, "rank=", next(iter(_RANKS)), _RANKS)
    resources = replace(rank, title="The contact's Resources", before="resources=")
    teacher = Blank("teacher", "Teacher", words.one_of(_TEACHERS), "teacher=", "npc", _TEACHERS)
    return [
        *(_number(who, subject, number) for subject, number in numbers.items()),
        Offer(group, "A power", "", "power", (power, rank)),
        Offer(group, "A spell", "", "spell", (power, rank)),
        Offer(group, "A talent", "", "talent", (talent, teacher)),
        Offer(group, "A contact", "", "contact", (name, resources)),
    ]


def _quote(state: State, who: Character, action: Action) -> Quote[Action]:
    """Whatever the bank lacks is first banked from his Karma, as he could do himself."""
    refusal = advancement.refusal(state, who, action)
    if refusal is not None and refusal.firm:
        raise IllegalError(refusal.reason)
    what = advancement.purchase(who.sheet, action)[1]
    cost = advancement.cost_of(who.sheet, action, SILENT)
    banking = Action("bank", who.name, amount=cost - who.standing.banked)
    if banking.amount <= 0:
        return Quote(what, cost, refusal, (action,))
    if advancement.bank_refusal(state, who, banking) is not None:
        short = Refusal(f"That costs {cost} Karma. {who.name} has {savings(who)}.")
        # If the GM allows it all the same, it takes all that he has.
        everything = replace(banking, amount=who.standing.karma)
        return Quote(what, cost, short, (everything, action) if everything.amount else (action,))
    richer = copy(who)
    richer.standing = replace(who.standing, banked=cost)
    remark = f"It first moves {banking.amount} of {who.name}'s Karma to the bank."
    return Quote(what, cost, advancement.refusal(state, richer, action), (banking, action), remark)


ADVANCEMENT = Advancement(
    verb="advance",
    example="strength",
    currency="Karma",
    funds=savings,
    studies=_studies,
    offers=_offers,
    quote=_quote,
)
