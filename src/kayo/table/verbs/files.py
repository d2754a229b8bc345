"""Characters from files, and to them."""

from dataclasses import dataclass, replace
from pathlib import Path

from kayo.core.opaque import Character, Sheet
from kayo.errors import ForbiddenError, IllegalError, UnreadableError
from kayo.games.registry import GAMES, SHEET_FORMATS
from kayo.games.sheets import NamedSheet, is_very_different, sheet_changes
from kayo.games.toml_sheets import read_toml
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import Step
from kayo.table.language.names import copy_names
from kayo.table.sheet_files import as_file, find_file, is_sample, named_sheets_of, read_sheets
from kayo.table.verbs.characters import Joining, add, joining_in
from kayo.table.verbs.declaration import TableVerbs
from kayo.table.views.warnings import warning_list
from kayo.text import words
from kayo.text.files import is_file, read_text, write_text
from kayo.text.spelling import fold, listed
from kayo.text.words import Words, as_written

VERBS = TableVerbs()
_A_FEW = 10  # characters, or warnings about them
_MOST_ON_A_PAGE = 200  # warnings


@VERBS.add("load FILE [npc] [xN] [name=] [side=] [hidden]", "add or update a file's characters")
def load(context: LineContext) -> None:
    arguments = context.arguments
    joining = options_of_load(arguments.words, skip=1)
    typed = arguments.remaining_words("a file")
    if not is_sample(typed):
        refuse_over_the_network(context)
    path = file_named(context, typed)
    bring_in(context, *read_sheets(path), joining, described=not is_sample(typed))


def file_named(context: LineContext, typed: str) -> Path:
    folder = context.open_campaign.folder
    # A typeset dash may be in the file's name, or may be a word processor's doing.
    path = find_file(as_written(typed, context.played.line), folder)
    if not is_file(path) and is_file(plainly := find_file(typed, folder)):
        return plainly
    return path


def options_of_load(typed: Words, skip: int = 0) -> Joining:
    roles = typed.take({"npc": words.flag, "pc": words.flag}, skip)
    npc = roles.get("npc", not roles["pc"] if "pc" in roles else None)
    return replace(joining_in(typed, skip), npc=npc)


def refuse_over_the_network(context: LineContext, page: str = "Characters") -> None:
    if context.open_campaign.served:
        raise ForbiddenError(
            "Files cannot be read or written over the network. Use `kayo play` on this "
            f"campaign, or the web table's {page} page."
        )


def bring_in(
    context: LineContext,
    named_sheets: list[NamedSheet[Sheet]],
    warnings: list[str],
    joining: Joining,
    confirmed: bool = True,
    described: bool = True,
) -> None:
    """Adds or updates them. Unless `confirmed`, no sheet is replaced by a very different one."""
    if joining.npc is not None:
        named_sheets = [replace(each, npc=joining.npc) for each in named_sheets]
    updates = _updates(context, named_sheets, joining)
    if not _has_anything_new(context, named_sheets, updates, joining):
        if len(updates) > 1:
            names = listed([it.named_sheet.name for it in updates], "and")
            raise UnreadableError(
                f"{names} are here already, just as that file has them. `name=` adds copies."
            )
        updates = []
    if not confirmed:
        _refuse_very_different(context.campaign.game.id, updates)
    updated = {id(update.named_sheet) for update in updates}
    new = [each for each in named_sheets if id(each) not in updated]
    if len(named_sheets) > 1:
        new = _named(context, new, joining.name or "", warnings, alone=not updates)
        joining = replace(joining, name=None)

    same = [it.named_sheet.name for it in updates if not it.changes_a_sheet()]
    changed = [it for it in updates if it.changes_a_sheet() or len(named_sheets) == 1]
    for update in changed:
        _revise(context, update, joining)
    for named_sheet in new:
        add(context, named_sheet, joining)
    if same and len(named_sheets) > 1:
        context.show(f"No change for {listed(same, 'and')}.")
    came = {joining.name or it.name: it for it in [*(it.named_sheet for it in changed), *new]}
    if described:
        sheets = {name: named_sheet.sheet for name, named_sheet in came.items()}
        context.show("\n".join(context.campaign.game.sheets.describe_loaded(sheets)))
    context.show(warning_list("the file", warnings))
    _show_doubts(context, {name: it.warnings for name, it in came.items()})
    if joining.npc is None:
        _tell_of_roles(context, [joining.name or it.name for it in new if not it.states_role])


def _show_doubts(context: LineContext, doubts: dict[str, list[str]]) -> None:
    """Of a large cast, a terminal gets only the first few. A page can scroll, and gets many."""
    count = sum(map(len, doubts.values()))
    most = _MOST_ON_A_PAGE if context.open_campaign.served else _A_FEW
    room = most if len(doubts) > _A_FEW and count > 2 * most else count
    left_out = count - room
    for name, own in doubts.items():
        context.show(warning_list(name, own[:room]))
        room = max(0, room - len(own))
    if left_out:
        where = "bring in fewer at a time" if context.open_campaign.served else "use `kayo sheet`"
        context.show(f"{left_out} more are not shown; {where} to read them all.")


def _tell_of_roles(context: LineContext, names: list[str]) -> None:
    """These are player characters only because their file had no way to say otherwise."""
    if not names:
        return
    who = f"{names[0]} is a player character" if len(names) == 1 else "They are player characters"
    if context.open_campaign.served:
        how = 'choose "NPCs" under "As" when you bring a file in, or change the Role on a sheet'
    else:
        how = "add `npc` to `load`, or type `edit WHO npc` now"
    context.show(f"{who}, and the players can read every number. For a foe, {how}.")


@dataclass(frozen=True)
class Update:
    """A newer save, and the character or the squad that it is a save of."""

    named_sheet: NamedSheet[Sheet]
    cast: list[Character]

    def changes_a_sheet(self) -> bool:
        return any(who.sheet != self.named_sheet.sheet for who in self.cast)


def _updates(
    context: LineContext, named_sheets: list[NamedSheet[Sheet]], joining: Joining
) -> list[Update]:
    """Those of a file's characters who are here already."""
    several = len(named_sheets) > 1
    if joining.copies or (several and joining.name):
        return []
    by_name: dict[str, list[Character]] = {}
    by_squad: dict[str, list[Character]] = {}
    for who in context.campaign.characters.values():
        by_name[fold(who.name)] = [who]
        if who.squad:
            by_squad.setdefault(fold(who.squad), []).append(who)

    updates: dict[str, Update] = {}
    for named_sheet in named_sheets:
        name = fold(joining.name or named_sheet.name)
        squad = by_squad.get(name) if several or named_sheet.linked else None
        cast = by_name.get(name) or squad
        if cast and name not in updates and _is_the_same_character(cast, named_sheet, joining):
            updates[name] = Update(named_sheet, cast)
    return list(updates.values())


def _has_anything_new(
    context: LineContext,
    named_sheets: list[NamedSheet[Sheet]],
    updates: list[Update],
    joining: Joining,
) -> bool:
    here = {fold(name) for who in context.campaign.cast.values() for name in (who.name, who.squad)}
    if {fold(joining.name or each.name) for each in named_sheets} - here - {""}:
        return True
    return any(it.changes_a_sheet() or it.named_sheet.linked for it in updates)


def _is_the_same_character(
    cast: list[Character], named_sheet: NamedSheet[Sheet], joining: Joining
) -> bool:
    """An NPC never replaces a PC of his name, nor does one who is loaded onto another side."""
    if cast[0].pc and (named_sheet.npc or joining.hidden):
        return False
    return not joining.side or any(fold(who.side) == fold(joining.side) for who in cast)


def _refuse_very_different(game: str, updates: list[Update]) -> None:
    form = SHEET_FORMATS[game]
    different = {
        it.cast[0].name: sheet_changes(form, it.cast[0].sheet, it.named_sheet.sheet)
        for it in updates
        if it.named_sheet.game == game
        and is_very_different(form, it.cast[0].sheet, it.named_sheet.sheet)
    }
    if different:
        first, changes = next(iter(different.items()))
        raise IllegalError(
            f"That would replace the sheet of {listed(different, 'and')} with a very different "
            'one, so nothing was done. If you mean to, tick "Replace a very different sheet" and '
            "bring it in again. If this is somebody else, give another name.\n"
            f"For {first} it would mean: {'; '.join(changes)}."
        )


def _revise(context: LineContext, update: Update, joining: Joining) -> None:
    game, names = update.named_sheet.game, [who.name for who in update.cast]
    sheet = GAMES[game].records.write_sheet(update.named_sheet.sheet)
    context.do(Step("revise", {"game": game, "names": names, "sheet": sheet}))
    _tell_of_unspent(context, update)
    seen = [name for name in names if not context.campaign.seats[name].hidden]
    if joining.hidden and seen:
        context.show(f"An update hides nobody; `hide` does that for {listed(seen, 'and')}.")
    if joining.npc is False and not update.cast[0].pc:
        context.show(
            f"An update changes no role; `edit WHO pc` does that for {listed(names, 'and')}."
        )


def _tell_of_unspent(context: LineContext, update: Update) -> None:
    """The file may be older than the last award, so an update keeps the campaign's amount."""
    game, stated = context.campaign.game, update.named_sheet.unspent
    who = context.campaign.cast[update.cast[0].name]
    if stated is not None and stated != game.views.unspent(who.standing):
        context.show(
            f"{who.name} keeps this campaign's {game.sheets.reward_title}, "
            f"{game.views.unspent(who.standing)}; `set WHO {game.sheets.reward}={stated}` "
            "gives the file's."
        )


def _named(
    context: LineContext,
    named_sheets: list[NamedSheet[Sheet]],
    stem: str,
    warnings: list[str],
    alone: bool,
) -> list[NamedSheet[Sheet]]:
    """In a file of several, `name=` numbers those whose names are blank or taken.

    They are `alone` if the file updates nobody, and then at least one of them must join.
    """
    taken = {"", *map(fold, context.campaign.cast)}
    named: list[NamedSheet[Sheet]] = []
    nameless: list[NamedSheet[Sheet]] = []
    for named_sheet in named_sheets:
        (nameless if fold(named_sheet.name) in taken else named).append(named_sheet)
        taken.add(fold(named_sheet.name))
    if stem:
        others = dict.fromkeys([*context.campaign.cast, *(each.name for each in named)])
        for named_sheet, name in zip(
            nameless, copy_names(stem, len(nameless), others), strict=True
        ):
            named_sheet.name = name
        return named_sheets
    names = listed(dict.fromkeys(each.name or "(blank)" for each in nameless), "and")
    fault = f"{len(nameless)} whose names are blank or taken, {names}; `name=` numbers them."
    if alone and not named:
        raise UnreadableError(f"That file has only {fault}")
    if nameless:
        warnings.append(f"Left out: {fault}")
    return named


@VERBS.add("save WHO FILE", "write sheets to a .toml file, or a printable .html", alone=True)
def save(context: LineContext) -> None:
    refuse_over_the_network(context)
    campaign, names = context.campaign, context.arguments.who()
    path = Path(as_written(context.arguments.remaining_words("a file"), context.played.line))
    context.arguments.finish("save")
    kind = "html" if path.suffix.lower() in (".html", ".htm") else "toml"
    if is_file(path) and not context.command.overruled and _holds_others(path, kind, names):
        raise IllegalError(f"{path} is already there, with something else in it; `!` replaces it.")
    write_text(path, as_file(named_sheets_of(campaign, names), kind, campaign.state.switches))
    not_saved = campaign.game.views.not_saved
    kept = dict.fromkeys(it for name in names for it in not_saved(campaign.cast[name].standing))
    stay = listed(["Wounds", *kept], "and")
    context.show(f"Saved {listed(names, 'and')} to {path}. {stay} stay in the campaign.")


def _holds_others(path: Path, kind: str, names: list[str]) -> bool:
    """Anything but what `save` itself would have written for some of these characters."""
    try:
        text = read_text(path)
        if kind == "html":
            return 'name="generator" content="kayo"' not in text
        held = read_toml(text, str(path), SHEET_FORMATS)
    except UnreadableError:
        return True
    return not {named_sheet.name for named_sheet in held} <= set(names)
