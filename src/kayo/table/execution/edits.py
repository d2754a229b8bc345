"""The steps that change the table's cast, or add to its log."""

from dataclasses import replace

from kayo.core.json_data import Json
from kayo.core.opaque import Character, Sheet
from kayo.core.refusals import Refusal
from kayo.core.trace import GM_ONLY
from kayo.errors import IllegalError, UnreadableError
from kayo.games.base import Game
from kayo.games.registry import GAMES
from kayo.games.renaming import Renaming
from kayo.games.sheets import ItemKind, sheet_changes
from kayo.table.campaign import MOST_CHARACTERS, Seat
from kayo.table.execution.steps import StepContext
from kayo.text.spelling import exact, fold, listed
from kayo.text.words import Words, spell, unquote

NOT_LEGAL = "is not a legal player character."


def add(context: StepContext, game: str, names: list[str], seat: Json, sheet: Json) -> None:
    campaign = context.campaign
    made = _admitted(context, game, names[0], sheet)
    if len(campaign.characters) + len(names) > MOST_CHARACTERS:
        raise IllegalError(f"That is over the limit of {MOST_CHARACTERS:,} characters.")
    taken = {fold(name): name for name in campaign.cast}
    for name in names:
        if fold(name) in taken:
            raise IllegalError(
                f"{taken[fold(name)]} is already here. `name=` gives this one another name, "
                "and `edit` changes that one."
            )
    if seat["pc"]:
        _hold_to_the_rules(context, names[0], made)
    for name, place in campaign.new_seats(names, Seat(**seat)).items():
        campaign.seat(name, place, made, campaign.game.referee.new_standing(made))
    who = listed(names, "and") if len(names) < 3 else f"{names[0]} to {names[-1]}"
    verb = "joins" if len(names) < 2 else "join"
    hidden = ", hidden" if seat["hidden"] else ""
    summary = campaign.game.views.summary(made, campaign.state.switches)
    context.trace.tell("enters", names[0], f"{who} {verb} the {seat['side']}{hidden}: {summary}")


def _admitted(context: StepContext, game: str, name: str, document: Json) -> Sheet:
    """The sheet, if this campaign can play it."""
    campaign = context.campaign
    if game != campaign.game.id:
        raise IllegalError(
            f"{name} is a {GAMES[game].title} character, and this is {campaign.game.title}."
        )
    form = campaign.game.sheets
    sheet = campaign.game.records.read_sheet(document)
    if (edition := form.edition(sheet)) != campaign.edition:
        line = f"`game {game} {campaign.setup.preset} {edition}`"
        remedy = f"Start another with {line}, or rebuild the character for {campaign.edition}."
        raise IllegalError(
            f"{name} is a {edition} character, and this is a {campaign.edition} campaign. "
            + (remedy if campaign.cast else f"Type {line} first.")
        )
    if unfit := form.unfit(sheet):
        raise IllegalError(f"{name} {unfit}")
    return sheet


def revise(context: StepContext, game: str, names: list[str], sheet: Json) -> None:
    """A newer sheet for characters who are here already. They keep their wounds."""
    made, cast = _admitted(context, game, names[0], sheet), _each(context, names)
    changes = sheet_changes(context.campaign.game.sheets, cast[0].sheet, made)
    who = listed(names, "and")
    told = f"New sheet for {who}: {'; '.join(changes)}" if changes else f"No change for {who}"
    context.trace.tell("remark", names[0] if len(names) == 1 else GM_ONLY, told)
    for each in cast:
        if repaid := context.campaign.game.referee.refund(context.campaign.state, each, made):
            context.trace.tell("remark", each.name, repaid)
        _change_sheet(context, each, made)


def _hold_to_the_rules(
    context: StepContext, name: str, sheet: Sheet, old: Sheet | None = None
) -> None:
    """A breach that the GM has already allowed is not raised again."""
    referee, switches = context.campaign.game.referee, context.campaign.state.switches
    allowed = [] if old is None else referee.breaches(old, switches)
    breaches = [each for each in referee.breaches(sheet, switches) if each not in allowed]
    if breaches:
        context.insist(Refusal(f"{name} {NOT_LEGAL} {' '.join(breaches)}"))


def _each(context: StepContext, names: list[str]) -> list[Character]:
    context.require(*names)
    return [context.campaign.cast[name] for name in names]


def _change_sheet(context: StepContext, who: Character, sheet: Sheet) -> None:
    campaign = context.campaign
    if who.pc:
        _hold_to_the_rules(context, who.name, sheet, who.sheet)
    campaign.game.referee.change_sheet(campaign.state, who, sheet, context.answers, context.trace)


def _tell_once(context: StepContext, event: str, cast: list[Character], what: str) -> None:
    """A squad gets one sentence."""
    if len(cast) == 1:
        context.trace.tell(event, cast[0].name, what)
        return
    names = listed([who.name for who in cast], "and")
    verb = "now have" if event == "given" else "no longer have"
    public = all(who.pc for who in cast)
    context.trace.tell("remark", "" if public else GM_ONLY, f"{names} {verb} {what}")


def _with_detail(name: str, line: object) -> str:
    return f"{name} ({line})" if isinstance(line, int | str) and line != "" else name


def give(context: StepContext, names: list[str], kind: str, item: str, words: list[str]) -> None:
    items, cast = _items(context.campaign.game, kind), _each(context, names)
    sheets = [items.give(who.sheet, item, Words.of(words)) for who in cast]
    before, after = items.lines(cast[0].sheet), items.lines(sheets[0])
    for other in context.campaign.game.sheets.items.values():
        # A power that is an attack is listed with the attacks, whichever word gave it.
        if before == after and not exact(item, after):
            before, after = other.lines(cast[0].sheet), other.lines(sheets[0])
    changed = [name for name in after if before.get(name) != after[name]]
    # One printed line can make several items.
    given = [name for name in changed if name not in before] or changed[:1]
    told = [_with_detail(name, after.get(name)) for name in given or [exact(item, after) or item]]
    _tell_once(context, "given", cast, f"the {kind} {listed(told, 'and')}")
    for who, sheet in zip(cast, sheets, strict=True):
        _change_sheet(context, who, sheet)


def take(context: StepContext, names: list[str], kind: str, item: str) -> None:
    items, cast = _items(context.campaign.game, kind), _each(context, names)
    sheets = [items.take(who.sheet, item) for who in cast]
    # A power that is an attack is listed with the attacks, whichever word takes it.
    gone = [
        name
        for listing in (items, *context.campaign.game.sheets.items.values())
        for name in listing.lines(cast[0].sheet)
        if name not in listing.lines(sheets[0])
    ]
    _tell_once(context, "taken", cast, f"the {kind} {gone[0] if gone else item}")
    for who, sheet in zip(cast, sheets, strict=True):
        _change_sheet(context, who, sheet)


def _items(game: Game, kind: str) -> ItemKind[Sheet]:
    if kind not in game.sheets.items:
        raise UnreadableError(f"A {game.title} sheet has no {kind}.")
    return game.sheets.items[kind]


def edit(context: StepContext, names: list[str], values: dict[str, str]) -> None:
    form, cast = context.campaign.game.sheets, _each(context, names)
    sheets = [form.edit(who.sheet, Words([], dict(values))) for who in cast]
    before, after = form.numbers(cast[0].sheet), form.numbers(sheets[0])
    typed = {key: unquote(value) for key, value in values.items()}
    carried = {
        key: value
        for key, value in after.items()
        if before.get(key) != value and not exact(key, typed)
    }
    told = f"{spell(typed)}, and so {spell(carried)}" if carried else spell(typed)
    _tell_once(context, "given", cast, told)
    for who, sheet in zip(cast, sheets, strict=True):
        _change_sheet(context, who, sheet)


def remove(context: StepContext, names: list[str]) -> None:
    campaign = context.campaign
    context.trace.tell("remark", GM_ONLY, f"Removed from the campaign: {listed(names, 'and')}")
    for who in _each(context, names):
        for asked in campaign.requests_of(who.name).values():
            if not asked.answer:
                told = f"{who.name}'s request for {asked.what} is dropped"
                context.trace.tell("remark", GM_ONLY, told)
    campaign.game.referee.remove(
        campaign.state, _each(context, names), context.answers, context.trace
    )
    for name in names:
        campaign.unseat(name)


def rename(context: StepContext, names: list[str], to: str) -> None:
    campaign, (who,) = context.campaign, _each(context, names)
    old = who.name
    if taken := exact(to, campaign.cast.keys() - {old}):
        raise IllegalError(f"{taken} is already here; choose another name.")
    seat = replace(campaign.seats[old], id=campaign.id_of(old))
    del campaign.seats[old]
    campaign.state.cast = Renaming(old, to).keys(campaign.cast)
    campaign.state.places = Renaming(old, to).keys(campaign.state.places)
    campaign.seat(to, seat, who.sheet, who.standing)
    campaign.game.referee.rename(campaign.state, old, to)
    context.trace.tell("renamed", to, f"{old} is now called {to}")


def set_role(context: StepContext, names: list[str], pc: bool) -> None:
    """Make characters PCs or NPCs. What was noted on an NPC stays the GM's secret."""
    campaign = context.campaign
    for who in _each(context, names):
        seat = campaign.seats[who.name]
        if pc and not who.pc:
            _hold_to_the_rules(context, who.name, who.sheet)
            for text in seat.notes:
                campaign.add_note(who.name, text, secret=True)
            if seat.hidden:
                context.trace.tell("revealed", who.name)
            seat = replace(seat, hidden=False, notes=[])
        campaign.seat(who.name, replace(seat, pc=pc), who.sheet, who.standing)
        context.trace.tell("new-role", who.name, "a player character" if pc else "an NPC")
    campaign.game.referee.table_changed(campaign.state, context.answers, context.trace)


def reseat(context: StepContext, names: list[str], changes: Json, told: str) -> None:
    """Change how characters sit at the table: hidden, asked, on a side, rolling their own dice."""
    campaign = context.campaign
    for who in _each(context, names):
        was = campaign.seats[who.name]
        campaign.seat(who.name, replace(was, **changes), who.sheet, who.standing)
        if was.hidden and not campaign.seats[who.name].hidden:
            context.trace.tell("revealed", who.name)
    if "side" in changes:
        campaign.game.referee.table_changed(campaign.state, context.answers, context.trace)
    if told:
        context.trace.tell("remark", names[0] if len(names) == 1 else GM_ONLY, told)


def say(context: StepContext, text: str, speech: bool = False) -> None:
    context.trace.tell("speech" if speech else "announcement", "", text)


def annotate(context: StepContext, names: list[str], text: str, secret: bool = False) -> None:
    for who in _each(context, names):
        for_all = who.pc and not secret
        context.campaign.add_note(who.name, text, secret=not for_all)
        context.trace.tell("noted-openly" if for_all else "noted", who.name, text)
