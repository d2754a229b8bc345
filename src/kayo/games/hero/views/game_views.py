"""Hero's views, as the table reaches them."""

from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.games.hero.views import gm_tools, outlook, points, sheet_tables, state
from kayo.games.hero.views.briefs import BRIEFS
from kayo.games.hero.views.printout import printout
from kayo.games.hero.views.wording import WORDING
from kayo.games.views import Views

VIEWS = Views(
    wording={**WORDING, **gm_tools.WORDING, **VERBS.wording()},
    briefs=BRIEFS,
    character=state.character_json,
    clock=state.clock_json,
    result=state.result_json,
    sheet=state.sheet_json,
    summary=sheet_tables.summary,
    card=sheet_tables.card,
    card_now=sheet_tables.card_now,
    tallies=sheet_tables.tallies,
    printout=printout,
    unspent=lambda standing: standing.xp,
    moment=state.moment,
    upcoming=outlook.upcoming,
    reaction_worth=outlook.reaction_worth,
    prompt=state.prompt,
    status_headings=state.STATUS_HEADINGS,
    status_cells=state.status_cells,
    characteristics=sheet_tables.characteristics_now,
    points=points.points_json,
)
