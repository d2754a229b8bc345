"""Each part of a campaign as a stored record, and back."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from kayo.core.json_data import Json
from kayo.core.opaque import Sheet, Switches
from kayo.core.own_rules import read_own_rule, write_own_rule
from kayo.errors import KayoError, StorageError
from kayo.games.registry import GAMES
from kayo.store.journal import Rows, damaged, to_json
from kayo.store.layouts import RecordLayout
from kayo.table.campaign import Campaign, Note, Request, Seat, Setup
from kayo.table.execution.pending import PENDING
from kayo.table.history.map_records import (
    MAP_PARTS,
    read_map,
    read_place,
    write_map_part,
    write_place,
)
from kayo.table.settings import set_switches, settings_of

PartT = TypeVar("PartT", Note, Request)

SETUP = RecordLayout(Setup, "game preset book edition")
SEAT = RecordLayout(
    Seat,
    "number side pc squad hidden asked own_dice may_type tactics notes id is_object maker "
    "no_kill flee target ambush",
)
NOTE = RecordLayout(Note, "about text secret")
REQUEST = RecordLayout(Request, "about words what cost answer reason")
_OF_A_CHARACTER = ("seat", "sheet", "standing")


def kind_of(key: str) -> str:
    return key.partition(":")[0]


def write_record(campaign: Campaign, key: str) -> str:
    kind, _, name = key.partition(":")
    return to_json(_record(campaign, kind, name))


def _record(campaign: Campaign, kind: str, name: str) -> object:
    match kind:
        case "draws":
            return campaign.draws[name]
        case "note":
            return NOTE.write(campaign.notes[int(name)])
        case "request":
            return REQUEST.write(campaign.requests[int(name)])
        case "waiting":
            return campaign.waiting
        case "setup":
            return SETUP.write(campaign.setup)
        case "seat":
            return SEAT.write(campaign.seats[name])
        case "switches":
            return settings_of(campaign.game, campaign.state.switches)
        case "own-rules":
            return [write_own_rule(rule) for rule in campaign.own_rules.rules]
        case "clock":
            clock = campaign.state.clock
            fight = None if clock is None else campaign.game.records.clock.write(clock)
            return {"now": campaign.state.now, "fight": fight}
        case "map" | "terrain" | "walls":
            assert campaign.state.map is not None
            return write_map_part(campaign.state.map, kind)
        case "place":
            return write_place(campaign.state.places[name])
        case "sheet":
            return campaign.game.records.write_sheet(campaign.cast[name].sheet)
        case _:
            return campaign.game.records.write_standing(campaign.cast[name].standing)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except (json.JSONDecodeError, LookupError):
        raise damaged(f"the record of {what} is incomplete") from None
    except (KayoError, TypeError, ValueError, AttributeError) as error:
        raise StorageError(
            f"The campaign's record of {what} cannot be read ({str(error).rstrip('.')}). If a "
            "newer kayo wrote it, upgrade; otherwise it is damaged, so go back to a backup."
        ) from None


def read_records(campaign: Campaign, rows: Rows) -> None:
    """Put these records in place of the campaign's own. A row of None removes one."""
    if "setup:" in rows:
        with _reading("the choice of game"):
            campaign.setup = SETUP.read(json.loads(rows["setup:"] or "{}"))
    if any(f"{kind}:" in rows for kind in MAP_PARTS):
        with _reading("its map"):
            campaign.state.map = read_map(campaign.state.map, rows)
    characters = set()
    for key, text in rows.items():
        kind, _, name = key.partition(":")
        if kind in _OF_A_CHARACTER:
            characters.add(name)
        elif kind not in ("setup", "own-rules", *MAP_PARTS):
            with _reading(f"its {kind}"):
                _read_table_record(campaign, kind, name, text)
    for name in characters:
        with _reading(name):
            _read_character(campaign, name, rows)
    if "own-rules:" in rows:
        with _reading("its own rules"):
            campaign.use_own_rules(map(read_own_rule, json.loads(rows["own-rules:"] or "[]")))
    elif "switches:" in rows and campaign.own_rules.rules:
        campaign.use_own_rules(campaign.own_rules.rules)
    if any(kind_of(key) == "seat" for key in rows):
        in_order = sorted(campaign.cast, key=lambda name: campaign.seats[name].number)
        campaign.state.cast = {name: campaign.cast[name] for name in in_order}


def _read_numbered(
    kept: dict[int, PartT], number: int, layout: RecordLayout[PartT], record: Json | None
) -> None:
    if record is None:
        kept.pop(number, None)
    else:
        kept[number] = layout.read(record)


def _read_table_record(campaign: Campaign, kind: str, name: str, text: str | None) -> None:
    record, state = json.loads(text or "null"), campaign.state
    match kind:
        case "draws" if record is None:
            campaign.draws.pop(name, None)
        case "draws":
            campaign.draws[name] = int(record)
        case "note":
            _read_numbered(campaign.notes, int(name), NOTE, record)
        case "request":
            _read_numbered(campaign.requests, int(name), REQUEST, record)
        case "place" if record is None:
            state.places.pop(name, None)
        case "place":
            state.places[name] = read_place(record)
        case "waiting":
            campaign.waiting = record
            if record is not None:
                PENDING.read(record).asked()  # so that a damaged one is found now
        case "switches" if record is None:
            state.switches = Switches(None)
        case "switches":
            # A rule that is newer than the campaign starts as the base game has it.
            setup, game = campaign.setup, campaign.game
            state.switches = game.house_rules.preset(setup.preset, True, setup.edition)
            set_switches(game, state.switches, record)
        case "clock" if record is None:
            state.now, state.clock = 0, None
        case "clock":
            fight = record["fight"]
            state.now = int(record["now"])
            state.clock = None if fight is None else campaign.game.records.clock.read(fight)
        case _:
            raise ValueError(f"a record of an unknown kind, {kind}")


def _read_character(campaign: Campaign, name: str, rows: Rows) -> None:
    seat_text, sheet_text, standing_text = (rows.get(f"{kind}:{name}") for kind in _OF_A_CHARACTER)
    seat = SEAT.read(json.loads(seat_text)) if seat_text else campaign.seats.get(name)
    if seat is None or (f"seat:{name}" in rows and not seat_text):
        campaign.seats.pop(name, None)
        campaign.cast.pop(name, None)
        return
    sheet = _sheet(campaign.setup.game, sheet_text) if sheet_text else campaign.cast[name].sheet
    if standing_text:
        standing = campaign.game.records.read_standing(json.loads(standing_text), sheet)
    else:
        standing = campaign.cast[name].standing
    campaign.seat(name, seat, sheet, standing)


@lru_cache(maxsize=256)
def _sheet(game: str, text: str) -> Sheet:
    """Copies of an NPC share one sheet, since play never changes a sheet."""
    return GAMES[game].records.read_sheet(json.loads(text))
