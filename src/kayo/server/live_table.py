"""The table that the web and the MUSH share. All of it runs on the event loop's thread."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from kayo.errors import ForbiddenError, IllegalError, KayoError, NeedsTimeError, UnreadableError
from kayo.server.credentials import Credentials
from kayo.server.workers import BackgroundWorker, QueryAnswer, answer_query
from kayo.store.journal import Journal, Rows
from kayo.table.campaign import Campaign
from kayo.table.execution.context import LineContext, Operation
from kayo.table.history.entries import timeline
from kayo.table.language.line import LONGEST_LINE
from kayo.table.reply import Reply
from kayo.table.table import Table, do_for, open_campaign_of
from kayo.table.views.visibility import ANY_PLAYER, Viewer
from kayo.text.documents import message
from kayo.text.files import printable
from kayo.text.layout import plain

GM = ""  # as a player's name
_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_UNANSWERED = 20  # a page asks for odds again at each change to its form
_SECONDS_FOR_A_LOCK = 0.5  # everybody waits while this thread does

# It is called with the numbers of new entries, and the connection that made them, if any.
Listener = Callable[[range, object], None]


class LiveTable:
    def __init__(self, table: Table) -> None:
        self._table, self._open_campaign = table, open_campaign_of(table)
        self._open_campaign.live = self._open_campaign.served = self._open_campaign.busy = True
        self._database = self._open_campaign.journal.database
        self._database.patience = _SECONDS_FOR_A_LOCK
        self._database.title = "The campaign"  # its path is no business of a player's
        self._writes = self._database.foreign_writes
        self.credentials, self.worker = Credentials(self._open_campaign), BackgroundWorker()
        self._asking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._unanswered: Counter[str] = Counter()  # each player's requests for odds
        self.listeners: list[Listener] = []
        # Each is told the MUSH account whose character the GM has judged on the web.
        self.verdict_listeners: list[Callable[[str], None]] = []
        with self.looking() as journal:
            self.announced = self._open_campaign.loaded.number
            # A long fix in format 1 is slow to read the first time, so that is done before play.
            for fix in journal.fixes_between(0, self.announced):
                journal.entry(fix)

    @property
    def campaign(self) -> Campaign:
        """The campaign as it now is. The caller must not change it."""
        return self._open_campaign.tracker.campaign

    @property
    def version(self) -> tuple[int, int]:
        """It differs whenever the campaign may have changed."""
        return self.announced, self._database.foreign_writes

    @contextmanager
    def looking(self) -> Iterator[Journal]:
        with self._open_campaign.transaction(writing=False):
            yield self._open_campaign.journal

    def records(self) -> Rows:
        return self._open_campaign.tracker.records()

    def player_at(self, character: str) -> str:
        """The rights of whoever plays that character. Without a PC, a player can only watch."""
        seat = self.campaign.seats.get(character)
        return character if seat is not None and seat.pc else ANY_PLAYER

    def viewer(self, player: str) -> Viewer:
        return Viewer.at(self.campaign, player)

    def run(
        self, player: str, line: str, operation: Operation | None = None, by: object = None
    ) -> Reply:
        """`by` gets the reply, and so need not be told of the entry that it makes."""
        self._catch_up()
        reply = do_for(self._table, player and self.player_at(player), line, operation)
        self._announce(by if reply.ok else None)
        return reply

    async def do(self, player: str, line: str, by: object = None) -> Reply:
        try:
            return self.run(player, line, by=by)
        except NeedsTimeError:
            player = player and self.player_at(player)
            found = await self._query(player, line)
            return replace(
                self.run(player, ""),
                command=printable(line).strip(),
                ok=found.error is None,
                text=plain(found.document),
                error=found.error,
                result=found.result,
                _document=found.document,
            )

    async def _query(self, player: str, line: str) -> QueryAnswer:
        work = partial(answer_query, self.records(), player, line)
        self._unanswered[player] += 1
        try:
            if player == GM:
                return await self.worker.run(work)
            if self._unanswered[player] > _MOST_UNANSWERED:
                raise IllegalError("Your earlier odds are still being worked out; wait for them.")
            # One at a time for each, so that the players take turns.
            async with self._asking[player]:
                return await self.worker.run_for_a_player(work)
        except IllegalError as error:
            return QueryAnswer(message(str(error)), error.kind, {})
        finally:
            self._unanswered[player] -= 1

    def speak(self, player: str, line: str, speech: str) -> Reply:
        if len(line) > LONGEST_LINE:
            raise UnreadableError(f"That line is over the limit of {LONGEST_LINE:,} characters.")
        # Later lines are indented, so that none can pass for a ruling or another speaker.
        speech = printable(speech).replace("\n", "\n  ")
        return self.run(player, printable(line), lambda context: context.say(speech, speech=True))

    def say(self, player: str, words: str) -> Reply:
        """Speak in the name of the player's character. The GM narrates instead."""
        if player == ANY_PLAYER:
            raise ForbiddenError("Without a character you can only watch.")
        if not words:
            raise UnreadableError("Type something to say first.")
        speech = f'{player} says, "{words}"' if player else f"[GM] {words}"
        return self.speak(player, f"say {words}", speech)

    def ask_to_take_back(self, player: str) -> Reply:
        """It is only talk, which names the ruling that it is about. Only the GM undoes."""

        def ask(context: LineContext) -> None:
            rulings = (it.played for it in timeline(context.open_campaign.journal))
            last = next((it for it in rulings if it.narration(context.viewer)), None)
            if player == GM or last is None or last.player != player:
                raise IllegalError("The last action is not yours, so speak to the GM about it.")
            context.played.about = last.number
            context.say(f"{player} asks the GM to take back that action.", speech=True)

        return self.run(player, "(asks to take an action back)", ask)

    def _catch_up(self) -> None:
        if self._database.is_locked():
            return
        with suppress(KayoError):  # the next line will meet the same fault, and report it
            self._database.refresh()
            if (writes := self._database.foreign_writes) != self._writes:
                self.credentials.reload()  # which loads the new entries too
                self._writes = writes
                self._announce(None)

    def _announce(self, by: object) -> None:
        fresh = range(self.announced + 1, self._open_campaign.loaded.number + 1)
        if not fresh:
            return
        self.announced = fresh[-1]
        for listener in self.listeners:
            with suppress(KayoError):  # what is saved stays saved, even if it cannot be told now
                listener(fresh, by)

    async def watch(self) -> None:
        """Keep looking for new entries, since the GM's prompt may be writing to the same file."""
        while True:
            self._catch_up()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
