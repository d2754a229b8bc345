"""What a character could do now, each with the rules' objection to it if they have one."""

from dataclasses import dataclass, replace

from kayo.errors import KayoError
from kayo.formats.spelling import listed
from kayo.rules.dice import Choice
from kayo.rules.names import as_word
from kayo.table.campaign import Campaign
from kayo.table.controls import FOES, FRIEND, GROUPS, MORE, NOBODY, Field, Move
from kayo.table.pending import PENDING
from kayo.table.phrase import Phrase
from kayo.table.viewer import Viewer

_MOST_TRIED = 4  # targets, in search of one against whom a move is allowed


@dataclass(frozen=True)
class Offer:
    move: Move
    objection: str


@dataclass(frozen=True)
class Answer:
    """One way to react to the command that waits."""

    verb: str
    target: str
    cost: str
    fields: tuple[Field, ...]
    die: str  # the roll that he may type with it


@dataclass(frozen=True)
class Question:
    text: str
    answers: dict[str, list[Answer]]  # for those whom this viewer may answer for
    roller: str = ""  # if it is dice that are wanted, and his are this viewer's to give
    purpose: str = ""


class Menu:
    def __init__(self, campaign: Campaign, viewer: Viewer, name: str) -> None:
        self._campaign, self._viewer, self._who = campaign, viewer, campaign.cast[name]
        self._roster = viewer.roster(campaign)
        language = campaign.game.language
        self._deeds = {**language.deeds, **language.own_deeds(self._who)}
        self.moves = {
            move.verb: replace(move, fields=self._his(move.fields))
            for move in campaign.game.controls().moves(self._who, campaign.state.switches)
        }

    def _his(self, fields: tuple[Field, ...]) -> tuple[Field, ...]:
        return tuple(each for each in fields if not (each.gm_only and self._viewer.player))

    def targets(self, move: Move, standing: set[str]) -> list[str]:
        """The likeliest first: those of the right side who are still `standing`."""
        me, wants_friends = self._who, move.at == FRIEND
        others = [it for it in self._roster.cast.values() if it is not me or wants_friends]
        others.sort(key=lambda it: ((it.side == me.side) != wants_friends, it.name not in standing))
        return [it.name for it in others]

    def offers(self, standing: set[str]) -> dict[str, list[Offer]]:
        groups: dict[str, list[Offer]] = {group: [] for group in GROUPS}
        tries: dict[str, list[str]] = {NOBODY: [""]}
        for move in self.moves.values():
            if move.at not in tries:
                few = [as_word(name) for name in self.targets(move, standing)[:_MOST_TRIED]]
                pairs = [",".join((few * 2)[:2]), *few[:1]] * bool(few)
                tries[move.at] = pairs if move.at == FOES else few
            objection = self._least_objection(move, tries[move.at])
            group = MORE if objection and move.situational else move.group
            groups[group].append(Offer(move, objection))
        return groups

    def _least_objection(self, move: Move, tries: list[str]) -> str:
        """With its usual options. One that has to be filled in first cannot be judged."""
        if any(each.needed and not each.usual for each in move.fields):
            return ""
        usual = [f"{it.key}=" * bool(it.key) + as_word(it.usual) for it in move.fields if it.usual]
        first = ""
        for targets in tries:
            objection = self.objection(move.verb, " ".join([targets, *usual]))
            if not objection or objection == first:
                return objection
            first = first or objection
        return first or "There is nobody to do that to."

    def objection(self, verb: str, words: str) -> str:
        campaign, viewer = self._campaign, self._viewer
        try:
            phrase = Phrase(words, self._roster, bool(viewer.player))
            action = self._deeds[verb].read(verb, self._who, phrase)
            refusal = campaign.game.rules.refusal(campaign.state, action)
        except KayoError as error:
            return viewer.reason(str(error))
        return viewer.reason(refusal.reason) if refusal else ""


def question(campaign: Campaign, viewer: Viewer) -> Question | None:
    if campaign.waiting is None:
        return None
    pending = PENDING.read(campaign.waiting)
    mine = [name for name in pending.asked() if viewer.player in ("", name)]
    text = pending.heading(viewer, campaign.game)
    if pending.question["roller"]:
        return Question(text, {}, listed(mine), pending.question["purpose"])
    answers: dict[str, list[Answer]] = {}
    # Those who are attacked come before those who could help them.
    offers = pending.offers()
    for name in sorted(mine, key=lambda name: bool(offers[name].choices[0].target)):
        moves, may_type = Menu(campaign, viewer, name).moves, types_dice(campaign, viewer, name)
        answers[name] = [_answer(choice, moves, may_type) for choice in offers[name].choices]
    return Question(text, answers)


def types_dice(campaign: Campaign, viewer: Viewer, name: str) -> bool:
    return not viewer.player or campaign.seats[name].takes_typed_dice()


def _answer(choice: Choice, moves: dict[str, Move], may_type: bool) -> Answer:
    verb = choice.words.partition(" ")[0]
    move = moves.get(verb, Move(verb, MORE, ""))
    # Its words end in any limit on an option, as in `dcv=1..6`.
    limit = choice.words.rpartition("=")[2].replace("..", " to ")
    fields = tuple(
        replace(it, title=f"{it.title}, {limit}") if it.key else it
        for it in move.fields
        if it.needed
    )
    return Answer(verb, choice.target, choice.cost, fields, move.reaction_die * may_type)
