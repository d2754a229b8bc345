"""What a served campaign keeps outside its history: accounts, links, and their settings."""

import json
from collections.abc import Callable

from kayo.core.json_data import Json
from kayo.store.journal import damaged, to_json
from kayo.table.history.transaction import OpenCampaign


class Credentials:
    """Records by kind and name. They are never undone, and never exported."""

    def __init__(self, open_campaign: OpenCampaign) -> None:
        self._open_campaign, self._journal = open_campaign, open_campaign.journal
        self._records: dict[str, Json] = {}
        self.listeners: list[Callable[[str], None]] = []  # each is told the kind that has changed
        self.reload()

    def reload(self) -> None:
        with self._open_campaign.transaction(writing=False):
            texts = self._journal.private()
        self._records = {}
        for key, text in texts.items():
            kind, _, name = key.partition(":")
            try:
                self.all(kind)[name] = json.loads(text)
            except ValueError:
                raise damaged(f"the {kind} {name} cannot be read") from None

    def all(self, kind: str) -> Json:
        return self._records.setdefault(kind, {})

    def keep(self, kind: str, records: Json) -> None:
        """Save all of them in one transaction. A record of None is deleted."""
        with self._open_campaign.transaction():
            for name, record in records.items():
                text = None if record is None else to_json(record)
                self._journal.keep_private(f"{kind}:{name}", text)
        kept = self.all(kind) | records
        self._records[kind] = {name: it for name, it in kept.items() if it is not None}
        for listener in self.listeners:
            listener(kind)
