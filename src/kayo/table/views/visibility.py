"""The one place where secrets are kept: from state, results, rows, refusals and names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import overload

from kayo.core.json_data import Json
from kayo.core.trace import CITE, EVENT, TOTAL, Row
from kayo.games.briefs import Briefs
from kayo.games.restricted import Restricted
from kayo.table.campaign import Campaign
from kayo.table.language.names import Roster

WITHOUT_NUMBERS = "veiled"  # an event without its numbers
SOMEONE = "someone"
ANY_PLAYER = "?"  # all players see the same, and differ only in what they may do


@dataclass(frozen=True)
class Viewer:
    """The GM sees everything. Players see each other's numbers, no NPC's, and nobody hidden."""

    player: str = ""
    pcs: frozenset[str] = frozenset()
    hidden: frozenset[str] = frozenset()

    @classmethod
    def at(cls, campaign: Campaign, player: str) -> "Viewer":
        if not player:
            return cls()
        seats = campaign.seats.items()
        pcs = frozenset(name for name, seat in seats if seat.pc)
        hidden = {name for name, seat in seats if seat.hidden}
        # Older entries know a renamed character by his first name.
        hidden |= set(map(campaign.id_of, hidden)) - campaign.seats.keys()
        return cls(player, pcs, frozenset(hidden))

    def recalling(self, pcs: Iterable[str], hidden: Iterable[str]) -> "Viewer":
        """The viewer of an old entry, for whom what was secret then stays secret."""
        if not self.player:
            return self
        return Viewer(self.player, frozenset(pcs), self.hidden.union(hidden))

    def remembering(self, campaign: Campaign) -> "Viewer":
        """This viewer, knowing also who is a PC and who is hidden in the campaign as it is now."""
        now = Viewer.at(campaign, self.player)
        return Viewer(self.player, self.pcs | now.pcs, self.hidden | now.hidden)

    def knows(self, owner: str) -> bool:
        """Whether this viewer sees that character's numbers. Numbers with no owner are public."""
        return not self.player or not owner or owner in self.pcs

    def witnesses(self, secret: bool) -> bool:
        return not (secret and self.player)

    def roster(self, campaign: Campaign, aliases: Mapping[str, str] | None = None) -> Roster:
        if not self.hidden:
            return Roster(campaign.cast, aliases)
        seen = {name: who for name, who in campaign.cast.items() if name not in self.hidden}
        return Roster(seen, aliases)

    @overload
    def json(self, value: Json) -> Json: ...

    @overload
    def json(self, value: list[Json]) -> list[Json]: ...

    def json(self, value: object) -> object:
        """The JSON without the fields that this viewer may not see, and with no hidden name."""
        return self._unwrapped(value)

    def _unwrapped(self, value: object) -> object:
        if isinstance(value, Restricted):
            return self._unwrapped(value.value) if self._may_see(value) else value.otherwise
        if isinstance(value, list):
            return [self._unwrapped(item) for item in value if self._shows(item)]
        if isinstance(value, dict):
            return {key: self._unwrapped(item) for key, item in value.items() if self._shows(item)}
        return value

    def _shows(self, value: object) -> bool:
        return not isinstance(value, Restricted) or bool(value.otherwise) or self._may_see(value)

    def _may_see(self, value: Restricted) -> bool:
        if value.public:
            return not self.hidden.issuperset((value.owner, *value.others))
        return self.knows(value.owner)

    def reason(self, refusal: str) -> str:
        if not self.hidden:
            return refusal
        names = "|".join(map(re.escape, sorted(self.hidden, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", SOMEONE, refusal)

    def rows(self, rows: list[Row], briefs: Briefs) -> list[Row]:
        if not self.player:
            return rows
        return list(self._filtered(self._without_unseen_verdicts(rows, briefs)))

    def _without_unseen_verdicts(self, rows: list[Row], briefs: Briefs) -> Iterator[Row]:
        """A hit is its target's event, and alone it would seem to end the attack before it."""
        is_seen = True
        for row in rows:
            if row.kind == EVENT and row.label in briefs.attacks:
                is_seen = any(self._event(row))
            is_verdict = row.kind == EVENT and row.label in briefs.verdicts
            if is_seen or not is_verdict or row.owner in self.pcs:
                yield row

    def _filtered(self, rows: Iterable[Row]) -> Iterator[Row]:
        terms: list[Row] = []
        for row in rows:
            if row.kind == EVENT:
                yield from self._event(row)
            elif row.kind == CITE:
                yield from [row] if self.knows(row.owner) else []
            elif row.kind != TOTAL:
                terms.append(row)
            else:
                # One secret term could be worked out from the rest of its sum, so it all goes.
                if all(self.knows(each.owner) for each in (*terms, row)):
                    yield from (*terms, row)
                terms = []

    def _event(self, row: Row) -> Iterator[Row]:
        """What a hidden character does is seen only when he does it to a player's."""
        unseen = row.owner in self.hidden
        if unseen and not self.pcs.intersection(row.facts):
            return
        known = self.knows(row.owner)
        facts = [
            SOMEONE if fact in self.hidden else fact if known or isinstance(fact, str) else ""
            for fact in row.facts
        ]
        if unseen:
            facts = [it if it in self.pcs or it == SOMEONE else "something" for it in facts]
        kind = EVENT if known else WITHOUT_NUMBERS
        yield replace(row, kind=kind, owner=SOMEONE if unseen else row.owner, facts=facts)
