"""The table: a line goes in, one transaction is made of it, and a Reply comes out."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import TracebackType
from typing import Self

from kayo.core.json_data import Json
from kayo.errors import KayoError, StorageError
from kayo.store.journal import Entry, Journal, OvertakenError, Rows
from kayo.table.campaign import Campaign
from kayo.table.execution.context import LineContext, Operation
from kayo.table.execution.pending import PENDING
from kayo.table.execution.run_line import LineResult, run_line
from kayo.table.history.changes import ChangeTracker
from kayo.table.history.entries import CHANGE, TALK, WAIT
from kayo.table.history.transaction import OpenCampaign
from kayo.table.language.line import LONGEST_LINE
from kayo.table.reply import Reply, document_of
from kayo.table.views.status import clock_line, state_json
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph
from kayo.text.files import is_file, printable
from kayo.text.layout import plain

_REPLACED = "The campaign's file has been replaced, and play goes on from what it now holds."


class Table:
    """A campaign that takes lines of the table language. `Table()` is a scratch one."""

    def __init__(self, seed: int | None = None) -> None:
        self._attach(None, seed)

    @classmethod
    def open(cls, path: str | os.PathLike[str], seed: int | None = None) -> Self:
        """The campaign in that file, which is made if it is not there."""
        table = cls.__new__(cls)
        table._attach(Path(path), seed)
        return table

    def _attach(self, path: Path | None, seed: int | None) -> None:
        journal = Journal(path, seed)
        with journal.transaction(writing=False):
            self._open_campaign = OpenCampaign(
                journal,
                ChangeTracker(),
                journal.seed() if seed is None else seed,
                seed_is_given=seed is not None,
            )
        self._lock = threading.Lock()

    def close(self) -> None:
        self._open_campaign.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def do(self, line: str) -> Reply:
        """Carry out one line, whole or not at all. A refusal is a Reply too."""
        return self._do(line, "", None)

    def _do(self, line: str, player: str, operation: Operation | None) -> Reply:
        with self._lock:
            try:
                # The file is locked only once there is something to save, so no look holds up play.
                return self._attempt(line, player, operation, locked=False)
            except OvertakenError:
                return self._attempt(line, player, operation, locked=True)

    def _attempt(self, line: str, player: str, operation: Operation | None, locked: bool) -> Reply:
        open_campaign = self._open_campaign
        command, context = printable(line[:LONGEST_LINE]).strip(), None
        try:
            with open_campaign.transaction(writing=locked):
                context = LineContext(open_campaign, line, player, operation)
                clock = clock_line(context.campaign, Viewer())
                reply = self._reply(command, run_line(context), clock)
        except KayoError as error:
            reply = Reply(
                command=command,
                ok=False,
                text=printable(str(error)),
                error=error.kind,
                _state=self._state_for(context.player if context else player),
            )
        if open_campaign.was_replaced:
            open_campaign.was_replaced = False
            document = Document(Paragraph(_REPLACED), document_of(reply))
            return replace(reply, text=plain(document), _document=document)
        return reply

    def _state_for(self, player: str) -> Callable[[], Json]:
        campaign = self._open_campaign.tracker.saved_campaign
        return lambda: state_json(campaign, Viewer.at(campaign, player))

    def _reply(self, command: str, line_result: LineResult, clock_before: Document) -> Reply:
        first, last = line_result.contexts[0], line_result.contexts[-1]
        campaign, viewer = first.campaign, first.viewer
        parts = [context.document(viewer) for context in line_result.contexts]
        entry = line_result.entry
        number, waiting = None, None
        if campaign.waiting is not None:
            pending = PENDING.read(campaign.waiting)
            waiting = pending.json(viewer)
            if line_result.waits:
                parts.append(pending.prompt(viewer, campaign))
        if entry is not None and entry.kind != WAIT:
            number = entry.number
            if viewer.player:
                number = entry.shown if last.played.narration(viewer) else None
            moved = clock_line(campaign, Viewer()) != clock_before
            if entry.kind != TALK and (moved or last.outcomes):
                parts.append(clock_line(campaign, viewer))
        document = Document(*parts)
        if number is not None and not viewer.player:
            document = (document or Document(Paragraph("Nothing changes."))).numbered(number)
        outcomes = [outcome for step, outcome in last.outcomes if viewer.witnesses(step.secret)]
        result = viewer.json(campaign.game.views.result(outcomes) if outcomes else first.result)
        return Reply(
            command=command,
            ok=True,
            text=plain(document),
            entry=number,
            result=result,
            waiting=waiting,
            _state=self._state_for(first.player),
            _document=document,
        )


def open_campaign_of(table: Table) -> OpenCampaign:
    """For kayo's own terminal and servers, which need more than the public surface."""
    return table._open_campaign


def do_for(table: Table, player: str, line: str, operation: Operation | None = None) -> Reply:
    """Run a line with only that player's rights. An operation runs in place of its verbs."""
    return table._do(line, player, operation)


def copy_of(records: Rows) -> Table:
    """A table in memory, in the state that those records hold."""
    table = Table(0)
    with table._open_campaign.transaction():
        table._open_campaign.enter(Entry(1, CHANGE), records)
    return table


def campaign_of(table: Table) -> Campaign:
    """The campaign as it now is. The caller must not change it."""
    with table._open_campaign.transaction(writing=False):
        return table._open_campaign.tracker.campaign


def open_existing(path: Path) -> Table:
    if not is_file(path):
        raise StorageError(f"There is no campaign {path}; check the name and folder.")
    return Table.open(path)
