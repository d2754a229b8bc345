"""What the odds of an action come to, in any game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from kayo.core.actions import ActionT
from kayo.errors import IllegalError
from kayo.lab.enumeration import TooManyOutcomesError


@dataclass
class Odds:
    own: dict[str, Fraction] = field(default_factory=dict)  # what the actor could work out himself
    harm: dict[str, Fraction] = field(default_factory=dict)  # what depends on the target's numbers
    concerns: list[str] = field(default_factory=list)  # whose numbers the harm depends on
    measure: str = ""  # what the distribution is of
    distribution: Mapping[int, Fraction] | Mapping[str, Fraction] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)  # sentences on what the harm does not count


@dataclass
class Ranking:
    """Every choice against one foe, the best first, as it would be typed."""

    attacks: dict[str, Odds]
    threat: str  # the foe's best attack, which the defences are measured against
    defences: dict[str, Odds]


def ranked(choices: dict[str, Odds], by: str, highest_first: bool) -> dict[str, Odds]:
    def worth(choice: tuple[str, Odds]) -> tuple[Fraction, Fraction]:
        odds = choice[1]
        return odds.harm.get(by, Fraction()), (odds.own | odds.harm).get("hit", Fraction(-1))

    return dict(sorted(choices.items(), key=worth, reverse=highest_first))


def legal_odds(
    odds: Callable[[ActionT], Odds],
    actions: dict[str, ActionT],
    by: str,
    effort: Callable[[ActionT], int],
) -> dict[str, Odds]:
    """Of those actions that are not refused, the most harmful first."""
    found = {}
    # The easiest are worked out first, since there is a limit on the work for them all.
    for words in sorted(actions, key=lambda words: effort(actions[words])):
        try:
            found[words] = odds(actions[words])
        except TooManyOutcomesError:
            found[words] = Odds()  # listed last, with no figures
        except IllegalError:
            continue
    in_order = {words: found[words] for words in actions if words in found}
    return ranked(in_order, by, highest_first=True)
