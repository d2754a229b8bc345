"""A secret link for each seat, and the cookie that it is exchanged for."""

import secrets

from kayo.server.kept_drafts import owner_at, throw_away_all
from kayo.server.live_table import LiveTable

_KIND = "link"
LINK, COOKIE = "link", "cookie"
_NEWCOMER = "new:"


class Links:
    """A seat is named after its character, or is the GM's, the spectators' or a newcomer's.

    Its link is kept under the character's id, so that it follows him through a change of name.
    """

    def __init__(self, live_table: LiveTable) -> None:
        self._live_table, self._credentials = live_table, live_table.credentials

    def secret(self, seat: str, kind: str) -> str:
        return str(self._credentials.all(_KIND).get(self._key_of(seat), {}).get(kind, ""))

    def seats(self) -> list[str]:
        return [
            seat for seat in map(self._seat_of, self._credentials.all(_KIND)) if seat is not None
        ]

    def issue(self, *seats: str) -> None:
        """Whatever those seats had before stops working."""
        fresh = {
            self._key_of(seat): {kind: secrets.token_urlsafe(16) for kind in (LINK, COOKIE)}
            for seat in seats
        }
        self._credentials.keep(_KIND, fresh)

    def welcome(self, player: str) -> None:
        """A seat for somebody who has yet to make his character."""
        record = {kind: secrets.token_urlsafe(16) for kind in (LINK, COOKIE)} | {"player": player}
        self._credentials.keep(_KIND, {_NEWCOMER + secrets.token_hex(6): record})

    def newcomer_at(self, seat: str) -> str:
        """The name of the player, if that is such a seat."""
        return self.secret(seat, "player") if seat.startswith(_NEWCOMER) else ""

    def move(self, key: str, character: str) -> None:
        """Whoever has the link that is kept under that key now plays that character."""
        if record := self._credentials.all(_KIND).get(key):
            moved = record | {"earlier": key}
            self._credentials.keep(_KIND, {key: None, self._key_of(character): moved})

    def move_back(self) -> None:
        """A link returns to where it was, if the character that it moved to has gone."""
        links, campaign = self._credentials.all(_KIND), self._live_table.campaign
        for key, record in list(links.items()):
            earlier = record.get("earlier")
            if earlier and not campaign.name_of(key) and earlier not in links:
                self._credentials.keep(_KIND, {key: None, earlier: record | {"earlier": ""}})

    def revoke(self, seat: str) -> None:
        """Whoever has the seat next does not inherit its drafts."""
        throw_away_all(self._live_table, owner_at(self._key_of(seat)))
        self._credentials.keep(_KIND, {self._key_of(seat): None})

    def seat_with(self, kind: str, offered: str) -> str | None:
        for key, record in self._credentials.all(_KIND).items():
            if secrets.compare_digest(record[kind].encode(), offered.encode(errors="replace")):
                return self._seat_of(key)
        return None

    def _key_of(self, seat: str) -> str:
        campaign = self._live_table.campaign
        return campaign.id_of(seat) if seat in campaign.seats else seat

    def _seat_of(self, key: str) -> str | None:
        """The link of somebody who has gone is no seat, if another has been given his name."""
        campaign = self._live_table.campaign
        return campaign.name_of(key) or (None if key in campaign.seats else key)
