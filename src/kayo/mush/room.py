"""Everybody who is connected, and what each of them is told."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from kayo.mush.rendering import NARROWEST, WIDEST, for_client
from kayo.mush.telnet import TelnetConnection
from kayo.server.accounts import Account, Accounts
from kayo.server.feed import Awaited, FeedItem, awaited, news
from kayo.server.live_table import GM, LiveTable
from kayo.table.history.entries import TALK
from kayo.table.views.visibility import ANY_PLAYER
from kayo.text.documents import Document, as_document
from kayo.text.help_files import Topic
from kayo.text.spelling import exact, fold
from kayo.text.tables import WIDTH

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


@dataclass(eq=False)
class Visitor:
    room: "Room"
    telnet: TelnetConnection
    name: str = ""  # empty before logging in
    guest: bool = False
    guests_colour: bool | None = None
    arrived: float = field(default_factory=time.monotonic)
    active: float = field(default_factory=time.monotonic)
    entered: bool = False  # the command now running has made an entry in the log
    character_is_gone: bool = False  # the player has been told so
    last_awaited: Awaited | None = None  # the last prompt that was sent

    @property
    def account(self) -> Account:
        """Read afresh each time, so that a change of rights takes hold at once."""
        return (None if self.guest else self.room.accounts.get(self.name)) or Account(self.name)

    @property
    def player(self) -> str:
        account = self.account
        return GM if account.gm else self.room.live_table.player_at(self.room.character_of(account))

    @property
    def speaker(self) -> str:
        """The name that speech begins with: the character's, if there is one."""
        return self.handle if self.player in (GM, ANY_PLAYER) else self.player

    @property
    def handle(self) -> str:
        """The name out of character. It is marked if it is also the name of a character."""
        live_table, player = self.room.live_table, self.player
        borrowed = player and exact(
            self.name, live_table.viewer(ANY_PLAYER).roster(live_table.campaign).cast
        )
        return f"{self.name} (account)" if borrowed and borrowed != player else self.name

    def send(self, shown: Document | str, ruling: bool = False) -> None:
        columns = self.telnet.columns
        width = max(NARROWEST, min(columns - 2, WIDEST)) if columns else WIDTH
        wanted = self.guests_colour if self.guest else self.account.colour
        colour = self.telnet.speaks_telnet() if wanted is None else wanted
        if shown:
            self.telnet.send(for_client(as_document(shown), width, colour, ruling))

    def tell(self, told: FeedItem) -> None:
        numbered = told.document and told.line and not told.speech
        document = told.document.numbered(told.number) if numbered else told.document
        self.send(document, ruling=not told.speech)

    def report_seat_change(self) -> None:
        """Say so if the player's character has been removed, or has come back."""
        character = self.account.character
        gone = bool(character) and self.player == ANY_PLAYER
        if gone == self.character_is_gone:
            return
        self.character_is_gone = gone
        if gone:
            loss = f"{character} is no longer in the campaign, so you can only watch."
            if self.room.character_of(self.account):
                loss = "Your character is now an NPC, so you can only watch."
            self.send(loss, ruling=True)
        elif character:
            self.send(f"You play {self.player}.", ruling=True)

    def prompt_for(self, now: Awaited, reply: Document | None = None) -> None:
        """Say what the table waits for, if that has changed and the reply has not said it."""
        if now == self.last_awaited:
            return
        self.last_awaited = now
        self.send(now.prompt.without(Document(reply)), ruling=True)
        campaign = self.room.live_table.campaign
        wanted = "It is your turn to act" if campaign.waiting is None else "Your answer is wanted"
        for name in campaign.played_by(self.player):
            if name in now.wanted:
                self.send(f"{wanted}, {name}.", ruling=True)


class Room:
    def __init__(self, live_table: LiveTable, topics: Sequence[Topic]) -> None:
        self.live_table, self.topics = live_table, topics
        self.accounts = Accounts(live_table.credentials)
        self.visitors: list[Visitor] = []
        self.code = "-".join(
            "".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3)
        )
        live_table.listeners.append(self._broadcast)
        live_table.verdict_listeners.append(self._deliver_verdict)

    def present(self) -> list[Visitor]:
        return [each for each in self.visitors if each.name]

    def character_of(self, account: Account) -> str:
        """What the account's character is called now, or nothing if it has none here."""
        return self.live_table.campaign.name_of(account.character)

    def connected_as(self, name: str) -> list[Visitor]:
        return [it for it in self.present() if not it.guest and fold(it.name) == fold(name)]

    def tell_account(self, name: str, text: str) -> None:
        for visitor in self.connected_as(name):
            visitor.send(text, ruling=True)

    def deliver_rejection(self, name: str) -> None:
        account = self.accounts.get(name)
        if account and account.word and self.connected_as(name):
            self.tell_account(name, f"The GM sends your character back: {account.word}")
            self.accounts.change(name, word="")

    def _deliver_verdict(self, name: str) -> None:
        account = self.accounts.named(name)
        if account.word:
            self.deliver_rejection(name)
            return
        self.tell_account(name, f"The GM approves. You play {self.character_of(account)}.")
        for visitor in self.connected_as(name):
            visitor.last_awaited = None
            visitor.prompt_for(self.awaited_for(visitor.player))

    def tell_others(self, source: Visitor, text: str, gms_only: bool = False) -> None:
        for visitor in self.present():
            if visitor is not source and (visitor.account.gm or not gms_only):
                visitor.send(text, ruling=True)

    def awaited_for(self, player: str) -> Awaited:
        return awaited(self.live_table.campaign, self.live_table.viewer(player and ANY_PLAYER))

    def _broadcast(self, entries: range, by: object) -> None:
        """All players see the same, so each entry is worded twice however many are here."""
        if not self.visitors:
            return
        viewers = {player: self.live_table.viewer(player) for player in (GM, ANY_PLAYER)}
        with self.live_table.looking() as journal:
            told = {
                player: [news(journal, number, viewer) for number in entries]
                for player, viewer in viewers.items()
            }
        only_talk = all(each.kind == TALK for each in told[GM])
        wanted = {} if only_talk else {player: self.awaited_for(player) for player in viewers}
        for visitor in self.present():
            if visitor is by:
                visitor.entered = True
                continue
            player = GM if visitor.account.gm else ANY_PLAYER
            for each in told[player]:
                visitor.tell(each)
            visitor.report_seat_change()
            if wanted:
                visitor.prompt_for(wanted[player])
