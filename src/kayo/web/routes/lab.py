"""The lab's page, its charts and its report."""

from dataclasses import replace

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from kayo.errors import FieldError
from kayo.lab.encounter import STYLES
from kayo.lab.installation import interpreted_notice
from kayo.server.lab_runner import Experiment
from kayo.table.reports.simulation import MOST_FIGHTS
from kayo.table.reports.simulation_report import report_of, report_page
from kayo.table.views.conduct import conduct_of, grouped
from kayo.table.views.status import clock_json
from kayo.table.views.visibility import Viewer
from kayo.text.words import read_value, whole
from kayo.web.caller import TheGM
from kayo.web.forms import Form, answer, text_of
from kayo.web.pages import attachment, page

ROUTES = APIRouter(prefix="/lab")
_MOST_FORMS = 60  # for tactics. Each lists every foe, and the page is redrawn often.
# A chart styles its own lines. It is shown as an image, in which nothing can run.
_CHART_POLICY = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"
}


@ROUTES.get("")
async def lab(caller: TheGM) -> Response:
    runner, campaign = caller.site.lab_runner, caller.campaign
    findings = runner.findings
    simulation = findings.simulation if findings else None
    clock = clock_json(campaign, Viewer())
    cast = {
        name: campaign.cast[name] for name in (clock["fighting"] if clock else campaign.characters)
    }
    groups = list(grouped(campaign, cast).items())
    return page(
        "lab.html",
        caller,
        switches=campaign.switches().values(),
        findings=findings,
        report=report_of(simulation) if simulation else None,
        is_old=runner.is_old(caller.live_table.records()),
        usual=findings.experiment if findings else Experiment(),
        interpreted=interpreted_notice(),
        unit=campaign.game.map_rules.unit(campaign.edition),
        groups=[(title, it, conduct_of(campaign, it[0])) for title, it in groups[:_MOST_FORMS]],
        more_groups=len(groups[_MOST_FORMS:]),
        cast=cast,
        styles=STYLES,
    )


def _number(form: Form, name: str, what: str, lowest: int, highest: int) -> int | None:
    typed = text_of(form, name)
    return read_value(what, typed, whole(lowest, highest)) if typed else None


def _varied(form: Form) -> str:
    what, values = text_of(form, "vary"), text_of(form, "values").replace(",", " ").split()
    if what and not values and "=" not in what:
        raise FieldError("values", "Give the values to try, such as 14, 17, 20.")
    return f"{what}={','.join(values)}" if what and values else what


@ROUTES.post("")
async def start(caller: TheGM) -> Response:
    form, runner = await caller.request.form(), caller.site.lab_runner
    distance = _number(form, "distance", "The distance", 0, 10**6)
    if "distance" not in form:
        distance = runner.last_distance()
    experiment = Experiment(
        seed=_number(form, "seed", "The seed", 0, 2**32),
        distance=distance or 0,
        fair="fair" in form,
    )
    if not experiment.fair:
        experiment = replace(
            experiment,
            fights=_number(form, "fights", "The number of fights", 1, MOST_FIGHTS),
            compare=text_of(form, "compare"),
            vary=_varied(form),
            balance=text_of(form, "balance"),
            target=(_number(form, "target", "The share to win", 1, 99) or 50) / 100,
        )
    runner.start(caller.live_table.records(), experiment)
    return answer(go="/lab")


@ROUTES.post("/stop")
async def stop(caller: TheGM) -> Response:
    caller.site.lab_runner.stop()
    return answer()


@ROUTES.get("/chart/{section}/{place}")
async def chart(caller: TheGM, section: str, place: int) -> Response:
    findings = caller.site.lab_runner.findings
    charts = findings.charts.get(section, []) if findings else []
    if not 0 <= place < len(charts):
        raise HTTPException(404)
    return Response(charts[place], media_type="image/svg+xml", headers=_CHART_POLICY)


@ROUTES.get("/report")
async def download(caller: TheGM) -> Response:
    findings, title = caller.site.lab_runner.findings, caller.site.title
    if findings is None or findings.simulation is None:
        raise HTTPException(404)
    is_old = caller.site.lab_runner.is_old(caller.live_table.records())
    html = report_page(findings.simulation, title, findings.charts, is_old)
    return HTMLResponse(html, headers=attachment(f"{title}-lab.html"))
