"""The question that the GM is asked when a squad stops because its target has fallen."""

from dataclasses import dataclass

from kayo.store.journal import Journal
from kayo.table.campaign import Campaign
from kayo.table.history.entries import CHANGE, Played, played_in
from kayo.text.documents import Document, Hint, Paragraph
from kayo.text.quoting import as_word
from kayo.text.spans import Text, as_typed, command
from kayo.text.spelling import listed, with_ranges


@dataclass(frozen=True)
class StoppedSquad:
    fallen: list[str]
    held_back: list[str]

    @property
    def question(self) -> str:
        return (
            f"{listed(self.fallen, 'and')} {'has' if len(self.fallen) == 1 else 'have'} fallen. "
            f"Should {listed(self.held_back, 'and')} still attack?"
        )

    @property
    def line(self) -> str:
        """It makes them go on."""
        return f"{','.join(map(as_word, with_ranges(self.held_back)))}: again"

    def document(self) -> Document:
        hint = Text(command(self.line), " goes on. Otherwise give another order.")
        return Document(Paragraph(as_typed(self.question)), Hint(hint))


def stopped_in(played: Played) -> StoppedSquad | None:
    return StoppedSquad(played.fallen, played.held_back) if played.held_back else None


def still_stopped(journal: Journal, campaign: Campaign) -> StoppedSquad | None:
    """The question stands until the next change, whoever finished the squad's line."""
    head = journal.last().head
    if campaign.waiting or not head or (entry := journal.entry(head)).kind != CHANGE:
        return None
    return stopped_in(played_in(entry))
