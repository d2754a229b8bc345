"""The entries of a campaign, read as its story: what stands, what was undone, what was fixed."""

import json
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from typing import overload

from kayo.core.trace import Row
from kayo.errors import IllegalError, StorageError
from kayo.games.briefs import Briefs
from kayo.games.registry import GAMES
from kayo.games.views import Wording
from kayo.store.journal import REPLAYED, Entry, Journal, Rows, damaged
from kayo.store.layouts import RecordLayout
from kayo.store.replays import Replays
from kayo.table.campaign import Campaign
from kayo.table.execution.performing import STEP_KINDS, TALK_STEP
from kayo.table.execution.steps import STEP, Step
from kayo.table.views.narration import narrate
from kayo.table.views.summary import summarise
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document
from kayo.text.layout import plain

# The kinds of entry. Only a change or a fix can be undone.
CHANGE, FIX, UNDO, REDO, TALK, WAIT = "change", "fix", "undo", "redo", "talk", "wait"
# Raised once in each release that corrects a rule. An entry without one is of revision 1.
RULES_REVISION = 2
_FURTHEST_BACK = (
    200  # that a player may count, as in `why -3`, since each change on the way is read
)


@dataclass
class Played:
    """One line that was carried out, and all that came of it."""

    number: int = 0
    line: str = ""
    player: str = ""
    game: str = ""
    revision: int = 1  # of the rules that made it
    steps: list[Step] = field(default_factory=list)
    pcs: list[str] = field(default_factory=list)  # of those whom its rows name
    hidden: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)  # the targets at whose fall a squad stopped
    held_back: list[str] = field(default_factory=list)  # its members who had yet to attack
    about: int = 0  # the entry that an undo, a redo or a fix concerns
    replayed: Sequence["Played"] = field(default_factory=list)  # what a fix played anew
    # If it was replayed: the records that it changed, as they were before.
    before: dict[str, str | None] = field(default_factory=dict)

    def typed(self) -> str:
        """The line, as the GM would type it on its player's behalf."""
        return f"as {self.player}: {self.line}" if self.player else self.line

    def rows_for(self, viewer: Viewer) -> list[Row]:
        seen = [step for step in self.steps if viewer.witnesses(step.secret)]
        recalling = viewer.recalling(self.pcs, self.hidden)
        return [row for step in seen for row in recalling.rows(step.rows, self._briefs())]

    def wording(self) -> Wording:
        return GAMES[self.game].views.wording if self.game else {}

    def _briefs(self) -> Briefs:
        return GAMES[self.game].views.briefs if self.game else Briefs()

    def narration(self, viewer: Viewer) -> Document:
        return summarise(self.rows_for(viewer), self.wording(), self._briefs())

    def told_in_full(self, viewer: Viewer) -> str:
        return plain(narrate(self.rows_for(viewer), self.wording()))

    def is_operation(self) -> bool:
        """Whether no typed line made it, as with an upload. The log marks those with brackets."""
        return self.line.startswith("(")

    def note_secrets(self, campaign: Campaign, earlier: Viewer) -> None:
        """`earlier` is a player's view from before it, which knows of anyone whom it removed."""
        rows = [row for step in self.steps for row in step.rows]
        named = {name for row in rows for name in (row.owner, *row.facts) if isinstance(name, str)}
        seats = campaign.seats
        self.game = campaign.setup.game
        self.pcs = sorted(n for n in named if (seats[n].pc if n in seats else n in earlier.pcs))
        self.hidden = sorted(
            n for n in named if (seats[n].hidden if n in seats else n in earlier.hidden)
        )


_REPLAYED = RecordLayout(
    Played, "number line player game revision steps pcs hidden before", {"steps": STEP}
)
PLAYED = RecordLayout(
    Played,
    "line player game revision steps pcs hidden fallen held_back about replayed",
    {"steps": STEP, "replayed": _REPLAYED},
)


@contextmanager
def _reading(number: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError):
        raise StorageError(
            f"Entry {number} cannot be read. If a newer kayo wrote it, upgrade; otherwise "
            "the campaign is damaged, so go back to a backup."
        ) from None


def _checked(played: Played, number: int) -> Played:
    if played.game and played.game not in GAMES:
        raise damaged(f"entry {number} is of a game that this kayo does not have")
    if unknown := {step.kind for step in played.steps} - STEP_KINDS:
        raise StorageError(f"Entry {number} has a `{min(unknown)}` step. Upgrade kayo.")
    return played


class _Replayed(Sequence[Played]):
    """What a fix played anew. There may be thousands, so each is read only when it is wanted."""

    def __init__(self, fix: int, replays: Replays, start: int = 0) -> None:
        self._fix, self._replays, self._places = fix, replays, range(start, replays.count)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Played: ...
    @overload
    def __getitem__(self, index: slice) -> list[Played]: ...
    def __getitem__(self, index: int | slice) -> Played | list[Played]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        place = self._places[index]
        with _reading(self._fix):
            return _checked(_REPLAYED.read(self._replays.at(place)), self._fix)


def played_in(entry: Entry) -> Played:
    with _reading(entry.number):
        fields = json.loads(entry.body)
        fields.pop(REPLAYED, None)
        played: Played = PLAYED.read(fields)
    if entry.replays is not None:
        played.replayed = _Replayed(entry.number, entry.replays)
    # A fix that takes out the last change has nothing to replay.
    if entry.kind in (CHANGE, FIX, TALK) and not (played.steps or played.about):
        raise damaged(f"entry {entry.number} has lost what happened in it")
    played.number = entry.number
    return _checked(played, entry.number)


@dataclass(frozen=True)
class ChangeInForce:
    """A change that still stands, as it was last played."""

    played: Played
    entry: int  # its own, or that of the fix that replayed it
    replays: Replays | None = None  # that fix's
    place: int = 0  # among them

    @property
    def since(self) -> Sequence[Played]:
        """In a fix: this line, and those that were replayed after it."""
        return [] if self.replays is None else _Replayed(self.entry, self.replays, self.place)

    def records_before(self, journal: Journal) -> Rows:
        if self.replays is None:
            return journal.records_at(self.entry - 1)
        with _reading(self.entry):
            return {**journal.records_at(self.entry), **self.replays.records_before(self.place)}


def timeline(
    journal: Journal, after: int | None = None, newest: int | None = None
) -> Iterator[ChangeInForce]:
    """The changes that stand, or that stood just after that entry, newest first.

    With `newest`, it goes straight to those up to that number.
    """
    after = journal.last().number if after is None else after
    newest = after if newest is None else newest
    head = _entry_holding(journal, newest, after)
    while head:
        entry = journal.entry(head)
        played = played_in(entry)
        if entry.replays is None:
            yield ChangeInForce(played, head)
            head = _head_before(journal, head)
            continue
        for place in reversed(range(entry.replays.count_up_to(newest))):
            replayed = played.replayed[place]
            newest = replayed.number - 1
            if replayed.steps:  # or else the fix left it out
                yield ChangeInForce(replayed, head, entry.replays, place)
        newest = min(newest, played.about - 1)
        head = _entry_holding(journal, newest, head - 1)


def _head_before(journal: Journal, number: int) -> int:
    return min(journal.entry(number - 1).head, number - 1)


def _entry_holding(journal: Journal, newest: int, after: int) -> int:
    """The change or fix with the last change up to `newest` that stood just after that entry."""
    if newest >= after:
        return _head_before(journal, after + 1)
    for fix in journal.fixes_between(newest, after):
        entry = journal.entry(fix)
        replays_it = entry.replays is not None and entry.replays.count_up_to(newest) > 0
        if (replays_it or played_in(entry).about <= newest) and not journal.is_undone(fix, after):
            return fix
    head = journal.last_change(newest)
    while head and journal.is_undone(head, after):
        head = _head_before(journal, head)
    return head


def story(journal: Journal) -> Iterator[tuple[Entry, Played]]:
    """The changes that stand and all the talk, newest first."""
    changes = timeline(journal)
    change = next(changes, None)
    for entry in journal.entries(newest_first=True):
        if entry.kind == TALK:
            yield entry, played_in(entry)
        elif change is not None and change.played.number == entry.number:
            yield entry, change.played
            change = next(changes, None)
        elif entry.kind == CHANGE:
            # It was undone, but any talk that was chained to it still stands.
            undone = played_in(entry)
            undone.steps = [step for step in undone.steps if step.kind == TALK_STEP]
            if undone.steps:
                yield entry, undone


def recent_lines(journal: Journal) -> Iterator[str]:
    """What the GM has typed, newest first."""
    for entry in journal.entries(newest_first=True):
        with suppress(StorageError):  # a damaged old entry need not stop play
            played = played_in(entry)
            if entry.kind != WAIT and not played.player:
                yield played.line


def find_change(journal: Journal, number: int, viewer: Viewer) -> ChangeInForce:
    """The change of that number, where -1 is the last. Players have their own numbers."""

    def seen(newest: int | None = None) -> Iterator[ChangeInForce]:
        changes = timeline(journal, newest=newest)
        return (it for it in changes if not viewer.player or it.played.narration(viewer))

    if number < 0:
        if viewer.player and -number > _FURTHEST_BACK:
            raise IllegalError(
                f"That is over the limit of {_FURTHEST_BACK} changes back; give its own number."
            )
        found = next(islice(seen(), -number - 1, None), None)
    elif viewer.player:
        entries = range(1, journal.last().number + 1)
        found = next(seen(bisect(entries, number, key=lambda it: journal.entry(it).shown)), None)
        if found and journal.entry(found.played.number).shown != number:
            found = None
    else:
        if journal.entry(number).kind == FIX:
            number = played_in(journal.entry(number)).about
        found = next(seen(number), None)
        if found and found.played.number != number:
            found = None
    if found:
        return found
    if not any(seen()):
        raise IllegalError("Nothing has happened yet.")
    raise IllegalError(f"No change that still stands is number {number}; `log` lists them.")


class _ChangesFrom(Sequence[ChangeInForce]):
    """A change and those after it. They are read only if more than the first is wanted."""

    def __init__(self, journal: Journal, first: ChangeInForce) -> None:
        self._journal, self._first = journal, first

    @cached_property
    def _all(self) -> list[ChangeInForce]:
        number = self._first.played.number
        return list(takewhile(lambda it: it.played.number >= number, timeline(self._journal)))[::-1]

    def __len__(self) -> int:
        return len(self._all)

    @overload
    def __getitem__(self, index: int) -> ChangeInForce: ...
    @overload
    def __getitem__(self, index: slice) -> list[ChangeInForce]: ...
    def __getitem__(self, index: int | slice) -> ChangeInForce | list[ChangeInForce]:
        return self._first if index == 0 else self._all[index]


def change_numbered(journal: Journal, number: int, viewer: Viewer) -> Sequence[ChangeInForce]:
    """The change that `find_change` finds, then all that came after it."""
    return _ChangesFrom(journal, find_change(journal, number, viewer))
