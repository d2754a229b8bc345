"""What the odds of an action come to, in any game."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any


@dataclass
class Odds:
    own: dict[str, Fraction] = field(default_factory=dict)  # what the actor could work out himself
    harm: dict[str, Fraction] = field(default_factory=dict)  # what depends on the target's numbers
    measure: str = ""  # what the distribution is of
    distribution: dict[Any, Fraction] = field(default_factory=dict)


@dataclass
class Ranking:
    """Every choice against one foe, the best first, as it would be typed."""

    attacks: dict[str, Odds]
    threat: str  # the foe's best attack, which the defences are measured against
    defences: dict[str, Odds]


def ranked(choices: dict[str, Odds], by: str, highest_first: bool) -> dict[str, Odds]:
    def worth(choice: tuple[str, Odds]) -> tuple[Fraction, Fraction]:
        odds = choice[1]
        return odds.harm.get(by, Fraction()), odds.own.get("hit", Fraction())

    return dict(sorted(choices.items(), key=worth, reverse=highest_first))
