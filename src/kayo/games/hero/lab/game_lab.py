"""Hero System's odds and tactics, as the lab reaches them."""

from kayo.games.hero.lab.odds import odds
from kayo.games.hero.lab.ranking import ranking
from kayo.games.hero.lab.repertoire import needs_ground, unused_powers
from kayo.games.hero.lab.tactics.simulator import HeroSimulator
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.state import Action, Clock, Standing, State
from kayo.lab.game_lab import Lab

_NO_ODDS = "Odds against an NPC would give away their DCV (dcv-hit); the GM can ask for them."


def _unstart(state: State) -> None:
    state.clock = None
    for who in state.cast.values():
        who.standing.halves = 0


LAB = Lab[Switches, Sheet, Standing, Clock, Action](
    odds=odds,
    ranking=ranking,
    veto=lambda switches: _NO_ODDS if switches.dcv_hit else "",
    simulator=HeroSimulator,
    unstart=_unstart,
    needs_ground=needs_ground,
    cell_length=lambda switches: EDITIONS[switches.edition].hex,
    heroes_kill=lambda switches: switches.heroic,
    unused=unused_powers,
    unit="Turns",
    limit=20,
    assumed=(
        "Nobody moves, grabs, drains, holds a Phase or winds up a Haymaker.",
        "Nobody heals, dispels, transforms or takes hold of a mind.",
        "Nobody summons, duplicates, changes form, throws an object or spends Luck.",
        "Nobody deflects, spreads, coordinates or uses an optional maneuver.",
        "An area attack or a Sweep catches up to three foes, and no friends.",
        "Sustained powers that start on are kept up while END lasts; the others stay as they are.",
        "A foe who is about to wake is hit again, to keep him down.",
        "A fight ends the moment that all of a side are knocked out, although some might wake.",
    ),
)
