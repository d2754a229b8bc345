"""Hero System, as the table reaches it."""

import re

from kayo.formats.hero.records import ACTION, CLOCK, STANDING
from kayo.formats.hero.sheet import HERO_SHEETS
from kayo.formats.sheets import Dossier
from kayo.rules.hero import referee
from kayo.rules.hero.characteristics import CHARACTER, breaches
from kayo.rules.hero.editions import EDITIONS
from kayo.rules.hero.state import new_standing
from kayo.rules.hero.switches import SWITCHES, preset
from kayo.table.game import Game, Lab, Records, Rules, Views, when_needed
from kayo.table.hero import card, points, views
from kayo.table.hero.language import LANGUAGE
from kayo.table.hero.making import MAKING
from kayo.table.hero.wording import HIGHLIGHTS, WORDING

_XML = re.compile(r"\s*<(\?xml|!DOCTYPE (?!html)|!--|CHARACTER\b|PREFAB\b)", re.IGNORECASE)
_NO_ODDS = "Odds against an NPC would give away their DCV (dcv-hit); the GM can ask for them."


def _read_designer_file(text: str, place: str) -> tuple[list[Dossier], list[str]]:
    if not _XML.match(text):
        return [], []
    from kayo.formats.hero.designer.character import read_character  # few runs import one

    return [read_character(text, place)], []


HERO = Game(
    id="hero",
    title="Hero System",
    editions=tuple(EDITIONS),
    sample_casts={
        "superheroic": "load sample:superheroic; load sample:agent x6",
        "heroic": "load sample:heroic; load sample:cutpurse x2",
    },
    rules=Rules(
        presets=("superheroic", "heroic"),
        preset=preset,
        switches=SWITCHES,
        new_standing=new_standing,
        breaches=lambda sheet, switches: (
            breaches(sheet.own_values(), switches) if sheet.kind == CHARACTER else []
        ),
        is_up=referee.is_up,
        refusal=referee.refusal,
        perform=referee.perform,
        change_sheet=referee.change_sheet,
        remove=referee.remove,
        table_changed=referee.table_changed,
    ),
    records=Records(HERO_SHEETS, STANDING, ACTION, CLOCK, _read_designer_file),
    language=LANGUAGE,
    making=MAKING,
    controls=when_needed("kayo.table.hero.controls", "controls"),
    lab=Lab(
        odds=when_needed("kayo.lab.hero.odds", "odds"),
        ranking=when_needed("kayo.lab.hero.choices", "ranking"),
        tactics="kayo.lab.hero.tactics",
        veto=lambda state: _NO_ODDS if state.switches.dcv_hit else "",
    ),
    views=Views(
        wording=WORDING,
        character=views.character_json,
        clock=views.clock_json,
        result=views.result_json,
        sheet=views.sheet_json,
        summary=card.summary,
        card=card.card,
        tallies=card.tallies,
        moment=views.moment,
        prompt=views.prompt,
        status_headings=views.STATUS_HEADINGS,
        status_cells=views.status_cells,
        characteristics=card.characteristics_now,
        topics=when_needed("kayo.table.hero.reference", "topics"),
        points=points.points_json,
        highlights=HIGHLIGHTS,
    ),
)
