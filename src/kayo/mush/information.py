"""Who is here, what has happened, and help."""

import time

from kayo.mush.room import Visitor
from kayo.mush.verbs import MushVerbs, Rank
from kayo.server.feed import missed, scene
from kayo.table.verbs.queries import MOST_SERVED
from kayo.table.views.reference import by_name, look_up
from kayo.table.views.visibility import ANY_PLAYER
from kayo.text.documents import Document, Grid, Paragraph
from kayo.text.words import read_value, unquote, whole, yes_or_no

VERBS = MushVerbs()
_USUAL_SCENE = 20


def _since(moment: float) -> str:
    seconds = int(time.monotonic() - moment)
    units = (("d", 86400), ("h", 3600), ("m", 60))
    return next((f"{seconds // size}{it}" for it, size in units if seconds >= size), f"{seconds}s")


@VERBS.add("WHO", "who is connected", Rank.GUEST)
def who(visitor: Visitor, text: str) -> None:
    rows = [
        (
            each.name,
            _since(each.arrived),
            _since(each.active),
            "watching" if each.player == ANY_PLAYER else each.player or "GM",
        )
        for each in visitor.room.present()
    ]
    table = Grid([("Name", "On for", "Idle", "Playing"), *rows], " rr", heading_rows=(0,))
    visitor.send(Document(table, Paragraph(f"{len(rows)} connected.")))


@VERBS.add("+scene [N]", f"the last {_USUAL_SCENE} poses and rulings, or the last N", Rank.GUEST)
def replay(visitor: Visitor, text: str) -> None:
    most = read_value("The length", text, whole(1, MOST_SERVED)) if text else _USUAL_SCENE
    if not catch_up(visitor, most):
        visitor.send("Nothing has happened yet.")


def catch_up(visitor: Visitor, most: int, after: int = 0) -> bool:
    live_table = visitor.room.live_table
    viewer = live_table.viewer(visitor.player)
    with live_table.looking() as journal:
        found = missed(journal, viewer, most, after) if after else scene(journal, viewer, most)
    if found:
        visitor.send("While you were away:" if after else "The scene so far:")
    for told in found:
        visitor.tell(told)
    return bool(found)


@VERBS.add("+colour on|off", "colour, which only ever repeats what the text says", Rank.GUEST)
def colour(visitor: Visitor, text: str) -> None:
    wanted = visitor.guests_colour = read_value("Colour", text, yes_or_no)
    if not visitor.guest:
        visitor.room.accounts.change(visitor.name, colour=wanted)
    visitor.send(f"Colour is {'on' if wanted else 'off'}.")


@VERBS.add("RULES [TOPIC]", "the rules, and this game's own topics", Rank.GUEST)
def rules(visitor: Visitor, text: str) -> None:
    topics = [*visitor.room.live_table.campaign.topics(), *visitor.room.topics]
    visitor.send(own_topic(visitor, text) or look_up(topics, unquote(text), visitor.account.gm))


def own_topic(visitor: Visitor, wanted: str) -> Document:
    """From the game's help files, by name. Only the GM reads their staff topics."""
    topics = visitor.room.topics
    return by_name(topics, wanted, staff=visitor.account.gm) if topics else Document()
