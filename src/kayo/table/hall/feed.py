"""What happened, and who is wanted, for those who did not type the line."""

from dataclasses import dataclass
from itertools import islice, takewhile

from kayo.store.journal import Entry, Journal
from kayo.table.campaign import Campaign
from kayo.table.history import FIX, REDO, UNDO, Played, played_in, story
from kayo.table.pending import PENDING
from kayo.table.screens import clock_json, clock_line
from kayo.table.viewer import Viewer

_MOST_SEARCHED = 2000  # entries, of which a player may see none


@dataclass(frozen=True)
class Told:
    number: int  # as this viewer counts
    text: str
    speech: bool = False  # somebody's own words, and no ruling
    line: str = ""  # what was typed, for the GM
    kind: str = ""


def _told(entry: Entry, played: Played, text: str, viewer: Viewer) -> Told:
    speech = any(step.terms.get("speech") for step in played.steps)
    if viewer.player:
        return Told(entry.shown, text, speech, kind=entry.kind)
    typed = f"as {played.player}: " * bool(played.player) + played.line
    return Told(entry.number, text, speech, typed, entry.kind)


def news(journal: Journal, number: int, viewer: Viewer) -> Told:
    """One entry, as it happens. Taking back what a player never saw tells him nothing."""
    entry = journal.entry(number)
    played = played_in(entry)
    if entry.kind not in (UNDO, REDO, FIX):
        return _told(entry, played, played.told_to(viewer), viewer)
    about = played if entry.kind == FIX else played_in(journal.entry(played.about))
    first = (about.replayed or [about])[0]
    text = first.told_to(viewer)
    verb = {UNDO: "takes back", REDO: "puts back", FIX: "corrects that to"}[entry.kind]
    if entry.kind == FIX and not text and played_in(journal.entry(played.about)).told_to(viewer):
        return _told(entry, played, "The GM corrects an earlier ruling.", viewer)
    return _told(entry, played, text and f"The GM {verb}: {text}", viewer)


def scene(journal: Journal, viewer: Viewer, most: int, after: int = 0) -> list[Told]:
    """The latest talk, and the rulings that stand, oldest first."""
    recent = takewhile(lambda it: it[0].number > after, islice(story(journal), _MOST_SEARCHED))
    told = (_told(entry, played, played.told_to(viewer), viewer) for entry, played in recent)
    return list(islice((each for each in told if each.text), most))[::-1]


@dataclass(frozen=True)
class Summons:
    text: str  # what the table is waiting for
    wanted: tuple[str, ...]  # by whom


def summons(campaign: Campaign, viewer: Viewer) -> Summons:
    if campaign.waiting is not None:
        pending = PENDING.read(campaign.waiting)
        return Summons(pending.text(viewer, campaign.game), tuple(pending.json(viewer)["who"]))
    clock = clock_json(campaign, viewer)
    return Summons(clock_line(campaign, viewer), tuple(clock["to_act"]) if clock else ())
