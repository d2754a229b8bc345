"""Experience, and the learning and training that come before spending it."""

from dataclasses import replace
from math import ceil
from typing import Final

from kayo.core.durations import DAY, MONTH, spoken
from kayo.core.refusals import Refusal, switched_off
from kayo.core.rounding import clamp
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.characteristics import HIGHEST, MOVEMENT, abbreviation, bases
from kayo.games.hero.rules.character.condition import current
from kayo.games.hero.rules.character.overrides import change_sheet
from kayo.games.hero.rules.character.sheet import (
    Sheet,
    characteristics_cost,
    new_sheet,
    with_skill_raised,
    with_values,
)
from kayo.games.hero.rules.character.skills import Skill, first_price, new_skill, step_price
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, MARTIAL
from kayo.games.hero.rules.combat.ruled_maneuvers import as_ruled
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.points.appraisal import appraise
from kayo.games.hero.rules.points.power_buying import (
    amount_label,
    missing_framework,
    power_refusal,
    with_bought,
)
from kayo.games.hero.rules.points.refunds import note_purchase
from kayo.games.hero.rules.points.skill_names import misnamed_skill
from kayo.games.hero.rules.rolls import (
    THREE_DICE,
    characteristic_roll,
    complementary_bonus,
    margin,
    succeeds,
)
from kayo.games.hero.rules.state import Action, Character, Play, State
from kayo.games.hero.rules.turns.phases import inability
from kayo.games.hero.rules.turns.time_chart import TURN, at_step, step_of

LEVELS: Final = "levels"  # combat levels that have no limit, as `train` and `buy` name them

_CAP: Final = 5
_MOST_FROM_TEACHING_TIME: Final = 6


def _bought(sheet: Sheet) -> dict[str, int]:
    own = sheet.own_values()
    base = bases(own, sheet.template())
    return {key: value - base[key] for key, value in own.items()}


def _end_creation(who: Character) -> None:
    if not who.standing.at_creation:
        who.standing.at_creation = _bought(who.sheet)


def award(play: Play, action: Action) -> None:
    for name in action.targets:
        who = play.state.cast[name]
        who.standing.xp += action.amount
        _end_creation(who)
        play.trace.tell("awarded", name, action.amount, who.standing.xp)


def spend_refusal(state: State, action: Action) -> Refusal | None:
    for name in action.targets:
        xp = state.cast[name].standing.xp
        if xp < action.amount:
            return Refusal(f"{name} has only {xp} experience.")
    return None


def spend(play: Play, action: Action) -> None:
    for name in action.targets:
        standing = play.state.cast[name].standing
        spent = min(standing.xp, action.amount)
        standing.xp -= spent
        play.trace.tell("spent", name, spent, standing.xp)


def _too_busy(state: State, who: Character) -> Refusal | None:
    if state.clock is not None and who.name in state.clock.speeds:
        return Refusal(f"{who.name} is in a fight; `end` it first.")
    return inability(state, who)


def _unlearnable(who: Character, subject: str) -> Refusal | None:
    if subject in who.sheet.maneuvers or (subject in MANEUVERS and subject not in MARTIAL):
        return Refusal(f"{who.name} can already use {subject}.", firm=True)
    if subject in ("level", LEVELS) and subject not in who.standing.studies:
        return Refusal(
            "The GM prices combat levels: `spend WHO POINTS; give WHO levels NEW-TOTAL`.", firm=True
        )
    return misnamed_skill(who, subject) if subject else None


def learn_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    unlearnable = _unlearnable(who, action.subject)
    if unlearnable is not None:
        return unlearnable
    if action.subject in who.sheet.skills:
        return Refusal(f"{who.name} already has {action.subject}; `train` improves it.", firm=True)
    if not state.switches.learning:
        return switched_off("`learn`", "learning")
    until = who.standing.studies.get(action.subject, 0)
    return _too_busy(state, who) or _too_soon(state, who, action.subject, until)


def _too_soon(state: State, who: Character, skill: str, until: int) -> Refusal | None:
    """A roll stands for the whole time of study, so there is no other until that has passed."""
    if until <= state.now:
        return None
    return Refusal(
        f"{who.name} has rolled for {skill}, and can roll again in {spoken(until - state.now)}."
    )


def learning_step(roll: int, target: int, language: bool) -> int:
    """The step of the time chart that a new skill takes."""
    made = succeeds(roll, target)
    shift = -(margin(roll, target) // 2) if made else max(0, roll - target) // 3
    return step_of(MONTH) + shift + int(language)


def learn(play: Play, who: Character, action: Action) -> None:
    trace, standing = play.trace, who.standing
    target = _int_target(play, who, action, _teaching(play, who, action, 0), 0)
    roll = play.dice.total("roll", who.name, THREE_DICE)
    time, seconds = at_step(learning_step(roll, target, action.language))
    _begin_study(play, who, action.subject, seconds)
    standing.languages = [name for name in standing.languages if name != action.subject]
    if action.language:
        standing.languages.append(action.subject)
    play.outcome.time, play.outcome.success = time, succeeds(roll, target)
    trace.cite("learning", who.name)
    trace.tell("learns", who.name, action.subject, time, roll, target)
    if action.price:
        trace.tell("price", who.name, action.price)


def _begin_study(play: Play, who: Character, skill: str, seconds: int) -> None:
    if skill in who.standing.studies:
        play.trace.tell("starts-again", who.name, skill)
    who.standing.studies[skill] = play.state.now + seconds


def teaching_time_bonus(seconds: int) -> int:
    return clamp(step_of(seconds) - step_of(TURN), 0, _MOST_FROM_TEACHING_TIME)


def training_time_bonus(seconds: int) -> int:
    return max(0, step_of(seconds) - step_of(DAY))


def _teaching(play: Play, who: Character, action: Action, time_bonus: int) -> int:
    """The teacher's complementary roll."""
    if not action.teacher:
        return 0
    target = action.teacher + time_bonus
    roll = play.dice.total("teacher-roll", who.name, THREE_DICE)
    bonus = complementary_bonus(roll, target)
    play.trace.tell("taught", who.name, roll, target, bonus)
    return bonus


def _int_target(play: Play, who: Character, action: Action, taught: int, time_bonus: int) -> int:
    trace = play.trace
    target = trace.term("INT roll", characteristic_roll(current(who, "int")))
    target += trace.term("time", time_bonus) + trace.term("teacher", taught)
    target += trace.term("gear", action.modifier)
    target = sums.changed(sums.ROLL, target, who, None, play.switches, trace)
    return trace.total("target", target, who.name)


def trainable(who: Character) -> dict[str, Skill]:
    """His skills. Combat levels count as skills without a roll."""
    sheet = who.sheet
    levels = [LEVELS, *sheet.limited_levels] if sheet.levels else list(sheet.limited_levels)
    return sheet.skills | {name: Skill(name, None) for name in levels if name not in sheet.skills}


def level_count(sheet: Sheet, name: str) -> int:
    return sheet.limited_levels[name].count if name in sheet.limited_levels else sheet.levels


def train_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    skill = trainable(who).get(action.subject)
    if skill is None:
        lacking = f"{who.name} does not have {action.subject}; `learn` it first."
        return _unlearnable(who, action.subject) or Refusal(lacking, firm=True)
    if not state.switches.training:
        return switched_off("`train`", "training")
    if action.seconds < DAY:
        return Refusal("Training takes at least a day: `time=1d`.")
    if action.waive and skill.roll is not None:
        return Refusal(f"{skill.name} has a roll, and only a skill without one can be waived.")
    until = who.standing.retry_at.get(skill.name, 0)
    return _too_busy(state, who) or _too_soon(state, who, skill.name, until)


def training_needs(skill_roll: int, bonus: int) -> int:
    """The lowest total that improves a skill. An 18 always does."""
    return clamp(skill_roll - bonus, 3, 18)


def train(play: Play, who: Character, action: Action) -> None:
    trace, skill = play.trace, trainable(who)[action.subject]
    trace.cite("training", who.name)
    made = True
    if not action.waive:
        taught = _teaching(play, who, action, teaching_time_bonus(action.teacher_seconds))
        time_bonus = training_time_bonus(action.seconds)
        roll = play.dice.total("roll", who.name, THREE_DICE)
        if skill.roll is None:
            target = _int_target(play, who, action, taught, time_bonus)
            made = succeeds(roll, target)
            trace.tell("trains-by-int", who.name, skill.name, roll, target)
        else:
            trace.term(skill.name, skill.roll)
            bonus = -trace.term("time", -time_bonus) - trace.term("teacher", -taught)
            bonus -= trace.term("gear", -action.modifier)
            needs = play.outcome.needs = training_needs(skill.roll, bonus)
            if needs != skill.roll - bonus:
                trace.step("within what 3d6 can show", needs)
            made = roll >= trace.total("lowest total", needs, who.name)
            trace.tell("trains", who.name, skill.name, roll, needs)
    play.outcome.success, play.outcome.time = made, spoken(action.seconds)
    if made:
        who.standing.retry_at.pop(skill.name, None)
        _begin_study(play, who, skill.name, action.seconds)
    else:
        who.standing.retry_at[skill.name] = play.state.now + action.seconds
    trace.tell("trained" if made else "untrained", who.name, skill.name, spoken(action.seconds))


def purchase(state: State, who: Character, action: Action) -> tuple[Sheet, int]:
    """His sheet after a purchase, and its price."""
    sheet = who.sheet
    if action.powers:
        bought = with_bought(sheet, action.powers)
        before, after = appraise(sheet, state.switches), appraise(bought, state.switches)
        return bought, ceil(after.total - before.total)
    if not action.subject:
        raised = with_values(sheet, action.amounts)
        paid = characteristics_cost(sheet, state.switches)
        return raised, characteristics_cost(raised, state.switches) - paid
    if action.subject in MARTIAL:
        maneuver = MARTIAL[action.subject]
        cost = as_ruled(who.own_rules, maneuver).cost
        return replace(sheet, maneuvers=sheet.maneuvers | {maneuver.id: maneuver}), cost
    skill = sheet.skills.get(action.subject)
    if skill is None and action.subject in trainable(who):
        return _level_purchase(sheet, action.subject, state.switches)
    if skill is None:
        language = action.language or action.subject in who.standing.languages
        skill = new_skill(action.subject, sheet.values, language)
        price = first_price(skill)
    elif skill.roll is None:
        skill, price = replace(skill, grade=skill.grade + 1), step_price(skill)
    else:
        skill, price = replace(skill, roll=skill.roll + 1), step_price(skill)
    return with_skill_raised(sheet, skill), price


def _level_purchase(sheet: Sheet, name: str, switches: Switches) -> tuple[Sheet, int]:
    """One more combat level, at the price of such a level on an otherwise blank sheet."""
    blank = new_sheet({}, sheet.edition)
    limited = sheet.limited_levels.get(name)
    if limited is None:
        raised, alone = replace(sheet, levels=sheet.levels + 1), replace(blank, levels=1)
    else:
        more = {name: replace(limited, count=limited.count + 1)}
        raised = replace(sheet, limited_levels=sheet.limited_levels | more)
        alone = replace(blank, limited_levels={name: replace(limited, count=1)})
    return raised, int(appraise(alone, switches).total)


def buy_refusal(state: State, who: Character, action: Action) -> Refusal | None:
    for key in action.amounts:
        if key not in who.sheet.values:
            return Refusal(f"{key.upper()} is not bought in {who.sheet.rules().title}.", firm=True)
    if lacking := missing_framework(who.sheet, action.powers):
        return lacking
    sheet, price = purchase(state, who, action)
    barred = power_refusal(who.sheet, sheet, action.powers, price)
    barred = barred or (None if action.waive else _unlearnable(who, action.subject))
    barred = barred or (study_refusal(state, who, action.subject) if action.subject else None)
    barred = barred or _raise_refusal(state, who, action, sheet)
    if barred is None and price > who.standing.xp:
        return Refusal(f"That costs {price} experience, and {who.name} has {who.standing.xp}.")
    return barred or _too_busy(state, who)


def study_refusal(state: State, who: Character, skill: str) -> Refusal | None:
    known = skill in trainable(who)
    verb, switch = ("train", "training") if known else ("learn", "learning")
    if not (state.switches.training if known else state.switches.learning):
        return None
    ready = who.standing.studies.get(skill)
    if ready is None:
        return Refusal(f"{who.name} must `{verb} {skill}` first ({switch}).")
    if ready > state.now:
        return Refusal(
            f"{who.name} needs another {spoken(ready - state.now)} at {skill} ({switch})."
        )
    return None


def _raise_refusal(state: State, who: Character, action: Action, sheet: Sheet) -> Refusal | None:
    before, after = _bought(who.sheet), _bought(sheet)
    created = who.standing.at_creation or before
    if max(sheet.values.values()) > HIGHEST:
        return Refusal(f"That takes a characteristic past the limit of {HIGHEST:,}.", firm=True)
    for key, value in action.amounts.items():
        name = abbreviation(key)
        if value <= who.sheet.values[key] or after[key] < before[key]:
            return Refusal(
                f"{who.name}'s {name} would be {value - after[key] + before[key]} already; "
                "type the higher value that it is to have."
            )
        over = after[key] - created[key] - _CAP
        if state.switches.characteristic_cap and key not in MOVEMENT and over > 0:
            return Refusal(
                f"{who.name}'s {name} can be raised to {value - over} at most, "
                f"{_CAP} above where it began (characteristic-cap)."
            )
    return None


def what_is_bought(sheet: Sheet, action: Action) -> str:
    """In words, from his sheet after the purchase."""
    what = [f"{abbreviation(key)} {value}" for key, value in action.amounts.items()]
    what += [amount_label(it) for it in action.powers]
    if action.subject:
        roll = sheet.skills[action.subject].roll if action.subject in sheet.skills else None
        what.append(action.subject if roll is None else f"{action.subject} {roll}-")
    return ", ".join(what)


def buy(play: Play, who: Character, action: Action) -> None:
    sheet, price = purchase(play.state, who, action)
    standing = who.standing
    _end_creation(who)
    note_purchase(play.state, who, sheet, price)
    standing.xp = max(0, standing.xp - max(0, price))
    standing.studies.pop(action.subject, None)
    standing.languages = [name for name in standing.languages if name != action.subject]
    play.trace.tell("buys", who.name, what_is_bought(sheet, action), price, standing.xp)
    budget = sheet.budget
    if budget.base:
        sheet = replace(sheet, budget=replace(budget, experience=budget.experience + max(0, price)))
    change_sheet(play, who, sheet)
