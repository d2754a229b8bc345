"""The character builder, for the GM and for players. With `who`, it changes that one's sheet."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from starlette.datastructures import UploadFile

from kayo.errors import FieldError, ForbiddenError, IllegalError, KayoError
from kayo.games.parts import Item, without_commands
from kayo.server.drafts import BUDGET, Draft, set_budget
from kayo.server.item_forms import NAME, ItemForm
from kayo.server.kept_drafts import THE_GMS, KeptDraft, Status, owner_at
from kayo.server.part_search import matching
from kayo.table.reply import Reply
from kayo.table.sheet_files import as_file, sheets_in, title_of
from kayo.table.verbs.characters import MOST_COPIES, Joining
from kayo.text.files import LARGEST_FILE, printable
from kayo.text.spelling import exact
from kayo.text.words import whole
from kayo.web.caller import Anyone, Caller, TheGM
from kayo.web.forms import Form, answer, answer_with, name_in, text_of, value_in
from kayo.web.pages import fragment, page, printable_page
from kayo.web.request_checks import PASTE

ROUTES = APIRouter()
_FIELD = "field:"
_MOST_WARNINGS = 30
_WHAT_IS_READ = "The builder reads one character of this game, with all his characteristics."


@dataclass(frozen=True)
class Maker:
    """Whoever is building, and the character whose sheet he is changing, if any."""

    caller: Caller
    owner: str
    who: str

    def kept(self) -> KeptDraft:
        return KeptDraft.of(self.caller.live_table, self.owner, self.who)

    def here(self, path: str = "", **query: object) -> str:
        return self.caller.link(f"/builder{path}", who=self.who, **query)

    def keep(self, kept: KeptDraft) -> Response:
        kept.keep()
        return self.redrawn()

    def change(self, draft: Draft, what: str = "") -> Response:
        return self.keep(self.kept().changed(draft, what))

    def redrawn(self) -> Response:
        self.caller.site.wake(self.caller.seat)
        self.caller.site.wake_the_gm()
        return answer()


async def _maker(caller: Anyone, who: str = "") -> Maker:
    campaign = caller.campaign
    if not campaign.setup.game:
        raise IllegalError("The GM has yet to choose a game.")
    if who and (who not in campaign.characters or not (caller.is_gm or who == caller.player)):
        raise HTTPException(404)
    if caller.is_gm:
        return Maker(caller, THE_GMS, who)
    if caller.player in campaign.seats:
        return Maker(caller, owner_at(campaign.id_of(caller.player)), who)
    if not caller.site.links.newcomer_at(caller.seat):
        raise ForbiddenError("Spectators make no characters. Ask the GM for a link of your own.")
    return Maker(caller, owner_at(caller.seat), "")


AnyMaker = Annotated[Maker, Depends(_maker)]


def _item_form(draft: Draft, form: Form) -> ItemForm:
    if item := text_of(form, "item"):
        return ItemForm.for_item(draft, text_of(form, "kind"), item)
    return ItemForm.for_part(draft, text_of(form, "part"))


def _filled(draft: Draft, form: Form) -> ItemForm:
    typed = {it.removeprefix(_FIELD): text_of(form, it) for it in form if it.startswith(_FIELD)}
    return _item_form(draft, form).filled(text_of(form, NAME), typed)


def _outcome(form: ItemForm) -> tuple[Draft, Item | None]:
    try:
        return form.result()
    except FieldError as error:
        field = NAME if error.field == NAME else _FIELD + error.field
        raise FieldError(field, str(error)) from None


@ROUTES.get("/builder")
async def builder(maker: AnyMaker, q: str = "") -> Response:
    caller, kept, form = maker.caller, maker.kept(), None
    with suppress(IllegalError):  # none is open, or its item has been taken off
        form = _item_form(kept.draft, caller.request.query_params)
    found = matching(kept.draft.parts().values(), q[:100], caller.campaign.edition)
    shown = {"kept": kept, "who": maker.who, "form": form, "q": q, "found": found}
    return page("builder.html", caller, here=maker.here, **shown)


@ROUTES.get("/builder/price")
async def price(maker: AnyMaker) -> Response:
    before = maker.kept().draft
    draft, item = _outcome(_filled(before, maker.caller.request.query_params))
    breaches = [it for it in draft.breaches() if it not in before.breaches()]
    shown = fragment("item_price.html", item=item, draft=draft, breaches=breaches)
    return answer(html=bytes(shown.body).decode())


@ROUTES.post("/builder/item")
async def put_on(maker: AnyMaker) -> Response:
    form = await maker.caller.request.form()
    return maker.change(_outcome(_filled(maker.kept().draft, form))[0])


@ROUTES.post("/builder/remove")
async def take_off(maker: AnyMaker) -> Response:
    form = await maker.caller.request.form()
    draft = maker.kept().draft
    item = ItemForm.for_item(draft, text_of(form, "kind"), text_of(form, "item")).old
    assert item is not None
    return maker.change(draft.without(item.kind, item.name))


@ROUTES.post("/builder/trait")
async def set_trait(maker: AnyMaker) -> Response:
    form = await maker.caller.request.form()
    draft, value = maker.kept().draft, text_of(form, "value")
    key = draft.trait(text_of(form, "trait"))
    trait = next(it for it in draft.traits() if it.key == key)
    if trait.blank and not value:
        return maker.change(draft.cleared(key), key)
    try:
        return maker.change(draft.with_value(key, value), key)
    except KayoError as error:
        raise FieldError("value", str(error).replace(key, trait.title, 1)) from None


@ROUTES.post("/builder/name")
async def set_name(maker: AnyMaker) -> Response:
    form = await maker.caller.request.form()
    name = text_of(form, "called") and name_in(form, "called")
    if (
        exact(name, maker.caller.viewer.roster(maker.caller.campaign).cast)
        and not maker.caller.is_gm
    ):
        raise FieldError("called", "Somebody has that name already. Choose another.")
    return maker.change(replace(maker.kept().draft, name=maker.who or name), "the name")


@ROUTES.post("/builder/budget")
async def budget(caller: TheGM) -> Response:
    form = await caller.request.form()
    points = value_in(form, "budget", BUDGET) if text_of(form, "budget") else 0
    set_budget(caller.live_table, str(points))
    for seat in caller.site.links.seats():
        caller.site.wake(seat)
    return answer()


@ROUTES.post("/builder/undo")
async def undo(maker: AnyMaker) -> Response:
    return maker.keep(maker.kept().undone())


@ROUTES.post("/builder/redo")
async def redo(maker: AnyMaker) -> Response:
    return maker.keep(maker.kept().redone())


@ROUTES.post("/builder/afresh")
async def start_again(maker: AnyMaker) -> Response:
    maker.kept().throw_away()
    return maker.redrawn()


@ROUTES.post(PASTE)
async def paste(maker: AnyMaker) -> Response:
    caller, worker = maker.caller, maker.caller.live_table.worker
    async with caller.request.form(max_files=1, max_part_size=LARGEST_FILE) as form:
        file, field, place = form.get("file"), "pasted", "The text"
        data = text_of(form, field).encode()
        if isinstance(file, UploadFile) and file.filename:
            field, place, data = "file", printable(file.filename)[-100:], await file.read()
    if not data:
        raise FieldError(field, "Paste a character here, or choose a file.")
    try:
        work = partial(sheets_in, data, place)
        found, faults = await (worker.run(work) if caller.is_gm else worker.run_for_a_player(work))
        kept, first = maker.kept(), found[0]
        form_of_sheets = caller.campaign.game.sheets
        is_of_this_game = first.game == form_of_sheets.game and (
            form_of_sheets.edition(first.sheet) == form_of_sheets.edition(kept.draft.sheet)
        )
        if not is_of_this_game or form_of_sheets.unfit(first.sheet):
            raise IllegalError(
                f"That is no character for this campaign, but for {title_of(first)}."
            )
        draft = replace(kept.draft.with_sheet(first.sheet), name=maker.who or first.name)
    except KayoError as error:
        reason = f"{without_commands(str(error))} {_WHAT_IS_READ}".strip()
        raise FieldError(field, reason) from None
    others = [f"Only the first of its {len(found)} characters is read."] if found[1:] else []
    warnings = filter(None, map(without_commands, [*others, *faults, *first.warnings]))
    return maker.keep(replace(kept.changed(draft), warnings=tuple(warnings)[:_MOST_WARNINGS]))


def _submit(maker: Maker, kept: KeptDraft) -> Response:
    if kept.draft.breaches():
        raise IllegalError(" ".join(kept.draft.breaches()))
    if kept.is_out_of_date():
        raise IllegalError("The sheet has changed since this draft was begun. Start again from it.")
    if maker.who and kept.draft.sheet == maker.caller.campaign.cast[maker.who].sheet:
        raise IllegalError("Nothing on the sheet is changed yet.")
    maker.keep(replace(kept, status=Status.SUBMITTED, word=""))
    return answer(f"{kept.draft.name} is with the GM for approval.")


def _joining(form: Form) -> Joining:
    return Joining(
        side=name_in(form, "side") if text_of(form, "side") else None,
        hidden="hidden" in form,
        npc=text_of(form, "role") == "npc",
        copies=value_in(form, "copies", whole(1, MOST_COPIES)) if text_of(form, "copies") else 0,
    )


@ROUTES.post("/builder/finish")
async def finish(maker: AnyMaker) -> Response:
    caller, form = maker.caller, await maker.caller.request.form()
    if not caller.is_gm:
        return _submit(maker, _named(maker.kept()))
    overruled = "overrule" in form

    async def bring_in() -> Reply:
        kept = _named(maker.kept())
        if kept.is_out_of_date() and not overruled:
            raise IllegalError("Saving this would undo a later change. Start again, or overrule.")
        if maker.who:
            reply = kept.draft.take_the_place_of(caller.live_table, maker.who, overruled)
        else:
            reply = kept.draft.bring_in(caller.live_table, _joining(form), overruled)
        if reply.ok:
            kept.throw_away()
        return reply

    go = caller.link("/character", who=maker.who) if maker.who else "/characters"
    return answer_with(await caller.once(form, "finish", bring_in), go)


def _named(kept: KeptDraft) -> KeptDraft:
    if not kept.draft.name:
        raise IllegalError("The character needs a name first.")
    return kept


@ROUTES.get("/builder/print")
async def printed(maker: AnyMaker) -> Response:
    named_sheet = maker.kept().draft.named_sheet()
    return printable_page(as_file([named_sheet], "html", maker.caller.campaign.state.switches))
