"""What a fighter settles once for the whole encounter: his levels, and the powers to keep on."""

from typing import Final

from kayo.games.hero.lab.tactics.forecasts import Forecasts
from kayo.games.hero.lab.tactics.pairs import ACTOR, APART, SAMPLES, Pair
from kayo.games.hero.lab.tactics.plans import TOUCH
from kayo.games.hero.lab.tactics.profiles import Profile
from kayo.games.hero.rules.character.condition import current, is_on
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.moving.speeds import FLIGHT
from kayo.games.hero.rules.powers.attacks import DAMAGE_SHIELD
from kayo.games.hero.rules.state import Action, Character
from kayo.games.hero.rules.talents.levels import overall_levels
from kayo.games.hero.rules.turns.simple_actions import LEVEL_USES
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.lab.worth import LOST_ACTION

_WORTH_THE_TROUBLE: Final = 0.03  # of each Phase
# What it costs him, of each Phase, to spend all the END that he can in two Turns on upkeep.
_SPENDING_EVERYTHING: Final = 0.4


class Readiness:
    def __init__(self, profile: Profile, powers_on: list[str], powers_off: list[str]) -> None:
        self.profile = profile
        self.levels = profile.standing.levels
        self.powers_on = powers_on
        self.powers_off = powers_off  # any of these that a defence has raised, he drops again


def readiness_of(
    forecasts: Forecasts, switches: Switches, kind: int, foes: list[Profile], caution: float
) -> Readiness:
    profile = forecasts.profiles.at_the_start(kind)
    who = profile.new_copy(ACTOR, "")
    verb = VERBS.standard["power"]
    switchable = {} if verb.switches is None else verb.switches(who)
    on = [it for it in who.sheet.sustained if is_on(who, it) and _is_no_attack(who, it)]
    off: list[str] = []
    for name in [it for it in switchable if not switchable[it] and not is_on(who, it)]:
        raised = _with_power_on(forecasts, switches, profile, name, foes)
        if raised is None:
            off.append(name)
        else:
            profile = raised
            on.append(name)
    return Readiness(_with_levels(forecasts, switches, profile, foes, caution), on, off)


def _is_no_attack(who: Character, name: str) -> bool:
    attack = who.sheet.attacks.get(name)
    return attack is None or attack.has(DAMAGE_SHIELD)


def _with_power_on(
    forecasts: Forecasts, switches: Switches, before: Profile, name: str, foes: list[Profile]
) -> Profile | None:
    """None unless it gains him more than its END costs."""
    pair = Pair(switches, before, foes[0], APART)
    who, switch = pair.actor, pair.actor.sheet.sustained[name]
    for sample in range(SAMPLES):  # until any roll that it needs is made
        pair.afresh(sample)
        if not pair.tries(Action("power", ACTOR, subject=name, amount=1)) or is_on(who, name):
            break
    if not is_on(who, name):
        return None
    after = forecasts.profiles.of(before.kind, who.standing.effects, before.standing.levels, 0)
    is_disarmed = not any(forecasts.steady_harm(after, it) for it in foes)
    if is_disarmed and any(forecasts.steady_harm(before, it) for it in foes):
        return None
    gain = 1.0 if FLIGHT in switch.gives and not before.flies else 0.0
    for foe in foes:
        backlash = _backlash(forecasts, foe, after) - _backlash(forecasts, foe, before)
        gain += (backlash - forecasts.weakness(after, before, foe)) / len(foes)
    supply = max(1, current(who, "end") + 2 * current(who, "rec"))
    cost = _SPENDING_EVERYTHING * switch.end * 2 * before.speed / supply
    return after if gain > cost + _WORTH_THE_TROUBLE else None


def _backlash(forecasts: Forecasts, foe: Profile, profile: Profile) -> float:
    """What the foe's best attack on him does to its own maker, in Phases."""
    matchup = forecasts.matchup(foe, profile)
    threat = matchup.threat(matchup.usual_dcv, TOUCH, 0, False)
    return 0.0 if threat is None else threat.own_harm / foe.stun / LOST_ACTION


def _with_levels(
    forecasts: Forecasts, switches: Switches, before: Profile, foes: list[Profile], caution: float
) -> Profile:
    """Unless the GM has assigned them, all go on whichever use does best."""
    pair = Pair(switches, before, foes[0], APART)
    count = pair.actor.sheet.all_levels() + overall_levels(pair.actor)
    best, most = before, -1e9
    for use in LEVEL_USES if count and not before.standing.levels else ():
        if not pair.allows(Action("levels", ACTOR, amounts={use: count})):
            continue
        profile = forecasts.profiles.of(before.kind, before.standing.effects, {use: count}, 0)
        worth = 0.0
        for foe in foes:
            worth += _edge(forecasts, profile, before, foe, caution)
        if worth > most + 1e-9:
            best, most = profile, worth
    return best


def _edge(
    forecasts: Forecasts, now: Profile, before: Profile, foe: Profile, caution: float
) -> float:
    """How much more he deals than before, and how much less he takes, each as a part of it."""
    dealt, taken = forecasts.steady_harm(before, foe), forecasts.steady_harm(foe, before)
    more = forecasts.steady_harm(now, foe) / dealt if dealt else 0.0
    return more - caution * (forecasts.steady_harm(foe, now) / taken if taken else 0.0)
