"""Adding characters, and changing their sheets."""

import re
from dataclasses import dataclass, replace

from kayo.core.actions import STANDARD
from kayo.core.opaque import Sheet
from kayo.errors import IllegalError, UnreadableError
from kayo.games.giving import Gift, kind_named, take_gifts
from kayo.games.registry import GAMES
from kayo.games.sheets import NamedSheet
from kayo.games.stock import STOCK, Item, items_of_gear, with_items
from kayo.table.execution.context import LineContext
from kayo.table.execution.performing import RENAME_STEP
from kayo.table.execution.steps import Step
from kayo.table.language.arguments import Arguments
from kayo.table.language.names import copy_names
from kayo.table.verbs.declaration import DECLARED, TableVerbs
from kayo.table.verbs.gm_actions import set_unspent
from kayo.text import words
from kayo.text.spelling import exact, listed
from kayo.text.words import Words, read_value, unquote

VERBS = TableVerbs()
MOST_COPIES = 100
_ARMING = (
    "Any other key is an attack, if its value is one. In Hero that is dice, as in `blaster=8d6e`: "
    "k after them is killing, r is ranged, and e is energy, which is ranged unless it has h for "
    "hand to hand. In FASERIP it is a rank and a column, as in `pistol=10/shoot`.",
    "`stock=spear,chain-mail` gives gear from the stock.",
)


@dataclass(frozen=True)
class Joining:
    """How new characters join the table, as `pc`, `npc` and `load` are told. None is unsaid."""

    name: str | None = None
    side: str | None = None
    hidden: bool | None = None
    npc: bool | None = None
    copies: int = 0  # 0 is one character, with no number after his name


def joining_in(typed: Words, skip: int = 0) -> Joining:
    """The first `skip` words are never taken for flags."""
    names = typed.take({"name": words.typed_character_name, "side": words.name})
    hidden = typed.take({"hidden": words.flag}, skip).get("hidden")
    return Joining(names.get("name"), names.get("side"), hidden, copies=copies_in(typed))


@VERBS.add("pc NAME key=value ... [side=]", "add a player character", _ARMING)
def pc(context: LineContext) -> None:
    _create(context, is_pc=True)


@VERBS.add(
    "npc NAME [xN] key=value ... [side=] [hidden]", "add an NPC, or N numbered copies", _ARMING
)
def npc(context: LineContext) -> None:
    _create(context, is_pc=False)


def _create(context: LineContext, is_pc: bool) -> None:
    arguments, form = context.arguments, context.campaign.game.sheets
    named = "name" in arguments.words.options and not arguments.words.loose
    name = "" if named else _new_name(arguments)
    joining = joining_in(arguments.words)
    if len(arguments.words.loose) == 1 and arguments.words.loose[0].isdigit():
        raise UnreadableError(f"For copies, write x{arguments.words.loose[0]}.")
    stray = [word for word in arguments.words.loose[:1] if word.istitle()]
    arms = arms_in(context)
    if context.campaign.setup.edition:
        arguments.words.options.setdefault("edition", context.campaign.edition)
    try:
        sheet = form.new(arguments.words)
    except UnreadableError as error:
        if not stray or f'"{unquote(stray[0])}"' not in str(error):
            raise
        hint = f'A name with a space goes in quotes: "{name} {stray[0]}".'
        raise UnreadableError(f"{hint} {error}") from None
    add_armed(context, NamedSheet(name, form.game, sheet, npc=not is_pc), joining, arms)


def arms_in(context: LineContext) -> list[Item]:
    """Reads and removes `stock=`, and each option that is an attack, such as `blaster=8d6e`."""
    form, typed = context.campaign.game.sheets, context.arguments.words
    gear = typed.take_one(STOCK, words.several(words.name))
    arms = items_of_gear(form.game, gear) if gear else []
    for key, value in list(typed.options.items()):
        if not exact(key, form.keys) and (attack := form.short_attack(key, unquote(str(value)))):
            del typed.options[key]
            arms.append((attack[0], read_value("An attack's name", key, words.name), attack[1]))
    return arms


def add_armed(
    context: LineContext, named_sheet: NamedSheet[Sheet], joining: Joining, arms: list[Item]
) -> None:
    form = context.campaign.game.sheets
    sheet = with_items(form, named_sheet.sheet, arms)
    add(context, replace(named_sheet, sheet=sheet), joining)
    if arms:
        newest = list(context.campaign.characters)[-1]
        who = "Each" if joining.copies > 1 else newest
        had = [f"the {kind} {name} ({unquote(line)})" for kind, name, line in arms]
        context.show(f"{who} has {listed(had, 'and')}.")
        for _, name, _ in arms:
            context.show(_clash_warning(context, newest, name))


def _new_name(arguments: Arguments) -> str:
    """With the quotes around any nickname, which reading a plain word would drop."""
    if not arguments.has_words():
        raise arguments.missing("a name")
    typed = arguments.words.loose.pop(0)
    return unquote(typed).strip() and read_value("The name", typed, words.typed_character_name)


def copies_in(typed: Words) -> int:
    for word in typed.loose:
        if count := re.fullmatch(r"[xX\u00d7](\d+)", word):
            typed.loose.remove(word)
            if len(count[1]) > 3 or not 1 <= int(count[1]) <= MOST_COPIES:
                raise UnreadableError(f"Copies run from x1 to the limit of x{MOST_COPIES}.")
            return int(count[1])
    return 0


def add(context: LineContext, named_sheet: NamedSheet[Sheet], joining: Joining) -> None:
    if not (joining.name or named_sheet.name.strip()):
        raise UnreadableError("That character has no name; add `name=`.")
    name = joining.name or read_value("The name", named_sheet.name, words.character_name)
    if joining.hidden and not named_sheet.npc:
        raise IllegalError("Only an NPC can be hidden.")
    cast, copies = context.campaign.cast, joining.copies
    squad = exact(name, [who.squad for who in cast.values()]) or name if copies else ""
    side = joining.side or named_sheet.side or ("villains" if named_sheet.npc else "heroes")
    seat = {
        "side": _side(context, side),
        "pc": not named_sheet.npc,
        "squad": squad,
        "hidden": bool(joining.hidden),
    }
    names = copy_names(squad, copies, cast) if copies else [name]
    terms = {
        "game": named_sheet.game,
        "names": names,
        "seat": seat,
        "sheet": GAMES[named_sheet.game].records.write_sheet(named_sheet.sheet),
    }
    context.do(Step("add", terms))
    if named_sheet.unspent is not None:
        set_unspent(context, names, named_sheet.unspent)


def _side(context: LineContext, typed: str) -> str:
    return (
        exact(typed, ["heroes", "villains", *(s.side for s in context.campaign.seats.values())])
        or typed
    )


@VERBS.add(
    "give WHO KIND NAME ...",
    "put something on a sheet, or replace it",
    ("`give WHO stock NAME,NAME` gives gear that `stock` lists.",),
    actor=True,
)
def give(context: LineContext) -> None:
    form = context.campaign.game.sheets
    names, arguments = context.who(), context.arguments
    sheet = context.campaign.cast[names[0]].sheet
    for gift in take_gifts(form, sheet, arguments.words, arguments.word):
        if gift.kind:
            _give_item(context, names, gift)
        else:
            context.do(Step("edit", {"names": names, "values": {gift.name: gift.words[0]}}))


def _give_item(context: LineContext, names: list[str], gift: Gift) -> None:
    form, item = context.campaign.game.sheets, gift.name
    before = context.campaign.cast[names[0]].sheet
    context.do(Step("give", {"names": names, "kind": gift.kind, "item": item, "words": gift.words}))
    who = context.campaign.cast[names[0]]
    context.result, told = form.describe_gain(before, who.sheet, item, who.own_rules)
    context.show(told)
    context.show(_clash_warning(context, names[0], item))


def _clash_warning(context: LineContext, name: str, item: str) -> str:
    """An item that has a verb's name wins when its owner acts, so say how to reach the verb."""
    verbs, who = context.campaign.game.verbs, context.campaign.cast[name]
    hidden = [
        word.removeprefix(STANDARD) for word, it in verbs.of(who).items() if it.blank.standard
    ]
    verb = exact(item, [*hidden, *DECLARED])
    if verb is None or not exact(item, verbs.own(who)):
        return ""
    return (
        f"Warning: `{verb}` is also a verb. When {name} acts it now means {name}'s own, "
        f"and the verb is `{STANDARD}{verb}`."
    )


@VERBS.add(
    "edit WHO key=value ... [name=] [side=] [pc|npc]",
    "change the numbers on a sheet, or a character's name, side or role",
    actor=True,
    objects=True,
)
def edit(context: LineContext) -> None:
    names, arguments = context.who(), context.arguments
    typed = arguments.take({"side": words.name, "name": words.typed_character_name})
    side, new_name = typed.get("side"), typed.get("name")
    roles = arguments.take({"pc": words.flag, "npc": words.flag}, first_too=True)
    values, arguments.words.options = arguments.words.options, {}
    if not values and not typed and not roles:
        raise arguments.missing("something to change")
    if values or side or roles:
        _refuse_objects(context, names)
    if len(roles) > 1:
        raise UnreadableError("A character is either `pc` or `npc`; keep one.")
    if new_name and len(names) > 1:
        raise UnreadableError(f"`name=` renames one character, not {len(names)}.")
    is_pc = roles["pc"] if "pc" in roles else not roles.get("npc")
    # The limits on a PC's sheet must not hold up an NPC's edit, nor miss a new PC's.
    if roles and not is_pc:
        context.do(Step("role", {"names": names, "pc": False}))
    if values:
        context.do(Step("edit", {"names": names, "values": values}))
    if side:
        changes = {"side": _side(context, side)}
        told = f"{listed(names, 'and')}: now with the {changes['side']}"
        context.do(Step("seat", {"names": names, "changes": changes, "told": told}))
    if roles and is_pc:
        context.do(Step("role", {"names": names, "pc": True}))
    if new_name:
        context.do(Step(RENAME_STEP, {"names": names, "to": new_name}))


def _refuse_objects(context: LineContext, names: list[str]) -> None:
    for name in names:
        if context.campaign.cast[name].is_object:
            raise IllegalError(f"{name} is an object; `object` makes it anew, with other numbers.")


@VERBS.add(
    "remove WHO [KIND NAME]",
    "delete a character, or one thing from a sheet",
    actor=True,
    objects=True,
)
def remove(context: LineContext) -> None:
    names, arguments = context.who(), context.arguments
    if not arguments.words.loose:
        context.do(Step("remove", {"names": names}))
        return
    _refuse_objects(context, names)
    kind = kind_named(context.campaign.game.sheets, arguments.word("a kind of item"))
    context.do(
        Step("take", {"names": names, "kind": kind, "item": arguments.remaining_words("a name")})
    )
