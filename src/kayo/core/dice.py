"""What a rule may ask of the table: a roll, by its purpose, or a reaction."""

from dataclasses import dataclass, field
from typing import Final

from kayo.core.actions import BaseAction
from kayo.core.generator import Generator
from kayo.errors import IllegalError

MOST_DICE: Final = 200
LATER: Final = "later"  # the choice of being asked again at the next moment

# Most throws are read as one number, and the second is then 0.
Reading = tuple[int, int]


class Throw:
    """Some dice, and the way in which they are read."""

    def __init__(self, size: int, numbers: int = 1) -> None:
        self.size = size
        self.numbers = numbers

    def label(self) -> str:
        raise NotImplementedError

    def roll(self, generator: Generator) -> Reading:
        raise NotImplementedError

    def fault(self, typed: list[int]) -> str:
        """Why these dice cannot have shown what was typed, or nothing if they can."""
        raise NotImplementedError

    def insist(self, purpose: str, typed: list[int]) -> None:
        fault = self.fault(typed)
        if fault:
            numbers = "/".join([str(number) for number in typed])
            raise IllegalError(f"{purpose}={numbers} cannot have been rolled: {fault}.")


class Total(Throw):
    """Like dice, added up."""

    def __init__(self, size: int, sides: int = 6) -> None:
        super().__init__(size)
        self.sides = sides

    def label(self) -> str:
        return f"{self.size}d{self.sides}"

    def roll(self, generator: Generator) -> Reading:
        total = 0
        for _ in range(self.size):
            total += generator.die(self.sides)
        return total, 0

    def fault(self, typed: list[int]) -> str:
        return one_number_fault(self.label(), typed, self.size, self.size * self.sides)


def total_of_faces(faces: list[int], dice: int, sides: int) -> int:
    """Their sum, if they can be what each of that many dice shows, and otherwise 0."""
    fit = 1 < len(faces) == dice and min(faces) >= 1 and max(faces) <= sides
    return sum(faces) if fit else 0


def one_number_fault(label: str, typed: list[int], lowest: int, highest: int) -> str:
    if len(typed) == 1 and lowest <= typed[0] <= highest:
        return ""
    return f"{label} gives one number, from {lowest} to {highest}"


@dataclass
class OfferedReaction:
    """A reaction, as it would be typed, and what it would cost."""

    words: str
    cost: str
    target: str = ""  # the only one that it can have
    verb: str = ""
    limits: dict[str, list[str]] = field(default_factory=dict)  # an option's least and most

    def __post_init__(self) -> None:
        # Format 1 stored only the words, in which the verb came first.
        self.verb = self.verb or self.words.partition(" ")[0]


@dataclass
class Offer:
    """The reactions that are open to one character."""

    who: str
    choices: list[OfferedReaction]

    def allows(self, verb: str, targets: list[str] | None = None) -> bool:
        for choice in self.choices:
            aimed = not choice.target or targets is None or targets == [choice.target]
            if aimed and choice.verb == verb:
                return True
        return False


class Dice:
    """The source of every answer that the rules cannot work out for themselves."""

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        raise NotImplementedError

    def total(self, purpose: str, roller: str, throw: Throw) -> int:
        return self.roll(purpose, roller, throw)[0]

    def has(self, purpose: str) -> bool:
        """Whether the table has made this roll already, where a rule can take one of two."""
        return False

    def way_given(self, roller: str, purposes: tuple[str, ...]) -> str:
        """Which of several ways to give one roll the table has taken, if it has taken any."""
        return ""

    def count_typed(self, purpose: str) -> int:
        return 0

    def is_recorded(self, purpose: str) -> bool:
        return False

    def draws_for(self, roller: str) -> bool:
        """Whether his dice are drawn for him at a table, so that nobody is asked for each."""
        return False

    def set_aside(self, purposes: tuple[str, ...], roller: str) -> dict[str, list[int]]:
        """Take whatever was typed for rolls that will not be made until a later command."""
        return {}

    def bring_back(self, dice: dict[str, list[int]]) -> None:
        """Use these before any others, in place of those that were brought back before."""

    def asks_anybody(self) -> bool:
        return False

    def asks(self, who: str) -> bool:
        """Whether it is worth working out this character's reactions."""
        return False

    def reactions(
        self, moment: str, cause: str, title: str, offers: list[Offer]
    ) -> list[BaseAction]:
        """The Actions with which those who have an offer answer what `cause` does."""
        return []

    def decision(self, moment: str, about: str, offer: Offer) -> BaseAction | None:
        """One character's choice about a roll of his own. Unlike a reaction, it can recur."""
        return None
