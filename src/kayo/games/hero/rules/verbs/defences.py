"""Hero's maneuvers that attack nobody: blocks, dodges, aiming, and breaking free."""

from dataclasses import replace
from functools import partial

from kayo.core.actions import AFTER_THE_HIT
from kayo.games.hero.rules.character.characteristics import HIGHEST
from kayo.games.hero.rules.character.condition import stance
from kayo.games.hero.rules.combat import defences, grabs, stances
from kayo.games.hero.rules.combat.locations import LOCATIONS
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, Maneuver
from kayo.games.hero.rules.protection import weakness
from kayo.games.hero.rules.protection.armor import FIND_WEAKNESS, NORMAL_DEFENCE, RESISTANT_DEFENCE
from kayo.games.hero.rules.state import Action
from kayo.games.hero.rules.travel.sheltering import ANY_DISTANCE
from kayo.games.hero.rules.verbs.common import (
    EFFORT,
    FOE_IF_ANY,
    MODIFIER,
    PUSH,
    WITH,
    friends_in_danger,
    group_of,
    location,
    one_roll,
    summary_of,
    threat_of,
    victims_in,
)
from kayo.games.hero.rules.verbs.declaration import Param, Situation, TypedAction, Verb
from kayo.games.hero.rules.verbs.places import TO, ending_params
from kayo.games.params import Kind, Side
from kayo.games.verbs import Group
from kayo.text.words import one_of, whole

# These two may wait until the blow has hit.
LATE_DEFENCES = ("roll-with", "interposing-block")
_MOVED = Param("v", "Distance moved", Kind.NUMBER, whole(0, HIGHEST), "velocity")


def _is_attacked(situation: Situation) -> bool:
    return situation.who in victims_in(situation)


def _may_still_guard(situation: Situation) -> bool:
    trigger, who = situation.trigger, situation.who
    if trigger is None or trigger.moment != AFTER_THE_HIT:
        return _is_attacked(situation)
    return who.name in trigger.subjects and stance(who).id not in LATE_DEFENCES


def _is_of_use(maneuver: Maneuver, situation: Situation) -> bool:
    """Whether that defence can do anything against the attack that is coming."""
    who = situation.who
    if not (_may_still_guard if maneuver.id in LATE_DEFENCES else _is_attacked)(situation):
        return False
    swing = threat_of(situation)
    if maneuver.id == "roll-with":
        return defences.can_roll_with(who, swing)
    if maneuver.id == "interposing-block":
        return defences.can_choose_location(who, swing, situation.state.switches)
    if maneuver.deflects:
        return defences.can_deflect(who, swing)
    if maneuver.block:
        return defences.can_block(who, swing)
    return swing.attack.area == (maneuver.id == "dive")


def _own_defence(maneuver: Maneuver, situation: Situation) -> list[Action]:
    action = Action(maneuver.id, situation.name)
    if maneuver.id == "dive" and situation.name in situation.state.places:
        action.amounts = {ANY_DISTANCE: 1}
    return [action] if _is_of_use(maneuver, situation) else []


def _interpositions(situation: Situation) -> list[Action]:
    """The least and the most DCV that he can lend."""
    friends = friends_in_danger(situation)
    if not friends or threat_of(situation).attack.area:
        return []
    amounts = (1, stances.dcv_to_lend(situation.who))
    return [
        Action("interpose", situation.name, [name], amount=amount)
        for name in friends
        for amount in amounts
    ]


def stance_verb(maneuver: Maneuver) -> Verb:
    rolled = maneuver.block or maneuver.id in LATE_DEFENCES
    return Verb(
        maneuver.id,
        summary_of(maneuver),
        Action(maneuver.id),
        stances.refusal,
        stances.declare,
        (FOE_IF_ANY, _MOVED, *ending_params(True)) if maneuver.full_move else (FOE_IF_ANY,),
        reactions=partial(_own_defence, maneuver) if maneuver.abort else None,
        aliases=("mblock",) if maneuver.id == "martial-block" else (),
        leads_on=maneuver.id in ("brace", "take-aim"),
        roll="block" if rolled else "",
        group=group_of(maneuver, Group.DEFEND),
    )


def escape_verb(maneuver: Maneuver) -> Verb:
    return Verb(
        maneuver.id,
        summary_of(maneuver),
        Action(maneuver.id),
        grabs.escape_refusal,
        grabs.escape,
        (FOE_IF_ANY, WITH, PUSH, *EFFORT),
        leads_on=True,
        roll="contest",
        situational=True,
    )


_HOW_FAR = Param(
    "INCHES",
    "Distance",
    Kind.NUMBER,
    whole(1, HIGHEST),
    "distance",
    asked=True,
    usual="1",
    spelt="DISTANCE",
)
_VICTIM = Param("VICTIM", "Victim", Kind.CHARACTER, needs="a victim", side=Side.FRIEND)
_LENT = Param(
    "dcv", "DCV to lend", Kind.NUMBER, whole(0, HIGHEST), "amount", "the DCV to lend", usual="1"
)
_OFFERED = Param(
    "LOCATION", "Location", Kind.CHOICE, location, "subject", "a location",
    choices=lambda who: LOCATIONS, usual="arms",
)  # fmt: skip


def _complete_dive(typed: TypedAction) -> None:
    if typed.who.name in typed.state.places and not typed.keys:
        typed.action.amounts = {ANY_DISTANCE: 1}


_DEFENCES = (NORMAL_DEFENCE, RESISTANT_DEFENCE)
_STUDIED = (
    Param("TARGET", "Target", Kind.CHARACTER, needs="a target", side=Side.FOE),
    Param(
        "DEFENCE", "Defence", Kind.CHOICE, one_of(_DEFENCES), "subject", asked=True,
        choices=lambda who: _DEFENCES, spelt="normal|resistant",
    ),
    MODIFIER,
)  # fmt: skip

VERBS = [
    Verb(
        "find-weakness",
        "A half Phase and a roll halve a foe's normal or resistant defence against you.",
        Action("find-weakness", subject=NORMAL_DEFENCE),
        weakness.find_refusal,
        weakness.find_weakness,
        _STUDIED,
        leads_on=True,
        roll="roll",
        known=lambda who: FIND_WEAKNESS in who.sheet.of_kind,
        dice=one_roll,
        has_odds=True,
    ),
    replace(
        stance_verb(MANEUVERS["dive"]),
        summary="Dive clear of an area attack, at -1 a hex.",
        blank=Action("dive", distance=1),
        params=(_HOW_FAR, TO),
        complete=_complete_dive,
        roll="roll",
    ),
    replace(
        stance_verb(MANEUVERS["interpose"]),
        summary="Lend DCV to a victim, and risk the blow.",
        params=(_VICTIM, _LENT),
        reactions=_interpositions,
    ),
    replace(
        stance_verb(MANEUVERS["interposing-block"]),
        summary="Choose where a blow lands.",
        params=(_OFFERED,),
    ),
]
