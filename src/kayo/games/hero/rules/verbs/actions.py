"""What else a Hero character does in a fight: moving, holding, recovering, powers and skills."""

from functools import partial

from kayo.errors import UnreadableError
from kayo.games.hero.rules.character.characteristics import MOVEMENT, PRIMARY
from kayo.games.hero.rules.character.skills import CHARACTERISTIC_OF
from kayo.games.hero.rules.combat import grabs
from kayo.games.hero.rules.maneuvers.telekinesis import fine_work_roll
from kayo.games.hero.rules.powers import presence
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.talents.levels import overall_levels
from kayo.games.hero.rules.turns import movement, simple_actions
from kayo.games.hero.rules.verbs.common import FOE_IF_ANY, MODIFIER, one_roll
from kayo.games.hero.rules.verbs.declaration import Param, TypedAction, Verb
from kayo.games.hero.rules.verbs.variations import PRESENCE_DICE
from kayo.games.params import Kind, Side
from kayo.games.verbs import Group
from kayo.text.spelling import exact, pick
from kayo.text.words import whole

_LEVEL_TITLES = {"damage": "On damage", "armor": "On own armor", "weaken": "Against armor"}


def _only_the_held(typed: TypedAction) -> None:
    who, action = typed.who, typed.action
    if who.standing.grabbing and action.targets not in ([], [who.standing.grabbing]):
        raise UnreadableError(f"{who.name} holds somebody else; a bare `release` lets go.")
    action.targets = []


def _thing_to_roll(who: Character, typed: str) -> str:
    titles = {each.title: key for key, each in who.sheet.template().items() if key not in MOVEMENT}
    known = [*titles.values(), *who.sheet.skills, "perception", "paramedics"]
    known += [name for name in who.sheet.attacks if fine_work_roll(who, name)]
    spelt_out = titles.get(exact(typed, titles) or "")
    subject = exact(typed, known) or spelt_out or exact(typed, CHARACTERISTIC_OF)
    return subject or pick(typed, dict.fromkeys(known), "skill or characteristic")


def _levels_on(use: str, who: Character) -> str:
    return str(who.standing.levels.get(use, ""))


def _describe_levels(state: State, who: Character) -> str:
    return f"Assign combat levels, out of {who.sheet.all_levels() + overall_levels(who)}"


_LEVELS = tuple(
    Param(
        use,
        _LEVEL_TITLES.get(use, f"On {use.upper()}"),
        Kind.NUMBER,
        whole(0, 100),
        f"amounts.{use}",
        usual=partial(_levels_on, use),
    )
    for use in simple_actions.LEVEL_USES
)
_ROLLED = Param(
    "SKILL",
    "Roll",
    Kind.CHOICE,
    field="subject",
    needs="a skill or a characteristic",
    choices=lambda who: [
        *(key for key in PRIMARY if key in who.sheet.values),
        "perception",
        *who.sheet.skills,
    ],
    match=_thing_to_roll,
)
_AUDIENCE = Param("TARGETS", "Targets", Kind.CROWD, needs="a target", side=Side.FOES)
_PATIENT = Param("WHO", "Patient", Kind.CHARACTER, needs="a patient", side=Side.FRIEND)

VERBS = [
    Verb(
        "hold",
        "Keep what is left of this Phase, to use at any moment.",
        Action("hold"),
        simple_actions.hold_refusal,
        simple_actions.hold,
    ),
    Verb(
        "recover",
        "Take a Recovery: a full Phase, at half DCV.",
        Action("recover"),
        simple_actions.recover_refusal,
        simple_actions.recover,
    ),
    Verb(
        "stand",
        "Get up, for a half Phase.",
        Action("stand"),
        movement.stand_refusal,
        movement.stand,
        situational=True,
        leads_on=True,
    ),
    Verb(
        "release",
        "Let go of a grabbed foe.",
        Action("release"),
        grabs.release_refusal,
        grabs.release,
        (FOE_IF_ANY,),
        complete=_only_the_held,
        situational=True,
        leads_on=True,
    ),
    Verb(
        "pick-up",
        "Pick up a dropped weapon, for a half Phase.",
        Action("pick-up"),
        grabs.pick_up_refusal,
        grabs.pick_up,
        situational=True,
        leads_on=True,
    ),
    Verb(
        "breathe",
        "Breathe again.",
        Action("breathe"),
        simple_actions.breath_refusal,
        simple_actions.change_breath,
        situational=True,
        leads_on=True,
    ),
    Verb(
        "levels",
        "Assign combat levels until the next `levels`, as in `levels ocv=1 dcv=1`.",
        Action("levels"),
        simple_actions.levels_refusal,
        simple_actions.assign_levels,
        _LEVELS,
        describe=_describe_levels,
        while_waiting=True,
        known=lambda who: who.sheet.all_levels() + overall_levels(who) > 0,
        leads_on=True,
    ),
    Verb(
        "check",
        "Make a skill or characteristic roll.",
        Action("check"),
        simple_actions.check_refusal,
        simple_actions.check,
        (_ROLLED, MODIFIER),
        roll="roll",
        dice=one_roll,
        has_odds=True,
    ),
    Verb(
        "presence",
        "A Presence attack; `mod=` adds dice.",
        Action("presence"),
        presence.presence_refusal,
        presence.presence,
        (_AUDIENCE, MODIFIER, *PRESENCE_DICE),
        roll="roll",
        group=Group.MORE,
    ),
    Verb(
        "paramedics",
        "Stop the bleeding: a full Phase.",
        Action("paramedics"),
        simple_actions.paramedics_refusal,
        simple_actions.paramedics,
        (_PATIENT, MODIFIER),
        roll="roll",
        group=Group.MORE,
        dice=one_roll,
    ),
    Verb(
        "hold-breath",
        "Stop breathing, and so Recovering.",
        Action("hold-breath"),
        simple_actions.breath_refusal,
        simple_actions.change_breath,
        group=Group.MORE,
        leads_on=True,
    ),
]
