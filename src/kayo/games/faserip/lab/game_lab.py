"""FASERIP's odds and tactics, as the lab reaches them."""

from kayo.games.faserip.lab.odds import odds
from kayo.games.faserip.lab.ranking import ranking
from kayo.games.faserip.lab.repertoire import needs_ground, unused_powers
from kayo.games.faserip.lab.tactics.simulator import FaseripSimulator
from kayo.games.faserip.rules.character.sheet import Sheet
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.state import Action, Clock, Standing, State
from kayo.lab.game_lab import Lab


def _unstart(state: State) -> None:
    state.clock = None


LAB = Lab[Switches, Sheet, Standing, Clock, Action](
    odds=odds,
    ranking=ranking,
    veto=lambda switches: "",
    simulator=FaseripSimulator,
    unstart=_unstart,
    needs_ground=needs_ground,
    cell_length=lambda switches: 1,
    heroes_kill=lambda switches: False,
    unused=unused_powers,
    unit="rounds",
    limit=50,
    assumed=(
        "Nobody throws an object, leaps, holds an action or tries a power stunt.",
        "Karma is spent freely, except by one of a squad, who spends none.",
        "A controlled mind is told to attack its friends, and is beaten if it fails to resist.",
        "A fight ends the moment that all of a side are beaten. The dying are then saved if "
        "their side has won, or if a winner is one who will not kill.",
    ),
)
