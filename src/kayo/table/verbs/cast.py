"""Adding characters, and changing their sheets."""

import re
from pathlib import Path
from typing import Any

from kayo.errors import ForbiddenError, IllegalError, UnreadableError
from kayo.formats import words
from kayo.formats.sheets import Dossier, write_sheet
from kayo.formats.spelling import exact, fold, listed, pick
from kayo.formats.text import is_file, write_text
from kayo.formats.words import Words, read_value
from kayo.table.call import Call
from kayo.table.games import SHEET_FORMATS
from kayo.table.names import copy_names
from kayo.table.sheet_files import as_file, dossiers_of, find_file, is_sample, read_sheets
from kayo.table.steps import Step
from kayo.table.verbs.verb import Verbs

VERBS = Verbs()
MOST_COPIES = 100

_SEAT = {"name": words.name, "side": words.name, "hidden": words.flag}


@VERBS.add("pc NAME key=value ... [side=]", "add a player character")
def pc(call: Call) -> None:
    _create(call, is_pc=True)


@VERBS.add("npc NAME [xN] key=value ... [side=] [hidden]", "add an NPC, or N numbered copies")
def npc(call: Call) -> None:
    _create(call, is_pc=False)


def _create(call: Call, is_pc: bool) -> None:
    phrase, form = call.phrase, call.campaign.game.records.sheets
    named = "name" in phrase.words.options and not phrase.words.loose
    name = "" if named else phrase.word("a name")
    seat = phrase.take(_SEAT, first_too=True)
    copies = _copies(phrase.words)
    if len(phrase.words.loose) == 1 and phrase.words.loose[0].isdigit():
        raise UnreadableError(f"For copies, write x{phrase.words.loose[0]}.")
    stray = [word for word in phrase.words.loose[:1] if word.istitle()]
    if call.campaign.setup.edition:
        phrase.words.options.setdefault("edition", call.campaign.edition)
    try:
        sheet = form.new(phrase.words)
    except UnreadableError as error:
        hint = (
            f' A name with a space goes in quotes: "{name} {stray[0]}".'
            if stray and f'"{stray[0]}"' in str(error)
            else ""
        )
        raise UnreadableError(f"{error}{hint}") from None
    _add(call, Dossier(name, form.game, sheet, npc=not is_pc), seat, copies)


def _copies(typed: Words) -> int:
    """0 is one character, with no number after his name."""
    for word in typed.loose:
        if count := re.fullmatch(r"[xX\u00d7](\d+)", word):
            typed.loose.remove(word)
            if len(count[1]) > 3 or not 1 <= int(count[1]) <= MOST_COPIES:
                raise UnreadableError(f"Copies run from x1 to the limit of x{MOST_COPIES}.")
            return int(count[1])
    return 0


def _add(call: Call, dossier: Dossier, chosen: dict[str, Any], copies: int) -> None:
    if not (chosen.get("name") or dossier.name.strip()):
        raise UnreadableError("That character has no name; add `name=`.")
    name = chosen.get("name") or read_value("The name", dossier.name, words.name)
    if chosen.get("hidden") and not dossier.npc:
        raise IllegalError("Only an NPC can be hidden.")
    cast = call.campaign.cast
    squad = exact(name, [who.squad for who in cast.values()]) or name if copies else ""
    side = chosen.get("side") or dossier.side or ("villains" if dossier.npc else "heroes")
    seat = {
        "side": _side(call, side),
        "pc": not dossier.npc,
        "squad": squad,
        "hidden": chosen.get("hidden", False),
    }
    terms = {
        "game": dossier.game,
        "names": copy_names(squad, copies, cast) if copies else [name],
        "seat": seat,
        "sheet": write_sheet(SHEET_FORMATS[dossier.game], dossier.sheet),
    }
    call.do(Step("add", terms))


def _side(call: Call, typed: str) -> str:
    return (
        exact(typed, ["heroes", "villains", *(s.side for s in call.campaign.seats.values())])
        or typed
    )


@VERBS.add("load FILE [npc] [xN] [name=] [side=] [hidden]", "add or update a file's characters")
def load(call: Call) -> None:
    phrase = call.phrase
    chosen, copies = options_of_load(phrase.words, skip=1)
    typed = phrase.remaining_words("a file")
    if not is_sample(typed):
        _refuse_over_the_network(call)
    bring_in(call, *read_sheets(find_file(typed, call.desk.folder)), chosen, copies)


def options_of_load(typed: Words, skip: int = 0) -> tuple[dict[str, Any], int]:
    return typed.take(_SEAT | {"npc": words.flag, "pc": words.flag}, skip), _copies(typed)


def _refuse_over_the_network(call: Call) -> None:
    if call.desk.served:
        raise ForbiddenError(
            "Files cannot be read or written over the network. Use `kayo play` on this "
            "campaign, or the web table's Characters page."
        )


def bring_in(
    call: Call, dossiers: list[Dossier], warnings: list[str], chosen: dict[str, Any], copies: int
) -> None:
    """Adds or updates them. `chosen` has the options of `load`."""
    if len(dossiers) > 1:
        dossiers = _named(call, dossiers, chosen.pop("name", ""), warnings)
    for dossier in dossiers:
        dossier.npc = chosen.get("npc", not chosen.get("pc", not dossier.npc))
        if len(dossiers) > 1 or copies or not _revises(call, dossier, chosen):
            _add(call, dossier, chosen, copies)
        warnings += [f"{chosen.get('name', dossier.name)}: {each}" for each in dossier.warnings]
    for warning in warnings:
        call.show(f"Warning: {warning}")


def _revises(call: Call, dossier: Dossier, chosen: dict[str, Any]) -> bool:
    """Takes it as a newer save of a character or a squad of that name, if it is one."""
    name, cast = fold(chosen.get("name") or dossier.name), call.campaign.cast
    found = [who for who in cast.values() if fold(who.name) == name]
    if not found and dossier.linked and name:
        found = [who for who in cast.values() if fold(who.squad) == name]
    if not found or (found[0].sheet == dossier.sheet and not dossier.linked):
        return False
    if "side" in chosen or "hidden" in chosen or (found[0].pc and dossier.npc):
        return False
    sheet = write_sheet(SHEET_FORMATS[dossier.game], dossier.sheet)
    names = [who.name for who in found]
    call.do(Step("revise", {"game": dossier.game, "names": names, "sheet": sheet}))
    return True


def _named(call: Call, dossiers: list[Dossier], stem: str, warnings: list[str]) -> list[Dossier]:
    """In a file of several, `name=` numbers those whose names are blank or taken."""
    taken = {"", *map(fold, call.campaign.cast)}
    named: list[Dossier] = []
    nameless: list[Dossier] = []
    for dossier in dossiers:
        (nameless if fold(dossier.name) in taken else named).append(dossier)
        taken.add(fold(dossier.name))
    if stem:
        others = dict.fromkeys([*call.campaign.cast, *(each.name for each in named)])
        for dossier, name in zip(nameless, copy_names(stem, len(nameless), others), strict=True):
            dossier.name = name
        return dossiers
    names = listed(dict.fromkeys(each.name or "(blank)" for each in nameless), "and")
    fault = f"{len(nameless)} whose names are blank or taken, {names}; `name=` numbers them."
    if not named:
        raise UnreadableError(f"That file has only {fault}")
    warnings += [f"Left out: {fault}"] * bool(nameless)
    return named


@VERBS.add("save WHO FILE", "write sheets to a .toml file, or a printable .html", alone=True)
def save(call: Call) -> None:
    _refuse_over_the_network(call)
    campaign, names = call.campaign, call.phrase.who()
    path = Path(call.phrase.remaining_words("a file"))
    call.phrase.finish("save")
    kind = "html" if path.suffix.lower() in (".html", ".htm") else "toml"
    if is_file(path) and not call.command.overruled and _holds_others(path, kind, names):
        raise IllegalError(f"{path} is already there, with something else in it; `!` replaces it.")
    write_text(path, as_file(dossiers_of(campaign, names), kind, campaign.state.switches))
    call.show(f"Saved {listed(names, 'and')} to {path}. Wounds and awards stay in the campaign.")


def _holds_others(path: Path, kind: str, names: list[str]) -> bool:
    if kind == "html":
        return False
    try:
        return not {dossier.name for dossier in read_sheets(path)[0]} <= set(names)
    except UnreadableError:
        return True


@VERBS.add("give WHO KIND NAME ...", "put something on a sheet, or replace it", actor=True)
def give(call: Call) -> None:
    form = call.campaign.game.records.sheets
    names, phrase = call.who(), call.phrase
    typed = phrase.word(f"one of {listed(form.items)}")
    key = exact(typed, form.keys) or exact(f"{typed}s", form.keys)
    if key and not exact(typed, form.items):
        call.do(Step("edit", {"names": names, "values": {key: phrase.word("a number")}}))
        return
    kind = _kind(call, typed)
    item = phrase.value("a name", words.name)
    rest = [*phrase.words.loose, *(f"{key}={value}" for key, value in phrase.words.options.items())]
    phrase.words = Words()
    call.do(Step("give", {"names": names, "kind": kind, "item": item, "words": rest}))


def _kind(call: Call, typed: str) -> str:
    items = call.campaign.game.records.sheets.items
    plurals = {kind.plural: name for name, kind in items.items()}
    return plurals.get(typed.lower()) or pick(typed, items, "kind of item")


@VERBS.add("edit WHO key=value ... [side=]", "change the numbers on a sheet", actor=True)
def edit(call: Call) -> None:
    names, phrase = call.who(), call.phrase
    side = phrase.take({"side": words.name}).get("side")
    values, phrase.words.options = phrase.words.options, {}
    if not values and not side:
        raise phrase.missing("something to change")
    if values:
        call.do(Step("edit", {"names": names, "values": values}))
    if side:
        changes = {"side": _side(call, side)}
        told = f"{listed(names, 'and')}: now with the {changes['side']}"
        call.do(Step("seat", {"names": names, "changes": changes, "told": told}))


@VERBS.add("remove WHO [KIND NAME]", "delete a character, or one thing from a sheet", actor=True)
def remove(call: Call) -> None:
    names, phrase = call.who(), call.phrase
    if not phrase.words.loose:
        call.do(Step("remove", {"names": names}))
        return
    kind = _kind(call, phrase.word("a kind of item"))
    call.do(Step("take", {"names": names, "kind": kind, "item": phrase.remaining_words("a name")}))
