"""The commands and talk that a page sends, and the log and working that it reads back."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse

from kayo.server.feed import awaited, news, scene
from kayo.table.execution.progress import announcement, reporting_to
from kayo.table.reply import Reply, document_of
from kayo.table.verbs.queries import MOST_SERVED
from kayo.table.views.page_words import page_document
from kayo.table.views.status import clock_line
from kayo.text.documents import Document, Paragraph
from kayo.text.layout import plain
from kayo.web.caller import Anyone, Caller
from kayo.web.forms import answer, line_of, text_of
from kayo.web.pages import html_of, page

ROUTES = APIRouter()
_TAKING_BACK = ("undo", "redo", "cancel")


class _LongReplayError(Exception):
    """Stops a long `fix` before it begins, so that the page can first say how long it is."""


def _stop_to_announce(changes: range) -> range:
    raise _LongReplayError(announcement(changes))


@ROUTES.post("/do")
async def do(caller: Anyone) -> Response:
    form = await caller.request.form()
    campaign = caller.campaign
    line = line_of(form, campaign.game if campaign.setup.game else None)
    work = partial(caller.live_table.do, caller.player, line)
    try:
        with reporting_to(_stop_to_announce if "announce" in form else iter):
            reply = await caller.once_if_current(form, line, work)
    except _LongReplayError as long_replay:
        return answer(ok=False, slow=str(long_replay))
    whole, unlogged = document_of(reply), _unlogged(caller, reply, form.get("mark"))
    # Only somebody who has typed a command is answered in the words of commands.
    if "typed" not in form:
        if reply.ok and line in _TAKING_BACK:
            whole = unlogged = _taken_back(caller)
        whole, unlogged = page_document(whole), page_document(unlogged)
    return JSONResponse(
        {
            "ok": reply.ok,
            "text": plain(whole),
            "html": html_of(whole, caller.link),
            "unlogged": plain(unlogged),
            "unlogged_html": html_of(unlogged, caller.link),
            "mark": caller.snapshot.mark,
            "entry": reply.entry,
        }
    )


def _taken_back(caller: Caller) -> Document:
    """By what had happened, where the reply would quote the command."""
    with caller.live_table.looking() as journal:
        told = news(journal, journal.last().number, caller.viewer).document
    return Document(*told.blocks[:1])


def _unlogged(caller: Caller, reply: Reply, mark: object) -> Document:
    """The part of a reply that the page's log, clock and prompt do not already show."""
    snapshot, document = caller.snapshot, document_of(reply)
    if not reply.ok:
        return document
    prompt = awaited(caller.campaign, caller.viewer).prompt
    if reply.entry is None and snapshot.mark == mark:
        return document.without(prompt) if reply.waiting else document
    on_the_page = Document(
        *(item.document for item in snapshot.log[-2:]),
        prompt,
        clock_line(caller.campaign, caller.viewer),
        snapshot.stopped_squad.document() if snapshot.stopped_squad else None,
    )
    return document.without(on_the_page)


@ROUTES.post("/say")
async def say(caller: Anyone) -> Response:
    form = await caller.request.form()
    words = " ".join(text_of(form, "words").split())

    async def speak() -> Reply:
        return caller.live_table.say(caller.player, words)

    reply = await caller.once(form, f"say {words}", speak)
    return answer("" if reply.ok else reply.text, reply.ok)


@ROUTES.post("/take-back")
async def ask_to_take_back(caller: Anyone) -> Response:
    async def ask() -> Reply:
        return caller.live_table.ask_to_take_back(caller.player)

    reply = await caller.once_if_current(await caller.request.form(), "take back", ask)
    return answer("" if reply.ok else reply.text, reply.ok)


@ROUTES.get("/why/{number}")
async def why(caller: Anyone, number: int) -> Response:
    caller.limit_rate("looks")
    reply = caller.live_table.run(caller.player, f"why {number}")
    # The numbered heading is the line that was typed, which the GM's box for a fix has already.
    blocks = document_of(reply).blocks
    working = Document(*(it for it in blocks if not (isinstance(it, Paragraph) and it.number)))
    return HTMLResponse(html_of(page_document(working), caller.link))


@ROUTES.get("/log")
async def log(caller: Anyone) -> Response:
    with caller.live_table.looking() as journal:
        return page("log.html", caller, entries=scene(journal, caller.viewer, MOST_SERVED))
