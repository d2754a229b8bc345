"""FASERIP, as the rest of kayo sees it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from kayo.games.base import GameOf, HouseRules, Records
from kayo.games.faserip.files import records
from kayo.games.faserip.files.sheet import FASERIP_SHEETS
from kayo.games.faserip.files.sheet_record import read_sheet_record, write_sheet_record
from kayo.games.faserip.rules import referee
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.house_rules import SWITCHES, Switches, preset, with_own_rules
from kayo.games.faserip.rules.state import Action, Clock, Outcome, Standing
from kayo.games.faserip.rules.verbs.registry import VERBS
from kayo.games.faserip.views.builder import BUILDER
from kayo.games.faserip.views.game_views import VIEWS
from kayo.games.faserip.views.gm_tools import TOOLS
from kayo.games.faserip.views.language import LANGUAGE
from kayo.games.faserip.views.map_rules import MAP_RULES
from kayo.games.sheets import NamedSheet
from kayo.text.files import decode

if TYPE_CHECKING:
    from kayo.games.advancement import Advancement
    from kayo.games.controls import Controls
    from kayo.games.own_rules.vocabulary import Vocabulary
    from kayo.lab.game_lab import Lab
    from kayo.text.help_files import Topic


class FaseripGame(GameOf[Switches, Sheet, Standing, Clock, Action, Outcome]):
    def __init__(self) -> None:
        self.id = "faserip"
        self.title = "FASERIP"
        self.editions = ()
        self.sample_casts = {"house": "load sample:faserip; load sample:gunman x3"}
        self.house_rules = HouseRules(SWITCHES, ("house",), preset, with_own_rules)
        self.referee = referee
        self.verbs = VERBS
        self.language = LANGUAGE
        self.tools = TOOLS
        self.map_rules = MAP_RULES
        self.sheets = FASERIP_SHEETS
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
        from kayo.games.faserip.files.fan_files import read_fan_file

        return read_fan_file(decode(data, place), place)

    def topics(self, switches: Switches) -> list[Topic]:
        from kayo.games.faserip.views.reference import topics

        return topics(switches)

    def vocabulary(self) -> Vocabulary:
        from kayo.games.faserip.views.vocabulary import VOCABULARY

        return VOCABULARY

    def controls(self) -> Controls[Switches, Sheet, Standing, Clock]:
        from kayo.games.faserip.views.controls import CONTROLS

        return CONTROLS

    def advancement(self) -> Advancement[Switches, Sheet, Standing, Clock, Action]:
        from kayo.games.faserip.views.advancement import ADVANCEMENT

        return ADVANCEMENT

    def lab(self) -> Lab[Switches, Sheet, Standing, Clock, Action]:
        from kayo.games.faserip.lab.game_lab import LAB

        return LAB


FASERIP = FaseripGame()
