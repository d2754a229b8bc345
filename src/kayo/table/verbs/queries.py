"""Looking at the table. Nothing here is stored."""

from collections.abc import Iterator
from itertools import islice

from kayo.errors import ForbiddenError, UnreadableError
from kayo.table.execution.context import LineContext
from kayo.table.history.entries import change_numbered, story
from kayo.table.history.ledger import ledger_of
from kayo.table.history.stopped_squads import still_stopped
from kayo.table.history.why import explain
from kayo.table.verbs.declaration import TableVerbs
from kayo.table.views.status import status_screen
from kayo.text.documents import Document, Paragraph, spaced
from kayo.text.layout import plain
from kayo.text.words import one_of, read_value, whole

VERBS = TableVerbs()
LOOK = {"players": True, "while_waiting": True}
WATCH = LOOK | {"guests": True}

ENTRY_NUMBER = whole(-(10**9), 10**9)
_LOG_LENGTH = 20
# Over the network. `kayo export` has the whole log.
MOST_SERVED = 200  # entries
LONGEST_SERVED = 40_000  # characters


@VERBS.add(
    "status [WHO]", "the clock, and how everyone is doing", actor=True, objects=True, **WATCH
)
def status(context: LineContext) -> None:
    names = context.actors() or context.arguments.everyone_named()
    context.show(status_screen(context.campaign, context.viewer, names))
    if not context.player and not names:
        squad = still_stopped(context.open_campaign.journal, context.campaign)
        context.show(squad.document() if squad else "")


def _whose_sheets(context: LineContext) -> list[str]:
    campaign = context.campaign
    usual = context.player or campaign.game.referee.is_up(campaign.state)
    if not usual and len(campaign.characters) == 1:
        (usual,) = campaign.characters
    names = context.actors() or context.arguments.everyone_named() or [usual]
    if not names[0]:
        raise UnreadableError(f"Nobody is up, so say whose: `{context.command.verb} NAME`.")
    if not all(map(context.viewer.knows, names)):
        raise ForbiddenError("Only the GM sees an NPC's sheet; `status` shows how they look.")
    return names


@VERBS.add("sheet [WHO]", "a character's whole sheet", actor=True, **LOOK)
def sheet(context: LineContext) -> None:
    campaign = context.campaign
    for name in _whose_sheets(context):
        who = campaign.cast[name]
        sections = campaign.game.views.card_now(who, campaign.state)
        noted = campaign.notes_on(name, secret_too=not context.player)
        notes = [Paragraph(f"Note: {note}") for note in noted]
        heading = Paragraph(f"{name} ({'PC' if who.pc else 'NPC'}, {who.side})")
        context.show(spaced(heading, *(section.grid() for section in sections), *notes))


@VERBS.add("cha [WHO]", "a character's characteristics as they are now", actor=True, **LOOK)
def cha(context: LineContext) -> None:
    campaign = context.campaign
    for name in _whose_sheets(context):
        section = campaign.game.views.characteristics(campaign.cast[name], campaign.state)
        context.show(Document(section.grid()))


@VERBS.add("ledger [WHO] [N|all]", "gains and losses of Karma, and why", actor=True, **LOOK)
def ledger(context: LineContext) -> None:
    loose, served = context.arguments.words.loose, context.open_campaign.served
    length: int | None = _LOG_LENGTH
    if loose and loose[-1].lower() == "all":
        length = None
        loose.pop()
    elif loose and loose[-1].isdecimal():
        length = read_value("The length", loose.pop(), whole(1, 10**9))
    if served:
        length = min(length or MOST_SERVED, MOST_SERVED)
    names, journal = _whose_sheets(context), context.open_campaign.journal
    if served and len(names) > 1:
        raise UnreadableError("That takes one character at a time.")
    campaign, viewer = context.campaign, context.viewer
    context.show(
        spaced(*(ledger_of(campaign, journal, viewer, it, length, served) for it in names))
    )


@VERBS.add("log [N|all]", f"the last {_LOG_LENGTH} things that happened, or the last N", **WATCH)
def log(context: LineContext) -> None:
    arguments = context.arguments
    length: int | None = _LOG_LENGTH
    if arguments.words.loose and arguments.words.loose[0].isalpha():
        arguments.value("the length", one_of(["all"]))
        length = None
    elif arguments.words.loose:
        length = arguments.value("the length", whole(1, 10**9))
    if context.open_campaign.served:
        length = min(length or MOST_SERVED, MOST_SERVED)
    entries: list[Document] = []
    size = 0
    for entry in islice(_log_entries(context), length):
        if context.open_campaign.served and size > LONGEST_SERVED:
            break
        entries.append(entry)
        size += len(plain(entry))
    context.show(Document(*reversed(entries)) or "Nothing has happened yet.")


def _log_entries(context: LineContext) -> Iterator[Document]:
    """Newest first. Only the GM reads what was typed."""
    viewer = context.viewer
    for entry, played in story(context.open_campaign.journal):
        told = played.narration(viewer)
        if not viewer.player:
            yield Document(Paragraph(played.typed(), number=entry.number), told.indented(4))
        elif told:
            yield told.numbered(entry.shown)


@VERBS.add("why [N]", "the working of the last change, or of number N", **WATCH)
def why(context: LineContext) -> None:
    arguments, journal = context.arguments, context.open_campaign.journal
    number = arguments.value("the entry", ENTRY_NUMBER) if arguments.words.loose else -1
    context.show(
        explain(change_numbered(journal, number, context.viewer)[0], journal, context.viewer)
    )
