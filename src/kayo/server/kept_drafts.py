"""Each person's drafts on the web, with their own undo. They are kept outside the history."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from kayo.core.json_data import Json
from kayo.errors import IllegalError
from kayo.server.drafts import Draft
from kayo.server.live_table import LiveTable

KIND = "draft"
THE_GMS = "web"
_PLAYER = "seat "
_STEPS_KEPT = 40
_OF = "\n"  # parts a draft's owner from the character that it changes; no name has one


def owner_at(seat_key: str) -> str:
    """Of a player's drafts, from his character's id or the name of a newcomer's seat."""
    return _PLAYER + seat_key


def seat_key_of(owner: str) -> str:
    return owner.removeprefix(_PLAYER)


def throw_away_all(live_table: LiveTable, owner: str) -> None:
    own = [it for it in live_table.credentials.all(KIND) if it.partition(_OF)[0] == owner]
    live_table.credentials.keep(KIND, dict.fromkeys(own))


class Status(StrEnum):
    OPEN = ""
    SUBMITTED = "submitted"
    RETURNED = "returned"
    APPROVED = "approved"


@dataclass(frozen=True)
class KeptDraft:
    """A person has one draft of a new character, and one of each sheet that he is changing."""

    live_table: LiveTable
    owner: str
    replaces: str  # the name of the character whose sheet it changes, if any
    draft: Draft
    began_from: Json = field(default_factory=dict)  # that sheet, as it then was
    earlier: tuple[Json, ...] = ()
    later: tuple[Json, ...] = ()
    last_change: str = ""  # so that typing in one field is one step to undo
    status: Status = Status.OPEN
    word: str = ""  # why the GM sent it back, or whom he approved
    warnings: tuple[str, ...] = ()  # about what was pasted

    @classmethod
    def of(cls, live_table: LiveTable, owner: str, replaces: str = "") -> Self:
        fresh = cls.begun(live_table, owner, replaces)
        record = live_table.credentials.all(KIND).get(fresh.key())
        if record and record.get("status") == Status.APPROVED:
            # The next draft starts afresh, but one step back is the work that was approved.
            approved = {key: record[key] for key in fresh.draft.record()}
            return replace(fresh, status=Status.APPROVED, word=record["name"], earlier=(approved,))
        with suppress(IllegalError):  # it was begun for another game
            if record:
                return replace(
                    fresh._at(record),
                    began_from=record.get("began_from", {}),
                    earlier=tuple(record.get("earlier", ())),
                    later=tuple(record.get("later", ())),
                    last_change=record.get("last_change", ""),
                    status=Status(record.get("status", "")),
                    word=record.get("word", ""),
                    warnings=tuple(record.get("warnings", ())),
                )
        return fresh

    @classmethod
    def begun(cls, live_table: LiveTable, owner: str, replaces: str) -> Self:
        campaign, is_the_gms = live_table.campaign, owner == THE_GMS
        if not replaces:
            return cls(
                live_table, owner, "", replace(Draft.begun(live_table, ""), is_the_gms=is_the_gms)
            )
        # Experience takes a character past the budget for a new one.
        draft = Draft(campaign, 0, replaces, campaign.cast[replaces].sheet, is_the_gms)
        return cls(live_table, owner, replaces, draft, draft.record()["sheet"])

    @classmethod
    def submitted(cls, live_table: LiveTable) -> list[Self]:
        found: list[Self] = []
        for key, record in live_table.credentials.all(KIND).items():
            owner, _, character_id = key.partition(_OF)
            replaces = live_table.campaign.name_of(character_id)
            if record.get("status") == Status.SUBMITTED and bool(replaces) == bool(character_id):
                found.append(cls.of(live_table, owner, replaces))
        return [it for it in found if it.status == Status.SUBMITTED]

    def key(self) -> str:
        campaign = self.live_table.campaign
        return self.owner + _OF + campaign.id_of(self.replaces) if self.replaces else self.owner

    def _at(self, record: Json) -> Self:
        found = Draft.resumed(self.live_table, record)
        return replace(
            self, draft=replace(self.draft, name=self.replaces or found.name, sheet=found.sheet)
        )

    def is_begun(self) -> bool:
        return self.key() in self.live_table.credentials.all(KIND)

    def is_out_of_date(self) -> bool:
        """Whether the sheet that it changes has been changed some other way meanwhile."""
        if not self.replaces:
            return False
        campaign = self.live_table.campaign
        return (
            campaign.game.records.read_sheet(self.began_from) != campaign.cast[self.replaces].sheet
        )

    def changed(self, draft: Draft, what: str = "") -> Self:
        if draft == self.draft:
            return self
        is_the_same_step = bool(what) and what == self.last_change
        earlier = self.earlier if is_the_same_step else (*self.earlier, self.draft.record())
        after = replace(self, draft=draft, earlier=earlier[-_STEPS_KEPT:], later=())
        return after._reopened(what)

    def undone(self) -> Self:
        if not self.earlier:
            raise IllegalError("There is nothing to undo.")
        later = (*self.later, self.draft.record())
        return replace(
            self._at(self.earlier[-1]), earlier=self.earlier[:-1], later=later, warnings=()
        )._reopened("")

    def redone(self) -> Self:
        if not self.later:
            raise IllegalError("There is nothing to redo.")
        earlier = (*self.earlier, self.draft.record())
        return replace(self._at(self.later[-1]), earlier=earlier, later=self.later[:-1])._reopened(
            ""
        )

    def _reopened(self, what: str) -> Self:
        """The GM's reason stays in view while the player acts on it."""
        status = self.status if self.status == Status.RETURNED else Status.OPEN
        return replace(self, status=status, last_change=what)

    def keep(self) -> None:
        record = self.draft.record() | {
            "began_from": self.began_from,
            "earlier": list(self.earlier),
            "later": list(self.later),
            "last_change": self.last_change,
            "status": str(self.status),
            "word": self.word,
            "warnings": list(self.warnings),
        }
        self.live_table.credentials.keep(KIND, {self.key(): record})

    def throw_away(self) -> None:
        self.live_table.credentials.keep(KIND, {self.key(): None})
