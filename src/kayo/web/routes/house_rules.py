"""The house rules, and the reference."""

from functools import partial

from fastapi import APIRouter, Response
from starlette.datastructures import UploadFile

from kayo.errors import KayoError, UnreadableError
from kayo.games.own_rules.reading import numbers_of
from kayo.games.own_rules.wording import as_switch
from kayo.games.topics import explanation_of
from kayo.server.lab_runner import Experiment
from kayo.server.live_table import GM
from kayo.table.reply import Reply
from kayo.table.reports.rule_example import worked_example
from kayo.table.settings import settings_in_force
from kayo.table.verbs.own_rules import as_rule_file, bring_in_rules, read_new_rule, read_rule_file
from kayo.table.views.handout import handout_page
from kayo.table.views.reference import look_up, look_up_widely
from kayo.text.documents import Document, Paragraph
from kayo.text.files import decode, printable
from kayo.web.caller import Anyone, TheGM
from kayo.web.forms import answer, answer_with
from kayo.web.pages import attachment, fragment, page, printable_page
from kayo.web.request_checks import RULES_UPLOAD
from kayo.web.rule_form import condition_choices, rule_words

ROUTES = APIRouter()


@ROUTES.get("/rules")
async def rules(caller: Anyone) -> Response:
    campaign = caller.campaign
    switches = campaign.switches().values()
    return page(
        "rules.html",
        caller,
        built_in=[it for it in switches if it.own is None],
        own=[it for it in switches if it.own is not None],
        now=settings_in_force(campaign),
        explanation_of=explanation_of,
        numbers_of=numbers_of,
        vocabulary=campaign.game.vocabulary(),
        conditions=condition_choices(campaign) if caller.is_gm else [],
    )


@ROUTES.get("/rules/example")
async def example(caller: TheGM) -> Response:
    """Of the rule as its form is filled in so far."""
    caller.limit_rate("looks")
    campaign = caller.campaign
    try:
        rule = read_new_rule(campaign, rule_words(campaign, caller.request.query_params))
    except KayoError as error:
        return fragment("rule_example.html", fault=str(error))
    switch = as_switch(campaign.game.vocabulary(), rule._replace(text=""))
    found = await caller.live_table.worker.run(
        worked_example, campaign.game.id, campaign.setup.edition, rule
    )
    idle = switch.needs if switch.needs and not settings_in_force(campaign)[switch.needs] else ""
    return fragment("rule_example.html", switch=switch, example=found, idle=idle)


@ROUTES.post("/rules/new")
async def new_rule(caller: TheGM) -> Response:
    """Makes the form's rule, or only has the lab try it."""
    form = await caller.request.form()
    words = rule_words(caller.campaign, form)
    rule, line = read_new_rule(caller.campaign, words), " ".join(["rule new", *words])
    if "compare" in form:
        runner = caller.site.lab_runner
        experiment = Experiment(compare=rule.id, trying=line, distance=runner.last_distance())
        runner.start(caller.live_table.records(), experiment)
        return answer(go="/lab")
    return answer_with(await caller.once(form, line, partial(caller.live_table.do, GM, line)))


@ROUTES.get("/rules/download")
async def download(caller: TheGM) -> Response:
    headers = attachment(f"{caller.site.title}-rules.toml")
    return Response(as_rule_file(caller.campaign), media_type="application/toml", headers=headers)


@ROUTES.post(RULES_UPLOAD)
async def upload(caller: TheGM) -> Response:
    async with caller.request.form(max_files=1) as form:
        file = form.get("file")
        if not isinstance(file, UploadFile) or not file.filename:
            raise UnreadableError("Choose a rule file first.")
        place, data = printable(file.filename)[-100:], await file.read()
    found = read_rule_file(caller.campaign, decode(data, place), place)

    async def load() -> Reply:
        return caller.live_table.run(
            GM, f"(uploaded: {place})", lambda it: bring_in_rules(it, found)
        )

    return answer_with(await caller.once(form, f"rule load {place}", load))


@ROUTES.get("/handout")
async def handout(caller: Anyone) -> Response:
    return printable_page(handout_page(caller.campaign, caller.site.title))


@ROUTES.get("/reference")
async def reference(caller: Anyone, q: str = "", topic: str = "") -> Response:
    topics = caller.campaign.topics()
    try:
        shown = look_up(topics, topic[:200]) if topic else look_up_widely(topics, q[:200])
    except UnreadableError as refusal:
        shown = Document(Paragraph(str(refusal)))
    return page("reference.html", caller, q=q, shown=shown)
