"""What has just happened, cut down to what one player wants at a glance."""

from dataclasses import dataclass, replace

from kayo.server.feed import FeedItem
from kayo.server.snapshot import Snapshot
from kayo.table.views.page_words import page_document
from kayo.text.documents import Block, Document, Paragraph, Results
from kayo.text.spans import Span, Style

_ENTRIES_RECALLED = 4  # so that a pass or a remark does not at once hide a blow that he took
_OTHERS_SHOWN = 2  # lines, besides his own
_LONGEST_UNEVENTFUL = 3  # paragraphs, of an entry that affects nobody


@dataclass(frozen=True)
class Recent:
    shown: list[Document]  # oldest first
    news: Document  # the last of them, if he should be told of it wherever he is looking
    news_id: str  # it differs for the next news, even if that reads the same


def recent_for(snapshot: Snapshot, own: list[str]) -> Recent:
    last_number = snapshot.log[-1].number if snapshot.log else 0
    if snapshot.reversal:
        told = _at_a_glance(snapshot.reversal, own)
        return Recent([told], told, f"{snapshot.reversal.kind} {last_number}")
    entries = snapshot.log[-_ENTRIES_RECALLED:]
    his = [it for it in entries if not it.named.isdisjoint(own)][-1:]
    is_news = his == entries[-1:]
    shown = [_at_a_glance(it, own) for it in (his if is_news else his + entries[-1:])]
    return Recent(shown, Document(*shown) if is_news else Document(), str(last_number))


def _at_a_glance(told: FeedItem, own: list[str]) -> Document:
    """No headline is cut short, since its end may be what says hit or miss."""
    blocks = page_document(told.document).blocks
    if any(isinstance(it, Results) for it in blocks):
        return Document(*(_his_lines_first(it, own) for it in blocks))
    # Such as the arrival of a whole cast, which would push his buttons out of sight.
    if len(blocks) > _LONGEST_UNEVENTFUL:
        return Document(blocks[0], _left_out(len(blocks) - 2), blocks[-1])
    return Document(*blocks)


def _left_out(count: int) -> Paragraph:
    return Paragraph(Span(f"The log has {count} more lines.", Style.DIM))


def _his_lines_first(block: Block, own: list[str]) -> Block | Document:
    if not isinstance(block, Results):
        return block
    his = [line for line in block.lines if line[0] in own]
    others = [line for line in block.lines if line[0] not in own]
    if len(others) <= _OTHERS_SHOWN + 1:
        return replace(block, lines=his + others)
    rest = _left_out(len(others) - _OTHERS_SHOWN)
    return Document(replace(block, lines=his + others[:_OTHERS_SHOWN]), rest)
