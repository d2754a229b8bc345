"""FASERIP, as the table reaches it."""

from kayo.formats.faserip.records import ACTION, CLOCK, STANDING
from kayo.formats.faserip.sheet import FASERIP_SHEETS
from kayo.rules.faserip import referee
from kayo.rules.faserip.state import new_standing
from kayo.rules.faserip.switches import SWITCHES, preset
from kayo.table.faserip import card, views
from kayo.table.faserip.language import LANGUAGE
from kayo.table.faserip.making import MAKING
from kayo.table.faserip.wording import HIGHLIGHTS, WORDING
from kayo.table.game import Game, Lab, Records, Rules, Views, when_needed

FASERIP = Game(
    id="faserip",
    title="FASERIP",
    editions=(),
    sample_casts={"house": "load sample:faserip; load sample:gunman x3"},
    rules=Rules(
        presets=("house",),
        preset=preset,
        switches=SWITCHES,
        new_standing=new_standing,
        breaches=lambda sheet, switches: [],
        is_up=referee.is_up,
        refusal=referee.refusal,
        perform=referee.perform,
        change_sheet=referee.change_sheet,
        remove=referee.remove,
        table_changed=referee.table_changed,
    ),
    records=Records(
        FASERIP_SHEETS,
        STANDING,
        ACTION,
        CLOCK,
        read_other=when_needed("kayo.formats.faserip.fan_files", "read_fan_file"),
    ),
    language=LANGUAGE,
    making=MAKING,
    controls=when_needed("kayo.table.faserip.controls", "controls"),
    lab=Lab(
        odds=when_needed("kayo.lab.faserip.odds", "odds"),
        ranking=when_needed("kayo.lab.faserip.odds", "ranking"),
        tactics="kayo.lab.faserip.tactics",
        veto=lambda state: "",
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
        topics=when_needed("kayo.table.faserip.reference", "topics"),
        highlights=HIGHLIGHTS,
    ),
)
