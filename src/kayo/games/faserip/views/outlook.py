"""What lies just ahead in a FASERIP fight: who acts next, and which reaction is best."""

from kayo.core.trace import SILENT
from kayo.games.faserip.rules.character.sheet import JUDO
from kayo.games.faserip.rules.combat.columns import DEFENCES
from kayo.games.faserip.rules.combat.defences import column_rank, judo_column
from kayo.games.faserip.rules.ranks import RANKS
from kayo.games.faserip.rules.state import Character, State
from kayo.games.faserip.rules.turns.rounds import still_to_act
from kayo.games.views import Upcoming

_BLOCK_FALLS_SHORT = 3  # columns: a Block's armor is mostly two to four below its Strength


def upcoming(state: State) -> list[Upcoming]:
    """Those of the later sides. Nobody knows the order of the next round."""
    clock = state.clock
    assert clock is not None
    return [Upcoming(name) for side in clock.order[1:] for name in still_to_act(state, clock, side)]


def reaction_worth(state: State, who: Character, verb: str) -> float:
    """A power takes no action, and so comes first. A defence goes by the rank that it rolls on."""
    if verb not in (*DEFENCES, JUDO):
        return len(RANKS)
    if verb == JUDO:
        return judo_column(state, who, 0, SILENT)
    rank = column_rank(state, who, DEFENCES[verb], 0, SILENT)
    return rank - _BLOCK_FALLS_SHORT if verb == "block" else rank
