"""Looking through the stock, and adding a foe from it."""

from collections.abc import Sequence
from itertools import groupby

from kayo.core.opaque import Sheet
from kayo.errors import ForbiddenError, UnreadableError
from kayo.games.sheets import NamedSheet
from kayo.games.stock import STOCK, Foe, Gear, foes_of, gear_of, sheet_of
from kayo.table.campaign import Campaign
from kayo.table.execution.context import LineContext
from kayo.table.verbs import waiting
from kayo.table.verbs.characters import add_armed, arms_in, joining_in
from kayo.table.verbs.declaration import TableVerbs
from kayo.text.documents import Document, Gap, Grid, Heading, Paragraph, message, prose
from kayo.text.spelling import exact, pick

VERBS = TableVerbs()
ADD = "add"
_FOES, _GEAR = "foes", "gear"

Entry = Foe | Gear


@VERBS.add(
    "stock [add] [NAME] [xN] [name=] [side=] [hidden]",
    "list the ready-made gear and foes, look at one, or add a foe",
    (
        "`stock` names them all, `stock weapons` or `stock foes` describes some, and `stock NAME` "
        "shows one. `give WHO stock NAME` gives a piece of gear.",
        "The GM adds one foe with `stock add NAME`, and a squad with `stock NAME x4`. Either takes "
        "the options of `npc`. Players see only the gear.",
    ),
    players=True,
    while_waiting=True,
)
def stock(context: LineContext) -> None:
    campaign, arguments = context.campaign, context.arguments
    foes = [] if context.player else foes_of(campaign.game.id)
    entries: list[Entry] = [*foes, *gear_of(campaign.game.id)]
    if not arguments.has_words():
        arguments.finish(STOCK)
        context.show(_contents(entries, for_the_gm=not context.player))
        return
    adds = exact(arguments.words.loose[0], [ADD]) and arguments.word(ADD)
    by_name, shelves = {it.id: it for it in entries}, _shelves(entries)
    typed = arguments.title("a foe that `stock` lists", [*by_name, *shelves])
    if context.player and (adds or exact(typed, [_FOES])):
        raise ForbiddenError("Only the GM can see and add the stock's foes; `stock` lists gear.")
    name = pick(typed, [*by_name, *shelves], "stock gear" if context.player else "foe or gear")
    entry = by_name.get(name)
    if adds or arguments.has_words() or arguments.words.options:
        _add(context, name, entry)
    elif entry is None:
        context.show(_described(shelves[name]))
    else:
        context.show(_foe_shown(campaign, entry) if isinstance(entry, Foe) else _gear_shown(entry))


def foe_sheet(campaign: Campaign, foe: Foe) -> Sheet:
    return sheet_of(foe, campaign.game.sheets, campaign.edition)


def first_words(game_id: str) -> list[str]:
    """What the GM can type after `stock`."""
    entries: list[Entry] = [*foes_of(game_id), *gear_of(game_id)]
    return [ADD, *_shelves(entries), *(it.id for it in entries)]


def _shelves(entries: list[Entry]) -> dict[str, list[Entry]]:
    """By each word that lists some of them: `foes`, `gear`, and any word of a group of gear."""
    shelves: dict[str, list[Entry]] = {}
    for entry in entries:
        for word in [_FOES] if isinstance(entry, Foe) else [_GEAR, *entry.group.lower().split()]:
            shelves.setdefault(word, []).append(entry)
    return shelves


def _add(context: LineContext, name: str, entry: Entry | None) -> None:
    if entry is None:
        raise UnreadableError(f"`stock {name}` is a list, and takes no more words.")
    if isinstance(entry, Gear):
        raise UnreadableError(
            f"The {name} is gear, and not a foe; `give WHO stock {name}` gives it."
        )
    if context.campaign.waiting:
        raise waiting.still_waiting(context)
    form, typed = context.campaign.game.sheets, context.arguments.words
    joining, arms = joining_in(typed), arms_in(context)
    if len(typed.loose) == 1 and typed.loose[0].isdigit():
        raise UnreadableError(f"For copies, write x{typed.loose[0]}.")
    sheet = form.edit(foe_sheet(context.campaign, entry), typed)
    add_armed(context, NamedSheet(entry.title, form.game, sheet, npc=True), joining, arms)


def _contents(entries: Sequence[Entry], for_the_gm: bool) -> Document:
    groups = [
        Document(Paragraph(f"{group}:"), prose(" ".join(it.id for it in members), 2))
        for group, members in groupby(entries, lambda it: it.group)
    ]
    hint = "`stock weapons` describes a group, and `stock NAME` shows one."
    if for_the_gm:
        hint += " `stock add NAME` or `stock NAME x4` adds foes, and `give WHO stock NAME` gear."
    return Document(*groups, message(hint))


def _described(entries: Sequence[Entry]) -> Document:
    rows: list[tuple[str, str]] = []
    headings = []
    for group, members in groupby(entries, lambda it: it.group):
        headings.append(len(rows))
        rows += [(group, ""), *((it.id, it.summary) for it in members)]
    return Document(Grid(rows, heading_rows=headings, nested=True))


def _gear_shown(gear: Gear) -> Document:
    return Document(
        Heading(gear.title),
        Paragraph(gear.summary),
        *(Paragraph(" ".join(item), indent=2) for item in gear.items),
    )


def _foe_shown(campaign: Campaign, foe: Foe) -> Document:
    sections = campaign.game.views.card(foe_sheet(campaign, foe), campaign.state.switches)
    return Document(
        Heading(foe.title),
        Paragraph(foe.summary),
        *(Document(Gap(), section.grid()) for section in sections),
        Gap(),
        message(f"`stock add {foe.id}` adds one, and `stock {foe.id} x4` a squad."),
    )
