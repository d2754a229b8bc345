"""Every attack and defence that one Hero character has against another."""

from functools import partial

from kayo.core.dice import Dice
from kayo.core.trace import SILENT
from kayo.games.hero.lab.blow import DamageTables
from kayo.games.hero.lab.candidates import attacks_on, defences_from
from kayo.games.hero.lab.map_odds import on_its_map
from kayo.games.hero.lab.odds import counted_odds, involved
from kayo.games.hero.lab.volley import Counting
from kayo.games.hero.rules import referee
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.swing import declared_swing
from kayo.games.hero.rules.state import Action, State
from kayo.games.hero.rules.turns.interruptions import drop_stance
from kayo.lab.enumeration import TooManyOutcomesError, WorkLimit
from kayo.lab.odds import Odds, Ranking, legal_odds, ranked

# In the units of a `WorkLimit`. Together they come to two or three seconds, and counting with
# knockback may take as much again.
_WORK_ON_ONE = 600_000
_WORK_ON_ATTACKS = 3_000_000
_WORK_ON_THREATS = 1_000_000
_WORK_ON_DEFENCES = 1_000_000


def _limits(work: int) -> list[WorkLimit]:
    """For counting without knockback, and for counting with it."""
    return [WorkLimit(work), WorkLimit(work)]


def _odds(tables: DamageTables, limits: list[WorkLimit], state: State, action: Action) -> Odds:
    plain, with_knockback = (WorkLimit(_WORK_ON_ONE, it) for it in limits)
    counting = Counting(plain, tables, distribution=False, knockback_limit=with_knockback)
    return counted_odds(state, action, counting)


def _legal_odds(
    tables: DamageTables, work: int, state: State, actions: dict[str, Action]
) -> dict[str, Odds]:
    def most_hits(action: Action) -> int:
        return len(action.targets) * shots_fired(declared_swing(state.cast[action.actor], action))

    odds = partial(_odds, tables, _limits(work), state)
    return legal_odds(odds, actions, "mean_stun", most_hits)


def _has_a_run_up(state: State, action: Action) -> bool:
    maneuver = declared_swing(state.cast[action.actor], action).maneuver
    is_measured = action.actor in state.places and maneuver.full_move and maneuver.velocity > 0
    return is_measured or action.velocity > 0


def ranking(state: State, name: str, foe: str) -> Ranking:
    names = involved(state, Action("", name, [foe])) + involved(state, Action("", foe, [name]))
    state = on_its_map(state, names)
    tables = DamageTables()
    attacks = _legal_odds(tables, _WORK_ON_ATTACKS, state, attacks_on(state, state.cast[name], foe))
    # Defences are measured against one blow that takes no run-up, wind-up or push.
    blows = {
        line: it
        for line, it in attacks_on(state, state.cast[foe], name).items()
        if len(it.targets) == 1
        and not (it.push or _has_a_run_up(state, it))
        and it.verb != "haymaker"
    }
    threats = _legal_odds(tables, _WORK_ON_THREATS, state, blows)
    threat = next((line for line, it in threats.items() if it.harm), "")
    if not threat:
        return Ranking(attacks, "", {})
    return Ranking(attacks, threat, _defences(tables, state, name, blows[threat]))


def _defences(tables: DamageTables, state: State, name: str, blow: Action) -> dict[str, Odds]:
    """The safest first, and last any whose odds are past the limit."""
    who, limits = state.cast[name], _limits(_WORK_ON_DEFENCES)
    drop_stance(who)
    who.standing.end += 1  # so that declaring a defence burns no STUN
    counted, uncounted = {}, {}
    for line, action in {"nothing": None, **defences_from(state, who, blow.actor)}.items():
        defended = on_its_map(state, list(state.cast))
        if action is not None:
            referee.perform(defended, action, Dice(), SILENT)
        try:
            counted[line] = _odds(tables, limits, defended, blow)
        except TooManyOutcomesError:
            uncounted[line] = Odds()
    return ranked(counted, "mean_stun", highest_first=False) | uncounted
