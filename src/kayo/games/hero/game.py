"""Hero System, as the rest of kayo sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kayo.games.base import GameOf, HouseRules, Records
from kayo.games.hero.files import records
from kayo.games.hero.files.sheet import HERO_SHEETS
from kayo.games.hero.files.sheet_record import read_sheet_record, write_sheet_record
from kayo.games.hero.rules import referee
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.ruled_maneuvers import with_own_rules
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import SWITCHES, Switches, preset
from kayo.games.hero.rules.state import Action, Clock, Outcome, Standing
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.games.hero.views.builder import BUILDER
from kayo.games.hero.views.game_views import VIEWS
from kayo.games.hero.views.gm_tools import TOOLS
from kayo.games.hero.views.language import LANGUAGE
from kayo.games.hero.views.map_rules import MAP_RULES
from kayo.games.sheets import NamedSheet
from kayo.text.files import decode

if TYPE_CHECKING:
    from kayo.games.advancement import Advancement
    from kayo.games.controls import Controls
    from kayo.games.own_rules.vocabulary import Vocabulary
    from kayo.lab.game_lab import Lab
    from kayo.text.help_files import Topic


class HeroGame(GameOf[Switches, Sheet, Standing, Clock, Action, Outcome]):
    def __init__(self) -> None:
        self.id = "hero"
        self.title = "Hero System"
        self.editions = tuple(EDITIONS)
        self.sample_casts = {
            "superheroic": "load sample:superheroic; load sample:agent x6",
            "heroic": "load sample:heroic; load sample:cutpurse x2",
        }
        self.house_rules = HouseRules(SWITCHES, ("superheroic", "heroic"), preset, with_own_rules)
        self.referee = referee
        self.verbs = VERBS
        self.language = LANGUAGE
        self.tools = TOOLS
        self.map_rules = MAP_RULES
        self.sheets = HERO_SHEETS
        self.views = VIEWS
        self.builder = BUILDER
        self.records = Records(
            write_sheet_record,
            read_sheet_record,
            records.write_standing,
            records.read_standing,
            records.ACTION,
            records.CLOCK,
        )

    def read_other_file(self, data: bytes, place: str) -> tuple[list[NamedSheet[Sheet]], list[str]]:
        from kayo.games.hero.files.designer.character import read_character
        from kayo.games.hero.files.designer.document import is_xml
        from kayo.games.hero.files.printed.write_up import read_write_ups

        if is_xml(data, place):
            return [read_character(data, place)], []
        return read_write_ups(decode(data, place), place)

    def topics(self, switches: Switches) -> list[Topic]:
        from kayo.games.hero.views.reference import topics

        return topics(switches)

    def vocabulary(self) -> Vocabulary:
        from kayo.games.hero.views.vocabulary import VOCABULARY

        return VOCABULARY

    def controls(self) -> Controls[Switches, Sheet, Standing, Clock]:
        from kayo.games.hero.views.controls import CONTROLS

        return CONTROLS

    def advancement(self) -> Advancement[Switches, Sheet, Standing, Clock, Action]:
        from kayo.games.hero.views.advancement import ADVANCEMENT

        return ADVANCEMENT

    def lab(self) -> Lab[Switches, Sheet, Standing, Clock, Action]:
        from kayo.games.hero.lab.game_lab import LAB

        return LAB


HERO = HeroGame()
