"""FASERIP's views, as the table reaches them."""

from kayo.games.faserip.rules.verbs.registry import VERBS
from kayo.games.faserip.views import (
    gm_tools,
    karma,
    map_wording,
    outlook,
    power_wording,
    sheet_tables,
    state,
)
from kayo.games.faserip.views.briefs import BRIEFS
from kayo.games.faserip.views.printout import printout
from kayo.games.faserip.views.wording import WORDING
from kayo.games.views import Views

VIEWS = Views(
    wording={
        **WORDING,
        **gm_tools.WORDING,
        **karma.WORDING,
        **power_wording.WORDING,
        **map_wording.WORDING,
        **VERBS.wording(),
    },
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
    unspent=lambda standing: standing.karma,
    moment=state.moment,
    upcoming=outlook.upcoming,
    reaction_worth=outlook.reaction_worth,
    prompt=state.prompt,
    status_headings=state.STATUS_HEADINGS,
    status_cells=state.status_cells,
    characteristics=sheet_tables.characteristics_now,
    ledger=karma.LEDGER,
    not_saved=karma.not_saved,
)
