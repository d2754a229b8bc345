"""What happened, and who is wanted, for those who did not type the line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from kayo.games.registry import GAMES
from kayo.store.journal import Entry, Journal
from kayo.table.campaign import Campaign
from kayo.table.execution.entry_dice import EntryDie, dice_of, without_dice
from kayo.table.execution.pending import PENDING, RECORD
from kayo.table.history.entries import (
    FIX,
    REDO,
    TALK,
    UNDO,
    WAIT,
    Played,
    played_in,
    story,
    timeline,
)
from kayo.table.history.stopped_squads import stopped_in
from kayo.table.verbs.queries import LONGEST_SERVED
from kayo.table.views.status import clock_json, clock_line
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph
from kayo.text.layout import plain
from kayo.text.spans import Text

_MOST_SEARCHED = 2000  # entries, of which a player may see none


@dataclass(frozen=True)
class FeedItem:
    number: int  # as this viewer counts
    document: Document
    speech: bool = False  # somebody's own words, and no ruling
    line: str = ""  # what was typed, for the GM
    kind: str = ""
    command: str = ""  # the same, as it could be typed again, if it could, without its dice
    dice: tuple[EntryDie, ...] = ()  # for the GM
    player: str = ""  # who typed it, unless that was the GM
    named: frozenset[str] = frozenset()  # includes every character that it tells a player of
    is_regretted: bool = False  # its player has asked the GM to take it back


def _item(entry: Entry, played: Played, told: Document, viewer: Viewer) -> FeedItem:
    speech = any(step.terms.get("speech") for step in played.steps)
    if viewer.player:
        rows = played.rows_for(viewer)
        named = frozenset(str(it) for row in rows for it in (row.owner, *row.facts))
        return FeedItem(
            entry.shown, told, speech, kind=entry.kind, player=played.player, named=named
        )
    dice = tuple(dice_of(played.steps))
    command = "" if played.is_operation() else played.line
    if command and dice:
        command = without_dice(command, {it.purpose for it in dice}, GAMES[played.game].language)
    return FeedItem(
        entry.number, told, speech, played.typed(), entry.kind, command, dice, played.player
    )


def news(journal: Journal, number: int, viewer: Viewer) -> FeedItem:
    """One entry, as it happens. Undoing a secret entry tells a player nothing."""
    entry = journal.entry(number)
    played = played_in(entry)
    if entry.kind == FIX:
        told = _correction(journal, number, played.about, viewer, "makes")
    elif entry.kind in (UNDO, REDO):
        about = played_in(journal.entry(played.about))
        verb = "takes back" if entry.kind == UNDO else "puts back"
        if about.replayed:
            told = _correction(journal, number, about.about, viewer, verb)
        else:
            told = _quoting(f"The GM {verb}: ", about.narration(viewer))
    elif entry.kind == WAIT and journal.rows_between(number - 1, number) == {RECORD: None}:
        told = Document(Paragraph("The action that was waiting is withdrawn."))
    else:
        squad = None if viewer.player else stopped_in(played)
        told = Document(played.narration(viewer), squad.document() if squad else None)
    return _item(entry, played, told, viewer)


def _quoting(lead: str, ruling: Document, indent: int = 0) -> Document:
    """An old ruling. It is indented after its first paragraph, so as not to pass for a new one."""
    match ruling.blocks:
        case [Paragraph(text), *rest]:
            return Document(Paragraph(Text(lead, text), indent), Document(*rest).indented(4))
        case [_, *_]:
            return Document(Paragraph(lead.strip(), indent), ruling.indented(2))
    return Document()


def _correction(journal: Journal, number: int, first: int, viewer: Viewer, verb: str) -> Document:
    """Each ruling, from `first` on, that this entry makes the viewer read differently."""

    def rulings(after: int) -> dict[int, Document]:
        since = takewhile(lambda it: it.played.number >= first, timeline(journal, after))
        return {it.played.number: it.played.narration(viewer) for it in since}

    before, after, changes = rulings(number - 1), rulings(number), []
    nothing = Document(Paragraph("nothing."))
    for ruling in sorted(before.keys() | after.keys()):
        was, now = before.get(ruling, Document()), after.get(ruling, Document())
        if was != now:
            changes += [_quoting("It was: ", was, 2), _quoting("It is now: ", now or nothing, 2)]
    if not changes:
        return Document()
    return Document(Paragraph(f"The GM {verb} a correction."), *changes)


def scene(journal: Journal, viewer: Viewer, most: int) -> list[FeedItem]:
    """The latest talk, and the rulings that stand, oldest first."""
    return _latest(_standing(journal, viewer), most)


def _standing(journal: Journal, viewer: Viewer) -> Iterator[FeedItem]:
    """Newest first, so a request to take a ruling back comes before the ruling."""
    regretted = set()
    for entry, played in islice(story(journal), _MOST_SEARCHED):
        if entry.kind == TALK:
            regretted.add(played.about)
        item = _item(entry, played, played.narration(viewer), viewer)
        yield replace(item, is_regretted=True) if entry.number in regretted else item


def latest_reversal(journal: Journal, viewer: Viewer) -> FeedItem | None:
    """An undo, a redo, a fix or a withdrawal, if the viewer has been told of nothing since."""
    last = missed(journal, viewer, 1, after=0)
    return last[0] if last and last[0].kind in (UNDO, REDO, FIX, WAIT) else None


def missed(journal: Journal, viewer: Viewer, most: int, after: int) -> list[FeedItem]:
    """What the viewer would have been told since that entry, if connected."""
    numbers = range(journal.last().number, after, -1)[:_MOST_SEARCHED]
    return _latest((news(journal, number, viewer) for number in numbers), most)


def _latest(newest_first: Iterable[FeedItem], most: int) -> list[FeedItem]:
    found: list[FeedItem] = []
    size = 0
    for told in newest_first:
        if told.document:
            found.append(told)
            size += len(plain(told.document))
        if len(found) >= most or size > LONGEST_SERVED:
            break
    return found[::-1]


@dataclass(frozen=True)
class Awaited:
    prompt: Document  # what the table is waiting for
    wanted: tuple[str, ...]  # by whom


def awaited(campaign: Campaign, viewer: Viewer) -> Awaited:
    if campaign.waiting is not None:
        pending = PENDING.read(campaign.waiting)
        return Awaited(pending.prompt(viewer, campaign), tuple(pending.json(viewer)["who"]))
    clock = clock_json(campaign, viewer)
    return Awaited(clock_line(campaign, viewer), tuple(clock["to_act"]) if clock else ())
