"""What all requests share."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable

from kayo.server import accounts
from kayo.server.lab_runner import LabRunner
from kayo.server.live_table import GM, LiveTable
from kayo.server.maps.pictures import ScaledPictures
from kayo.server.rate_limits import COMMANDS_A_SECOND, RateLimit
from kayo.server.snapshot import Snapshots
from kayo.table.reply import Reply
from kayo.web.address import Address
from kayo.web.links import LINK, Links

_REPLIES_KEPT = 200


class Site:
    def __init__(self, live_table: LiveTable, title: str, address: Address) -> None:
        self.live_table, self.title, self.address = live_table, title, address
        self.links, self.snapshots = Links(live_table), Snapshots(live_table)
        self.pictures = ScaledPictures(live_table)
        self.lab_runner = LabRunner(self.wake_the_gm)
        self.pace = RateLimit(COMMANDS_A_SECOND, 1)
        self.streams: Counter[str] = Counter()  # open pages, by seat
        self.closing = False
        self.changed = asyncio.Event()  # set, and replaced, when anything may have changed
        self._changes: Counter[str] = Counter()  # by seat, those that made no entry
        self._replies: dict[tuple[str, ...], asyncio.Future[Reply]] = {}
        self._run = secrets.token_hex(4)  # begins each ticket, since replies go with the process
        # Cookies take no notice of ports, and one machine can serve several campaigns.
        self.cookie_name = f"kayo-{address.port}"
        live_table.listeners.append(lambda entries, by: self.links.move_back())
        live_table.listeners.append(lambda entries, by: self.wake_pages())
        live_table.credentials.listeners.append(self._wake_for_a_submission)
        if GM not in self.links.seats():
            self.links.issue(GM)

    def link_for(self, seat: str) -> str:
        return self.address.link(f"/join/{self.links.secret(seat, LINK)}")

    def wake_pages(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()

    def wake_the_gm(self) -> None:
        """Redraw the GM's pages after a change that makes no entry, such as a new link."""
        self.wake(GM)

    def wake(self, seat: str) -> None:
        self._changes[seat] += 1
        self.wake_pages()

    def _wake_for_a_submission(self, kind: str) -> None:
        if kind == accounts.KIND:
            self.wake_the_gm()

    def stamp(self, seat: str) -> tuple[str, int]:
        return self.snapshots.of(seat).stamp, self._changes[seat]

    def new_ticket(self) -> str:
        return self._run + secrets.token_hex(8)

    def has_issued(self, ticket: str) -> bool:
        return ticket.startswith(self._run)

    async def once(self, key: tuple[str, ...], work: Callable[[], Awaitable[Reply]]) -> Reply:
        """A request that is sent twice is done once. One that was refused can be tried again."""

        def forget_if_refused(done: asyncio.Future[Reply]) -> None:
            if done.cancelled() or done.exception() or not done.result().ok:
                self._replies.pop(key, None)

        if key not in self._replies:
            if len(self._replies) >= _REPLIES_KEPT:
                del self._replies[next(iter(self._replies))]
            self._replies[key] = asyncio.ensure_future(work())
            self._replies[key].add_done_callback(forget_if_refused)
        return await asyncio.shield(self._replies[key])
