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
        "Nobody makes a Presence attack, throws an object, coordinates, spreads or Covers a foe.",
        "Nobody leaps at a flier or breaks a wall, and one of a squad never pushes.",
        "Whoever is caught in an Entangle that he can neither break nor attack from is beaten.",
        "A foe who is about to wake is hit again, but never so that one who will not kill might.",
        "A controlled mind is told to attack its friends, and is beaten if it fails to break out.",
        "A fight ends the moment that all of a side are beaten, although some might wake.",
    ),
)
