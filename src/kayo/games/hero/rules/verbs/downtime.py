"""What a Hero character does between fights: learning, training and spending experience."""

import re
from dataclasses import replace

from kayo.errors import UnreadableError
from kayo.games.hero.rules.character.characteristics import PERSONAL, highest, lowest
from kayo.games.hero.rules.character.skills import KNOWN_SKILLS
from kayo.games.hero.rules.combat.maneuvers import MARTIAL
from kayo.games.hero.rules.points import experience
from kayo.games.hero.rules.state import Action, Character
from kayo.games.hero.rules.turns.time_chart import TURN
from kayo.games.hero.rules.verbs.common import one_roll
from kayo.games.hero.rules.verbs.declaration import Param, TypedAction, Verb
from kayo.games.params import Kind, never
from kayo.games.verbs import Group
from kayo.text.durations import duration
from kayo.text.spelling import exact, listed, nearest, slug
from kayo.text.words import flag, roll_number, whole

TIME_UNITS = {"turn": TURN, "segment": 1, "phase": 1}
_TIME = duration(TIME_UNITS)


def _skill_named(who: Character, typed: str) -> str:
    """`skill riding` and `maneuver legsweep` are read as `give` would read them."""
    known = [*experience.trainable(who), *who.standing.studies, *MARTIAL, *KNOWN_SKILLS]
    name = re.sub(r"^(skill|maneuver)-(?!levels?$)", "", slug(typed))
    return exact(typed, known) or exact(name, known) or name


def _skill_to_train(who: Character, typed: str) -> str:
    skill = _skill_named(who, typed)
    known = experience.trainable(who)
    if skill not in known and (near := nearest(skill, known)):
        raise UnreadableError(f"{who.name} does not have {skill}. Did you mean {listed(near)}?")
    return skill


def _check_the_teacher(typed: TypedAction) -> None:
    if "teacher-time" in typed.keys and "teacher" not in typed.keys:
        raise UnreadableError("`teacher-time=` needs the teacher's roll too, as in `teacher=13`.")


def _check_the_purchase(typed: TypedAction) -> None:
    action = typed.action
    key, _, value = action.subject.partition("-")
    if key in PERSONAL and (value.isdecimal() or not value):
        raise UnreadableError(f"A characteristic needs its new value: `buy {key}={value or 18}`.")
    if bool(action.subject) == bool(action.amounts):
        raise UnreadableError(
            "Buy a skill, characteristics or a power, as in `buy riding`, `buy str=18`, "
            "`buy bolt=11d6` or `buy power flight 10`."
        )


_SKILL = Param("SKILL", "Skill", Kind.TEXT, field="subject", needs="a skill", match=_skill_named)
_LANGUAGE = Param("language", "It is a language", Kind.FLAG, flag)
_HELP = (
    Param("teacher", "Teacher's skill roll", Kind.NUMBER, roll_number(3, 100), gm_only=True),
    Param("gear", "Bonus for equipment", Kind.NUMBER, whole(-100, 100), "modifier", gm_only=True),
)
_LEARN = (_SKILL, *_HELP, _LANGUAGE, Param("price", "Price", Kind.TEXT, gm_only=True, shown=never))
_TRAIN = (
    replace(_SKILL, kind=Kind.CHOICE, choices=experience.trainable, match=_skill_to_train),
    Param("time", "For how long", Kind.TEXT, _TIME, "seconds", "a length of time", usual="1w"),
    *_HELP,
    Param("teacher-time", "Teacher's time", Kind.TEXT, _TIME, "teacher_seconds", gm_only=True),
    Param("waive", "No roll", Kind.FLAG, flag, gm_only=True, shown=never),
)
_BUY = (
    replace(
        _SKILL,
        needs="",
        asked=True,
        choices=experience.trainable,
        usual="",
    ),
    replace(_LANGUAGE, shown=never),
    *(
        Param(
            key,
            each.title,
            Kind.NUMBER,
            whole(lowest(key), highest(key)),
            f"amounts.{key}",
            shown=never,
        )
        for key, each in PERSONAL.items()
    ),
)

VERBS = [
    Verb(
        "learn",
        "Roll for the time that a new skill takes.",
        Action("learn"),
        experience.learn_refusal,
        experience.learn,
        _LEARN,
        roll="roll",
        group=Group.DOWNTIME,
        dice=one_roll,
        has_odds=True,
    ),
    Verb(
        "train",
        "Roll to improve a skill.",
        Action("train"),
        experience.train_refusal,
        experience.train,
        _TRAIN,
        complete=_check_the_teacher,
        roll="roll",
        group=Group.DOWNTIME,
        known=lambda who: bool(experience.trainable(who)),
        dice=one_roll,
        has_odds=True,
    ),
    Verb(
        "buy",
        "Spend experience on a skill, characteristics or a power: `buy str=18`, `buy bolt=11d6`.",
        Action("buy"),
        experience.buy_refusal,
        experience.buy,
        _BUY,
        complete=_check_the_purchase,
        takes_items=True,
        describe=lambda state, who: "Buy a skill. For anything else, use Advance on the sheet",
        group=Group.DOWNTIME,
    ),
]
