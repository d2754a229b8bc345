"""Dice at a table: typed, recorded in an earlier run, asked for, or rolled from a seed."""

from dataclasses import dataclass, field
from typing import Final

from kayo.core.actions import BaseAction
from kayo.core.dice import MOST_DICE, Dice, Offer, Reading, Throw, Total, total_of_faces
from kayo.core.generator import Generator, stream
from kayo.errors import IllegalError

# The moment of a decision ends with this and a count, since one command can have several alike.
_COUNT: Final = " #"


@dataclass
class Roll:
    """A roll that was made, kept so that the command can be run again."""

    roller: str
    purpose: str
    dice: str
    shown: list[int]


@dataclass
class CorrectedRoll(Roll):
    """A recorded roll that the GM has edited. If it cannot have been rolled, it is refused."""


@dataclass
class Typed:
    """A total that somebody read off real dice."""

    purpose: str
    shown: list[int]
    roller: str = ""
    shared: bool = True  # it may serve another's roll, as a player's never does


@dataclass
class Reaction:
    """One character's answer to an offer. Without an action, he lets the moment pass."""

    who: str
    moment: str
    action: BaseAction | None = None
    later: bool = False  # he is still to be asked at the next moment
    taken: bool = False

    def is_a_decision(self) -> bool:
        return _COUNT in self.moment


@dataclass
class Question:
    """What a command needs before it can go on: reactions, or one roll."""

    moment: str = ""
    cause: str = ""
    deed: str = ""  # the title of the action; the field's name is stored
    offers: list[Offer] = field(default_factory=list)
    roller: str = ""
    purpose: str = ""
    dice: str = ""
    about: str = ""  # what a decision concerns, in words


class Waiting(Exception):  # noqa: N818 - it is no error
    """An answer is missing. `Answers.question` says which."""


class Answers(Dice):
    """The answers to one command. It notes each roll that it gives out."""

    def __init__(self, seed: int, draws: dict[str, int]) -> None:
        self._seed = seed
        self._draws = draws
        self._streams: dict[str, Generator] = {}
        self.typed: list[Typed] = []
        self._kept: dict[str, list[int]] = {}
        self.actors_dice: tuple[str, ...] = ()  # purposes that a reaction does not borrow
        self.recorded: list[Roll] = []
        self.recorded_only = False
        self.spare: list[Typed] = []  # typed for the earlier run, which did not need them
        # In a fix, a newcomer takes over the recorded rolls of anybody but these.
        self.keepers: set[str] | None = None
        self.own_dice: set[str] = set()
        self.asked: set[str] = set()
        self.given: list[Reaction] = []
        self.made: list[Roll] = []
        self.misfits: list[Roll] = []
        self.fresh: list[Roll] = []  # drawn, with no earlier roll to stand for them
        self._veterans: set[str] = set()  # who has used a recorded roll of his own
        self._restated: list[Roll] = []  # recorded rolls that a fix has typed again unchanged
        self._handed_on: list[Typed] = []  # typed dice that went to somebody with no such roll
        # By purpose: several typed rolls that may have been meant as the faces of one.
        self.like_faces: dict[str, list[int]] = {}
        self.question = Question()

    def recognise_retyped(self, same_group: bool) -> None:
        """In a fix, a die that is typed again is the old roll, and no second one of that value.

        If the same group acts again, it also stays with the member who rolled it.
        """
        for typed in self.typed:
            _take_equal(self.spare, typed.purpose, typed.shown)
        if not same_group:
            return
        for purpose in {each.purpose for each in self.typed}:
            places = [at for at, each in enumerate(self.typed) if each.purpose == purpose]
            rolls = [roll for roll in self.recorded if roll.purpose == purpose]
            for at, roll in reversed(list(zip(places, rolls, strict=False))):
                if self.typed[at].shown == roll.shown:
                    del self.typed[at]
                    self._restated.append(roll)

    def unused_typed(self) -> list[Typed]:
        restated = [roll for roll in self.recorded if self._is_restated(roll)]
        return [Typed(roll.purpose, roll.shown) for roll in restated] + self.typed

    def _is_restated(self, roll: Roll) -> bool:
        return any(each is roll for each in self._restated)

    def roll(self, purpose: str, roller: str, throw: Throw) -> Reading:
        if throw.size > MOST_DICE:
            raise IllegalError(f"That takes more than the limit of {MOST_DICE} dice in one roll.")
        if throw.size == 0:
            return throw.roll(Generator(0))
        earlier = self._take_recorded(purpose, roller)
        shown = self._kept.pop(purpose, [])
        if isinstance(earlier, CorrectedRoll) or (shown and throw.fault(shown)):
            shown = []
        if not shown and not (earlier is not None and self._is_restated(earlier)):
            shown = self._take_typed(purpose, roller, throw)
            if shown and earlier is None:
                self._handed_on.append(Typed(purpose, shown))
        if not shown and earlier is not None:
            if isinstance(earlier, CorrectedRoll) or self._is_restated(earlier):
                throw.insist(purpose, earlier.shown)
                shown = earlier.shown
            elif _take_equal(self._handed_on, purpose, earlier.shown):
                earlier = None
            elif earlier.dice == throw.label() and not throw.fault(earlier.shown):
                shown = earlier.shown
            else:
                self.misfits.append(earlier)
        shown = shown or self._take_spare(purpose, throw)
        if not shown:
            shown = self._draw(purpose, roller, throw)
            if earlier is None:
                self.fresh.append(Roll(roller, purpose, throw.label(), shown))
        self.made.append(Roll(roller, purpose, throw.label(), shown))
        return shown[0], shown[1] if len(shown) > 1 else 0

    def has(self, purpose: str) -> bool:
        purposes = [each.purpose for each in self.typed] + [each.purpose for each in self.recorded]
        return purpose in purposes

    def way_given(self, roller: str, purposes: tuple[str, ...]) -> str:
        typed = [it.purpose for it in self.typed if it.shared or it.roller == roller]
        recorded = [it.purpose for it in self.recorded if it.roller == roller]
        others = [it.purpose for it in self.recorded if self.keepers is not None]
        for purpose in [*self._kept, *typed, *recorded, *others]:
            if purpose in purposes:
                return purpose
        return ""

    def count_typed(self, purpose: str) -> int:
        return len([each for each in self.typed if each.purpose == purpose])

    def is_recorded(self, purpose: str) -> bool:
        return any(roll.purpose == purpose for roll in self.recorded)

    def draws_for(self, roller: str) -> bool:
        return not self.recorded_only and roller not in self.own_dice

    def set_aside(self, purposes: tuple[str, ...], roller: str) -> dict[str, list[int]]:
        kept: dict[str, list[int]] = {}
        for typed in list(self.typed):
            usable = typed.shared or (typed.roller == roller and typed.purpose in self.actors_dice)
            if usable and typed.purpose in purposes and typed.purpose not in kept:
                kept[typed.purpose] = typed.shown
                self.typed.remove(typed)
        return kept

    def bring_back(self, dice: dict[str, list[int]]) -> None:
        self._kept = dict(dice)

    def asks_anybody(self) -> bool:
        return bool(self.asked or self.given)

    def asks(self, who: str) -> bool:
        return who in self.asked or any(reaction.who == who for reaction in self.given)

    def reactions(
        self, moment: str, cause: str, title: str, offers: list[Offer]
    ) -> list[BaseAction]:
        missing = [offer for offer in offers if self._unanswered(offer.who, moment)]
        if missing:
            self.question = Question(moment, cause, title, missing)
            raise Waiting
        offered = {offer.who: offer for offer in offers}
        actions: list[BaseAction] = []
        for reaction in self.given:
            action, offer = reaction.action, offered.get(reaction.who)
            if reaction.moment != moment or reaction.taken or offer is None or action is None:
                continue
            if offer.allows(action.typed_verb(), action.targets):
                reaction.taken = True
                actions.append(action)
        return actions

    def decision(self, moment: str, about: str, offer: Offer) -> BaseAction | None:
        """Answers serve in order, so a step that is played again alone still finds its own."""
        start = moment + _COUNT
        alike = [it for it in self.given if it.who == offer.who and it.moment.startswith(start)]
        for answer in alike:
            if not answer.taken:
                answer.taken = True
                return answer.action
        if offer.who in self.asked:
            self.question = Question(f"{start}{len(alike) + 1}", offers=[offer], about=about)
            raise Waiting
        return None

    def _reactions_of(self, who: str) -> list[Reaction]:
        return [it for it in self.given if it.who == who and not it.is_a_decision()]

    def _unanswered(self, who: str, moment: str) -> bool:
        """A volley asks once."""
        return who in self.asked and not any(
            given.moment == moment or not given.later for given in self._reactions_of(who)
        )

    def _take_typed(self, purpose: str, roller: str, throw: Throw) -> list[int]:
        reacting = any(given.action is not None for given in self._reactions_of(roller))
        borrows = not reacting or purpose not in self.actors_dice
        for index, typed in enumerate(self.typed):
            if typed.purpose == purpose and (typed.roller == roller or (typed.shared and borrows)):
                self._look_for_faces(purpose, throw)
                throw.insist(purpose, typed.shown)
                return self.typed.pop(index).shown
        return []

    def _look_for_faces(self, purpose: str, throw: Throw) -> None:
        rolls = [each.shown for each in self.typed if each.purpose == purpose]
        faces = [shown[0] for shown in rolls if len(shown) == 1]
        if not isinstance(throw, Total) or len(faces) < len(rolls):
            return
        total = total_of_faces(faces, throw.size, throw.sides)
        if total and throw.fault(rolls[0]):
            raise IllegalError(
                f"{','.join([str(face) for face in faces])} is read as {len(faces)} rolls. "
                f"If those are the faces of one roll, type their total: `{purpose}={total}`."
            )
        if total:
            self.like_faces.setdefault(purpose, faces)

    def _take_recorded(self, purpose: str, roller: str) -> Roll | None:
        alike = [index for index, roll in enumerate(self.recorded) if roll.purpose == purpose]
        own = [index for index in alike if self.recorded[index].roller == roller]
        if own:
            self._veterans.add(roller)
        elif self.keepers is not None and roller not in self._veterans:
            keepers = self.keepers | self._veterans
            own = [index for index in alike if self.recorded[index].roller not in keepers]
        return self.recorded.pop(own[0]) if own else None

    def _take_spare(self, purpose: str, throw: Throw) -> list[int]:
        for index, typed in enumerate(self.spare):
            if typed.purpose == purpose and not throw.fault(typed.shown):
                return self.spare.pop(index).shown
        return []

    def _draw(self, purpose: str, roller: str, throw: Throw) -> list[int]:
        if self.recorded_only or roller in self.own_dice:
            self.question = Question(roller=roller, purpose=purpose, dice=throw.label())
            raise Waiting
        name = f"{roller}/{self._draws.get(roller, 0)}/{purpose}"
        if name not in self._streams:
            self._streams[name] = stream(self._seed, name)
        first, second = throw.roll(self._streams[name])
        return [first, second][: throw.numbers]


def _take_equal(dice: list[Typed], purpose: str, shown: list[int]) -> bool:
    """Removes one of these dice that shows just that, and says whether there was one."""
    for index, each in enumerate(dice):
        if each.purpose == purpose and each.shown == shown:
            del dice[index]
            return True
    return False
