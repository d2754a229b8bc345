"""The powers that give back Health and Endurance: Healing, Recovery and Regeneration."""

from typing import Final

from kayo.core.durations import DAY
from kayo.core.effects import TIME, Effect, Ends
from kayo.core.refusals import Refusal
from kayo.core.rounding import ceil_div
from kayo.games.faserip.data.catalogue import REGENERATE
from kayo.games.faserip.rules.character.condition import is_dead, is_out, number, rank, ranks_down
from kayo.games.faserip.rules.character.effects import DAILY_USE, add_effect, effects_of_kind
from kayo.games.faserip.rules.character.healing import forget_finished_rest, restore_rank
from kayo.games.faserip.rules.character.injury import lose_rank
from kayo.games.faserip.rules.character.sheet import Power
from kayo.games.faserip.rules.feats import own_feat
from kayo.games.faserip.rules.karma.ledger import lose_karma
from kayo.games.faserip.rules.positions.measuring import touch_refusal
from kayo.games.faserip.rules.powers.traits import BY_ENDURANCE
from kayo.games.faserip.rules.powers.working import powers_on
from kayo.games.faserip.rules.ranks import rank_of
from kayo.games.faserip.rules.state import Action, Character, Play, State
from kayo.games.faserip.rules.turns.interruptions import collapse

OWN_RANK: Final = "own-rank"
_HEALTH: Final = "health"


def _today(who: Character, power: Power, patient: Character) -> Effect:
    """The count of what that power has done for the patient in the day since it first did."""
    name = "healed today" if power.row.outcome == _HEALTH else "rank restored today"
    for effect in effects_of_kind(patient, DAILY_USE):
        if effect.name == name and effect.source == who.name:
            return effect
    return Effect(name, who.name, ends=Ends(TIME, DAY), kind=DAILY_USE, power=power.name)


def _patient(state: State, who: Character, action: Action) -> Character:
    return state.cast[action.targets[0]] if action.targets else who


def refusal(state: State, who: Character, power: Power, action: Action) -> Refusal | None:
    patient, outcome = _patient(state, who, action), power.row.outcome
    if len(action.targets) > 1 or (patient is who) != (outcome == OWN_RANK):
        whom = "only its owner" if outcome == OWN_RANK else "one other person at a time"
        return Refusal(f"{power.name} mends {whom}.", firm=True)
    if is_dead(patient):
        return Refusal(f"{patient.name} is dead.", firm=True)
    if outcome == _HEALTH and patient.standing.health >= patient.sheet.health():
        return Refusal(f"{patient.name} has lost no Health.", firm=True)
    if outcome != _HEALTH and not ranks_down(patient):
        return Refusal(f"{patient.name} has lost no Endurance rank.", firm=True)
    if _today(who, power, patient).strength >= (power.number if outcome == _HEALTH else 1):
        return Refusal(f"{power.name} has done all that it can for {patient.name} today.")
    return touch_refusal(state, who.name, patient.name)


def heal(play: Play, who: Character, power: Power, action: Action) -> None:
    patient, outcome, trace = _patient(play.state, who, action), power.row.outcome, play.trace
    today, standing, full = _today(who, power, patient), patient.standing, patient.sheet.health()
    amount = 1
    if outcome == _HEALTH:
        left = power.number - today.strength if today.strength < power.number else power.number
        amount = min(left, full - standing.health)
    if patient is who:
        trace.tell("uses", who.name, power.name)
    else:
        trace.tell("uses-on", who.name, patient.name, power.name)
    base = rank_of(power.number) if outcome == OWN_RANK else rank(who, "endurance")
    tried = own_feat(play, who, base)
    if tried.success or outcome == OWN_RANK:
        add_effect(patient, today._replace(strength=today.strength + amount))
    if tried.success and outcome == _HEALTH:
        standing.health += amount
        forget_finished_rest(patient)
        trace.tell("gains-health", patient.name, standing.health, full)
    elif tried.success:
        restore_rank(play, patient)
    elif outcome == _HEALTH:
        lose_karma(play, who, amount, "a failed healing")
    elif outcome != OWN_RANK:
        lose_rank(play, who)
        if is_out(who):
            collapse(play, who)


def _regeneration(state: State, who: Character) -> Power | None:
    """The one that is mending him just now, if any is."""
    standing = who.standing
    found = [it.power for it in powers_on(state, who) if it.power.mechanism == REGENERATE]
    if not found or standing.health >= who.sheet.health() or standing.dying or is_dead(who):
        return None
    return max(found, key=lambda it: _gain(who, it) / it.row.every)


def _gain(who: Character, power: Power) -> int:
    return max(1, number(who, "endurance") if power.has(BY_ENDURANCE) else power.number)


def rounds_to_regenerate(state: State, who: Character) -> list[int]:
    """How long it will take to make him whole, if it is at work."""
    power, standing = _regeneration(state, who), who.standing
    if power is None:
        return []
    steps = ceil_div(who.sheet.health() - standing.health, _gain(who, power))
    return [max(1, steps * power.row.every - standing.rounds_at_rest)]


def regenerate(play: Play, who: Character, rounds: int) -> None:
    power, standing = _regeneration(play.state, who), who.standing
    if power is None:
        standing.rounds_at_rest = 0
        return
    steps, standing.rounds_at_rest = divmod(
        max(0, standing.rounds_at_rest + rounds), power.row.every
    )
    if steps:
        full = who.sheet.health()
        standing.health = min(full, standing.health + steps * _gain(who, power))
        forget_finished_rest(who)
        play.trace.tell("regenerates", who.name, standing.health, full)
