"""The exact odds of a power whose roll is an effect: an adjustment, a mental power, a Transform."""

from fractions import Fraction
from typing import NamedTuple

from kayo.core.trace import SILENT
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.powers.attacks import ADJUST, THRESHOLD
from kayo.games.hero.rules.powers.mental.breakout import holds_on, roll_needed
from kayo.games.hero.rules.powers.mental.holds import total_needed
from kayo.games.hero.rules.powers.mental.levels import LEVELS, is_levelled
from kayo.games.hero.rules.rolls import ways_to_succeed
from kayo.games.hero.rules.state import Outcome, State
from kayo.lab.enumeration import Chances, mean, merged
from kayo.lab.odds import Odds


class EffectDone(NamedTuple):
    """What one way of rolling did to the first target."""

    total: int | None  # None if nothing reached him
    success: bool
    breakout: int  # the roll that would free him from it


def has_effect_roll(swing: Swing) -> bool:
    return swing.attack.mechanism in (ADJUST, THRESHOLD)


def effect_done(state: State, swing: Swing, outcome: Outcome) -> EffectDone:
    blows = [it for it in outcome.blows if it.effect is not None]
    blows = [it for it in blows if it.target == swing.action.targets[0]]
    if not blows:
        return EffectDone(None, False, 0)
    target, made_by = state.cast[blows[0].target], (swing.attacker.name, swing.attack.name)
    holds = [it for it in holds_on(target) if (it.source, it.power) == made_by]
    breakout = roll_needed(state, target, holds[0], SILENT) if holds else 0
    return EffectDone(blows[0].effect, any(it.success for it in blows), breakout)


def _chance_to_fail(target: int) -> Fraction:
    return 1 - Fraction(ways_to_succeed(target), 216)


def add_effect_odds(found: Odds, state: State, swing: Swing, done: Chances[EffectDone]) -> None:
    """Every chance takes in the roll to hit."""
    target = state.cast[swing.action.targets[0]]
    found.harm["success"] = mean(done, lambda it: it.success)
    found.harm["mean_effect"] = mean(done, lambda it: it.total or 0)
    found.measure = "effect"
    found.distribution = dict(sorted(merged((it.total or 0, p) for it, p in done.items()).items()))
    if not is_levelled(swing.attack) or "ego" not in target.sheet.values:
        return
    for level in LEVELS:
        needed = total_needed(swing, target, level, SILENT)
        reached = [p for it, p in done.items() if it.total is not None and it.total >= needed]
        found.harm[f"level_{level}"] = sum(reached, Fraction())
    held = [p * _chance_to_fail(it.breakout) for it, p in done.items() if it.success]
    found.harm["holds"] = sum(held, Fraction())
