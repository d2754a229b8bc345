"""The parameters that several FASERIP verbs share."""

from collections.abc import Mapping
from dataclasses import replace

from kayo.games.faserip.rules.character.sheet import Power
from kayo.games.faserip.rules.combat.columns import (
    Column,
)
from kayo.games.faserip.rules.powers.describing import describe_briefly
from kayo.games.faserip.rules.rank_names import name_rank
from kayo.games.faserip.rules.ranks import COLORS
from kayo.games.faserip.rules.state import Character, State
from kayo.games.faserip.rules.verbs.declaration import Param
from kayo.games.params import Kind, Placement, never
from kayo.text.words import flag, one_of, whole

AREAS = whole(0, 1000)
_TARGETS_ROLLS = ("stun", "slam", "kill", "judo", "save")


def color(value: object) -> int:
    return COLORS.index(one_of(COLORS[1:])(value))


def colors(who: Character) -> tuple[str, ...]:
    return COLORS[1:]


def _shift(value: object) -> int:
    return whole(-50, 50)(str(value).lower().removesuffix("cs"))


KARMA = Param(
    "karma",
    "Spend Karma for",
    Kind.CHOICE,
    color,
    "karma.roll",
    choices=colors,
    placement=Placement.FIRST,
)
SHIFT = Param("shift", "Column shift", Kind.NUMBER, _shift, "shifts.roll", gm_only=True)
ROLL = (KARMA, SHIFT)
OVERCAST = Param(
    "overcast", "Overcast, for a rank of Endurance", Kind.FLAG, flag, placement=Placement.FIRST
)
FOE_IF_ANY = Param("FOE", "Foe", Kind.CHARACTER)


def other_roll(purpose: str) -> tuple[Param, Param]:
    """Karma and a shift for a roll that follows from the action. The GM speaks for a target."""
    theirs = purpose in _TARGETS_ROLLS
    return (
        replace(
            KARMA, key=f"{purpose}-karma", field=f"karma.{purpose}", gm_only=theirs, shown=never
        ),
        replace(SHIFT, key=f"{purpose}-shift", field=f"shifts.{purpose}", shown=never),
    )


def percentile(state: State, who: Character) -> Mapping[str, str]:
    return {"roll": "1 to 100"}


def summary_of(column: Column) -> str:
    return f"On {column.ability.title()}. From white to red: {'; '.join(column.effects)}."


def summary_of_power(power: Power) -> str:
    return f"{name_rank(power.number)} {power.kind}: {describe_briefly(power)}"
