"""The state of play as a viewer may know it: as JSON, and as the status table made from that."""

from itertools import groupby

from kayo.core.durations import DAY, HOUR, MINUTE
from kayo.core.geometry.battle_map import Layout
from kayo.core.json_data import Json
from kayo.games.restricted import Restricted, restricted_to
from kayo.table.campaign import Campaign
from kayo.table.execution.pending import PENDING
from kayo.table.views.effects import effect_views
from kayo.table.views.figures import place_json, places_seen
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Grid, Hint, Paragraph
from kayo.text.quoting import as_word
from kayo.text.spans import Span, Style, authored, joined
from kayo.text.spelling import listed, whole_words, with_ranges
from kayo.text.tables import WIDTH

_WIDEST_NAME = 22
_NOTES_WIDTH = 15
_NEXT_IN_AN_ANSWER, _NEXT_IN_STATUS = 2, 8
_LATEST_NOTES, _LONGEST_NOTE = 2, 120  # for each character, unless he is asked for by name


def clock_json(campaign: Campaign, viewer: Viewer) -> Json | None:
    if campaign.state.clock is None:
        return None
    return viewer.json(campaign.game.views.clock(campaign.state))


def state_json(campaign: Campaign, viewer: Viewer) -> Json:
    places, battle_map = places_seen(campaign, viewer), campaign.state.map
    characters = {
        name: Restricted(
            name,
            {
                "side": who.side,
                "pc": who.pc,
                **restricted_to(name, hidden=campaign.seats[name].hidden),
                **campaign.game.views.character(who, campaign.state),
                **place_json(places.get(name)),
            },
            public=True,
        )
        for name, who in campaign.characters.items()
    }
    objects = {
        name: Restricted(
            name,
            restricted_to(name, hidden=campaign.seats[name].hidden)
            | campaign.game.tools.objects.json(thing)
            | place_json(places.get(name)),
            public=True,
        )
        for name, thing in campaign.objects.items()
    }
    return {
        "clock": clock_json(campaign, viewer),
        "characters": viewer.json(characters),
        "objects": viewer.json(objects),
        "map": None if battle_map is None else _map_json(battle_map.layout),
    }


def _map_json(layout: Layout) -> Json:
    return {"grid": layout.grid, "columns": layout.columns, "rows": layout.rows}


def clock_line(campaign: Campaign, viewer: Viewer, ahead: int = _NEXT_IN_AN_ANSWER) -> Document:
    """When it is, who is up, and who is next. Outside a fight it is empty."""
    clock = clock_json(campaign, viewer)
    if clock is None:
        return Document()
    when, wanted, hint = campaign.game.views.moment(clock)
    heading = Span(f"{when}:" if wanted else f"{when}.", Style.BOLD)
    coming = _who_is_next(campaign, viewer, ahead) if wanted else ""
    line = Paragraph(joined(" ", [heading, wanted, coming]), filled=ahead > _NEXT_IN_AN_ANSWER)
    return Document(line, Hint(authored(hint)) if hint else None)


def _who_is_next(campaign: Campaign, viewer: Viewer, most: int) -> str:
    """An NPC's place in the order would give away his numbers, so players see only their own."""
    known = [it for it in campaign.game.views.upcoming(campaign.state) if viewer.knows(it.name)]
    groups = [
        listed((it.name for it in group), "and") + (f" ({when})" if when else "")
        for when, group in groupby(known[:most], lambda it: it.when)
    ]
    title = "Next of the players" if viewer.player else "Next"
    return f"{title}: {', then '.join(groups)}." if groups else ""


def calendar(now: int) -> str:
    day, seconds = divmod(now, DAY)
    return (
        f"Day {day + 1}, {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    )


def status_screen(campaign: Campaign, viewer: Viewer, only: list[str]) -> Document:
    headings = campaign.game.views.status_headings + (("At",) if campaign.state.map else ())
    no_fight = Paragraph(f"{calendar(campaign.state.now)}. There is no fight.")
    state = state_json(campaign, viewer)
    for part in ("characters", "objects") if only else ():
        state[part] = {name: shown for name, shown in state[part].items() if name in only}
    sides, objects = _rows_by_side(campaign, state), _objects(campaign, state)
    nobody = None if objects else Paragraph("Nobody is here yet.")
    pending = PENDING.read(campaign.waiting) if campaign.waiting else None
    return Document(
        clock_line(campaign, viewer, _NEXT_IN_STATUS) or no_fight,
        _grid(sides, headings) if sides else nobody,
        _effects(state),
        _charges(campaign, state),
        _notes(campaign, viewer, state, whole=bool(only)),
        objects,
        pending.prompt(viewer, campaign, whole=True) if pending else None,
    )


def _place(shown: Json) -> str:
    """`C5+3` is 3 above C5."""
    return (shown.get("at") or "") + (f"{shown['height']:+}" if shown.get("height") else "")


def _list(title: str, rows: list[tuple[str, str]]) -> Document:
    grid = Grid(rows, indent=2, longest_name=_WIDEST_NAME)
    return Document(Paragraph(title), grid) if rows else Document()


def _effects(state: Json) -> Document:
    rows = [
        (name, ": ".join(filter(None, [effect.name, effect.details])))
        for name, shown in state["characters"].items()
        if "dead" not in shown["conditions"]
        for effect in effect_views(name, shown)
    ]
    return _list("Effects", rows)


def _charges(campaign: Campaign, state: Json) -> Document:
    """Those of a squad who have the same left share a row."""
    alike: dict[tuple[str, str], list[str]] = {}
    for name, shown in state["characters"].items():
        charges = shown.get("charges", {}).items()
        left = ", ".join(f"{it} {count}/{shown['max_charges'][it]}" for it, count in charges)
        if left:
            alike.setdefault((campaign.cast[name].squad or name, left), []).append(name)
    return _list("Charges", [(",".join(with_ranges(it)), left) for (_, left), it in alike.items()])


def _notes(campaign: Campaign, viewer: Viewer, state: Json, whole: bool) -> Document:
    rows = []
    for name in filter(viewer.knows, state["characters"]):
        notes = campaign.notes_on(name, secret_too=not viewer.player)
        if not whole:
            earlier, notes = notes[:-_LATEST_NOTES], notes[-_LATEST_NOTES:]
            notes = [_shortened(note) for note in notes]
            notes += [f"({len(earlier)} more: `status {as_word(name)}`)"] if earlier else []
        rows += [("" if place else name, note) for place, note in enumerate(notes)]
    return _list("Notes", rows)


def _shortened(note: str) -> str:
    return note if len(note) <= _LONGEST_NOTE else f"{whole_words(note, _LONGEST_NOTE)}..."


def _objects(campaign: Campaign, state: Json) -> Document:
    rows = []
    for name, shown in state["objects"].items():
        marks = [mark for mark in ("broken", "hidden") if shown.get(mark)]
        place = f"at {_place(shown)}" if shown.get("at") else ""
        notes = filter(None, [campaign.game.tools.objects.describe(shown), place, *marks])
        rows.append((name, ", ".join(notes)))
    return _list("Objects", rows)


def _rows_by_side(campaign: Campaign, state: Json) -> dict[str, list[list[str]]]:
    clock = state["clock"] or {}
    sides: dict[str, list[list[str]]] = {}
    for name, shown in state["characters"].items():
        *numbers, conditions = campaign.game.views.status_cells(shown)
        if state["map"]:
            numbers.append(_place(shown))
        notes = [conditions] if conditions else []
        if shown.get("hidden"):
            notes.append("hidden")
        if clock and name not in clock["fighting"]:
            notes.append("not fighting")
        label = f"> {name}" if name == clock.get("up") else f"  {name}"
        sides.setdefault(shown["side"], []).append([label, *numbers, ", ".join(notes)])
    return sides


def _grid(sides: dict[str, list[list[str]]], headings: tuple[str, ...]) -> Grid:
    """Long names are shortened, to leave room for the numbers and a readable column of notes."""
    rows: list[list[str]] = []
    heading_rows = []
    for side, members in sides.items():
        heading_rows.append(len(rows))
        rows += [[side[0].upper() + side[1:], *headings, ""], *members]
    numbers = list(zip(*rows, strict=True))[1:-1]
    room = WIDTH - _NOTES_WIDTH - sum(max(map(len, column)) + 2 for column in numbers) - 2
    right = " " + "r" * len(numbers)
    return Grid(rows, right, heading_rows=heading_rows, longest_name=min(room, _WIDEST_NAME))
