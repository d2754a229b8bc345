"""What a character could do now, each with the rules' objection to it if they have one."""

from dataclasses import dataclass, replace

from kayo.errors import KayoError
from kayo.formats.spelling import listed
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

    words: str
    label: str
    cost: str
    fields: tuple[Field, ...]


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
        first = ""
        for targets in tries:
            objection = self.objection(move, targets)
            if not objection or objection == first:
                return objection
            first = first or objection
        return first or "There is nobody to do that to."

    def objection(self, move: Move, targets: str) -> str:
        """With its usual options. One that has to be filled in first cannot be judged."""
        campaign, viewer = self._campaign, self._viewer
        if any(each.needed and not each.usual for each in move.fields):
            return ""
        usual = [f"{it.key}=" * bool(it.key) + as_word(it.usual) for it in move.fields if it.usual]
        try:
            phrase = Phrase(" ".join([targets, *usual]), self._roster, bool(viewer.player))
            action = self._deeds[move.verb].read(move.verb, self._who, phrase)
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
    for name in mine:
        moves = Menu(campaign, viewer, name).moves
        for choice in pending.offers()[name].choices:
            verb = choice.words.partition(" ")[0]
            needed = [it for it in moves[verb].fields if it.needed] if verb in moves else []
            words = f"{verb} {as_word(choice.target)}".strip()
            label = viewer.reason(choice.words if choice.target else verb)
            answers.setdefault(name, []).append(Answer(words, label, choice.cost, tuple(needed)))
    return Question(text, answers)
