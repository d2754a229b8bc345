"""The cast: a list, each one's sheet, and files in and out."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import PlainTextResponse
from starlette.datastructures import UploadFile

from kayo.errors import FieldError, UnreadableError
from kayo.server.live_table import GM
from kayo.table.execution.context import LineContext
from kayo.table.execution.edits import NOT_LEGAL
from kayo.table.history.ledger import ledger_of
from kayo.table.reply import Reply
from kayo.table.sheet_files import as_file, named_sheets_of, sheets_in
from kayo.table.verbs.files import bring_in, options_of_load
from kayo.text.files import LARGEST_FILE, printable
from kayo.text.words import Words
from kayo.web.caller import Anyone, Caller, TheGM
from kayo.web.forms import answer, answer_with, loading_words, text_of
from kayo.web.pages import attachment, page, printable_page
from kayo.web.request_checks import UPLOAD

ROUTES = APIRouter()
_LEDGER_LENGTH = 50
_FORM_WORDS = {
    "add `name=`": 'fill in "Another name"',
    "`name=`": '"Another name"',
    "`edit` changes": "its own page changes",
}
_TO_OVERRULE = 'To allow it, tick "Overrule the rules" and bring it in again.'


def _known(caller: Caller, who: str) -> str:
    """A player gets the same 404 for an NPC as for nobody, which keeps hidden ones secret."""
    if who not in caller.campaign.characters or not caller.viewer.knows(who):
        raise HTTPException(404)
    return who


@ROUTES.get("/characters")
async def characters(caller: TheGM) -> Response:
    campaign = caller.campaign
    summarise, switches = campaign.game.views.summary, campaign.state.switches
    summaries = {name: summarise(who.sheet, switches) for name, who in campaign.characters.items()}
    return page("characters.html", caller, summaries=summaries, upload=UPLOAD)


@ROUTES.get("/character")
async def character(caller: Anyone, who: str) -> Response:
    campaign = caller.campaign
    if who not in campaign.characters and caller.is_gm:
        return await characters(caller)  # the character has just been removed or renamed
    return page(
        "character.html",
        caller,
        figure=caller.snapshot.figures[_known(caller, who)],
        seat=campaign.seats[who],
        notes=campaign.notes_on(who, secret_too=caller.is_gm),
        card=campaign.game.views.card_now(campaign.cast[who], campaign.state),
        controls=campaign.game.controls(),
    )


@ROUTES.get("/ledger")
async def ledger(caller: Anyone, who: str) -> Response:
    caller.limit_rate("looks")
    campaign, name = caller.campaign, _known(caller, who)
    with caller.live_table.looking() as journal:
        shown = ledger_of(campaign, journal, caller.viewer, name, _LEDGER_LENGTH, served=True)
    mine = caller.is_gm or name in campaign.played_by(caller.player)
    return page("ledger.html", caller, name=name, ledger=shown, mine=mine)


@ROUTES.get("/print")
async def printed(caller: Anyone, who: str = "") -> Response:
    campaign = caller.campaign
    names = [_known(caller, who)] if who else [it for it, s in campaign.seats.items() if s.pc]
    return printable_page(
        as_file(named_sheets_of(campaign, names), "html", campaign.state.switches)
    )


@ROUTES.get("/download")
async def download(caller: Anyone, who: str) -> Response:
    text = as_file(named_sheets_of(caller.campaign, [_known(caller, who)]), "toml")
    return PlainTextResponse(text, headers=attachment(f"{who}-sheet.toml"))


@ROUTES.post(UPLOAD)
async def upload(caller: TheGM) -> Response:
    async with caller.request.form(max_files=1, max_part_size=LARGEST_FILE) as form:
        file, pasted, options = form.get("file"), text_of(form, "pasted"), loading_words(form)
        confirmed, overruled = "replace" in form, "overrule" in form
        field, place, data = "pasted", "The pasted text", pasted.encode()
        if isinstance(file, UploadFile) and file.filename:
            field, place, data = "file", printable(file.filename)[-100:], await file.read()
        elif not pasted:
            raise FieldError("file", "Choose a file, or paste a character.")
    joining = options_of_load(Words.of_line(options))

    async def load() -> Reply:
        try:
            found = await caller.live_table.worker.run(sheets_in, data, place)
        except UnreadableError as error:
            raise FieldError(field, str(error)) from None

        def operation(context: LineContext) -> None:
            context.command = replace(context.command, overruled=overruled)
            bring_in(context, *found, joining, confirmed)

        return caller.live_table.run(GM, f"(uploaded: {place})", operation)

    reply = await caller.once(form, f"load {place}", load)
    if reply.ok:
        return answer_with(reply)
    return answer(_in_the_forms_words(reply.text), ok=False)


def _in_the_forms_words(refusal: str) -> str:
    for typed, on_the_page in _FORM_WORDS.items():
        refusal = refusal.replace(typed, on_the_page)
    return f"{refusal} {_TO_OVERRULE}" if NOT_LEGAL in refusal else refusal
