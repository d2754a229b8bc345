"""The characters that await the GM, whether they were made on the web or on the MUSH."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, replace

from kayo.errors import IllegalError
from kayo.server import kept_drafts
from kayo.server.accounts import Account, Accounts
from kayo.server.drafts import Draft
from kayo.server.kept_drafts import KeptDraft, Status
from kayo.store.journal import to_json
from kayo.table.reply import Reply
from kayo.text.spelling import exact
from kayo.web.site import Site


@dataclass(frozen=True)
class Submission:
    site: Site
    maker: str
    draft: Draft
    source: KeptDraft | Account

    @property
    def key(self) -> str:
        source = self.source
        kept = f"mush {source.name}" if isinstance(source, Account) else f"web {source.key()}"
        return hashlib.sha256(kept.encode()).hexdigest()[:16]

    @property
    def where(self) -> str:
        return "on the MUSH" if isinstance(self.source, Account) else "on the web"

    @property
    def replaces(self) -> str:
        return "" if isinstance(self.source, Account) else self.source.replaces

    def digest(self) -> str:
        """It keeps the GM from approving a version that he has not seen."""
        return hashlib.sha256(to_json(self.draft.record()).encode()).hexdigest()[:16]

    def changes(self) -> list[str]:
        old = self.draft.campaign.cast[self.replaces].sheet
        return self.draft.changes_from(replace(self.draft, sheet=old))

    def approve(self, overruled: bool) -> Reply:
        live_table, source = self.site.live_table, self.source
        if isinstance(source, KeptDraft) and source.replaces:
            return self._approve_a_change(source, overruled)
        if exact(self.draft.name, live_table.campaign.cast):
            raise IllegalError(f"The name {self.draft.name} is taken. Send it back for another.")
        reply = self.draft.bring_in(live_table, overruled=overruled)
        if not reply.ok:
            return reply
        # The draft is kept, so that an undo does not lose the player's work.
        character_id = live_table.campaign.id_of(self.draft.name)
        if isinstance(source, Account):
            seated = replace(source, submitted=False, word="")
            Accounts(live_table.credentials).seat(seated, character_id)
            self._tell_the_mush(source)
        else:
            replace(source, status=Status.OPEN).keep()
            replace(source, owner=kept_drafts.owner_at(character_id), status=Status.APPROVED).keep()
            self.site.links.move(kept_drafts.seat_key_of(source.owner), self.draft.name)
            self.site.wake(self.draft.name)
        return reply

    def _approve_a_change(self, source: KeptDraft, overruled: bool) -> Reply:
        if source.is_out_of_date() and not overruled:
            raise IllegalError(
                f"{source.replaces}'s sheet has changed since this was begun, and approving it "
                "would undo that. Send it back, or overrule."
            )
        reply = self.draft.take_the_place_of(self.site.live_table, source.replaces, overruled)
        if reply.ok:
            replace(source, status=Status.APPROVED).keep()
            self.site.wake(source.replaces)
        return reply

    def send_back(self, reason: str) -> None:
        live_table, source = self.site.live_table, self.source
        if isinstance(source, Account):
            Accounts(live_table.credentials).change(source.name, submitted=False, word=reason)
            self._tell_the_mush(source)
        else:
            replace(source, status=Status.RETURNED, word=reason).keep()
            self.site.wake(_seat_of(self.site, source))

    def _tell_the_mush(self, account: Account) -> None:
        for listener in self.site.live_table.verdict_listeners:
            listener(account.name)


def _seat_of(site: Site, kept: KeptDraft) -> str:
    key = kept_drafts.seat_key_of(kept.owner)
    return site.live_table.campaign.name_of(key) or key


def submissions(site: Site) -> list[Submission]:
    live_table, found = site.live_table, list[Submission]()
    for kept in KeptDraft.submitted(live_table):
        seat = _seat_of(site, kept)
        maker = site.links.newcomer_at(seat) or f"{seat}'s player"
        if seat in site.links.seats() or seat in live_table.campaign.seats:
            found.append(Submission(site, maker, kept.draft, kept))
    for account in Accounts(live_table.credentials).all():
        with suppress(IllegalError):  # it was begun for another game
            if account.submitted:
                draft = Draft.resumed(live_table, account.draft)
                found.append(Submission(site, account.name, draft, account))
    return found
