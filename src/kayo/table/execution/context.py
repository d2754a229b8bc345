"""One line while it is being carried out: its verbs' arguments, and the output that they make."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from kayo.core.answers import Answers, Typed
from kayo.core.json_data import Json
from kayo.core.opaque import Outcome
from kayo.errors import ForbiddenError
from kayo.store.journal import Rows
from kayo.table.campaign import Campaign
from kayo.table.execution.dice_notes import what_no_longer_fits, what_was_not_needed
from kayo.table.execution.pending import PENDING, Pending
from kayo.table.execution.performing import (
    NAME_ENDING_STEPS,
    TALK_STEP,
    count_draws,
    new_answers,
    perform,
    recall,
)
from kayo.table.execution.steps import Step, read_reaction, write_reaction
from kayo.table.history.entries import CHANGE, RULES_REVISION, TALK, Played
from kayo.table.history.transaction import OpenCampaign
from kayo.table.language.arguments import Arguments
from kayo.table.language.line import Command
from kayo.table.language.names import Roster
from kayo.table.language.typed_dice import with_dice_joined
from kayo.table.views.visibility import ANY_PLAYER, Viewer
from kayo.text.documents import Document, Paragraph, as_document
from kayo.text.words import flag


@dataclass
class Rewrite:
    """What `undo`, `redo` and `fix` do in place of steps."""

    kind: str
    rows: Rows
    head: int
    redo: int


Operation = Callable[["LineContext"], None]


class LineContext:
    def __init__(
        self,
        open_campaign: OpenCampaign,
        line: str,
        player: str = "",
        operation: Operation | None = None,
    ) -> None:
        self.open_campaign, self.operation = open_campaign, operation
        self.played = Played(line=line, player=player, revision=RULES_REVISION)
        self.pending = Pending(line, player, open_campaign.live)  # the answers so far
        self.replaces: list[Step] | None = None  # the steps whose dice a fix keeps
        self.usual_actor = ""  # whose player typed the line that a fix replaces
        self.replaced_actors: set[str] = set()  # who was named to act in that line
        self.continuing: list[str] = []  # who has just taken a step towards an action
        self.out_of_time = ""  # who was up until that step
        self.rewrite: Rewrite | None = None
        self.answered: Pending | None = None  # the waiting line, once this one has answered it
        self.outcomes: list[tuple[Step, Outcome]] = []
        self.result: Json = {}  # of a look, such as `odds`
        self._before = Viewer.at(self.campaign, ANY_PLAYER)
        self._output: list[Document | Step] = []
        self._roster: Roster | None = None
        self._aliases: Mapping[str, str] = {}
        self.begin(-1, Command("", "", ""), "")

    @property
    def campaign(self) -> Campaign:
        return self.open_campaign.tracker.campaign

    @property
    def player(self) -> str:
        return self.played.player

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.campaign, self.player)

    @property
    def roster(self) -> Roster:
        if self._roster is None:
            self._roster = self.viewer.roster(self.campaign, self._aliases)
        return self._roster

    def use_aliases(self, aliases: Mapping[str, str]) -> None:
        """From here on, each of these words also names a character."""
        self._aliases, self._roster = aliases, None

    def begin(self, place: int, command: Command, example: str, objects_too: bool = False) -> None:
        self.place, self.command, self._example = place, command, example
        self.answers: Answers | None = None
        self.secret, self._objects_too = False, objects_too
        self._begun_at = len(self._output)
        self._arguments: Arguments | None = None
        self._roster = None

    @property
    def arguments(self) -> Arguments:
        if self._arguments is None:
            self.reread(self._example)
        assert self._arguments is not None
        return self._arguments

    def reread(self, example: str, roll: str = "") -> Arguments:
        """The command's words from the start, as each member of a group needs them."""
        words = self.command.words
        if self.campaign.setup.game:
            words = with_dice_joined(words, self.campaign.game.language)
        self._arguments = Arguments(words, self.roster, bool(self.player), example)
        self._arguments.objects_too = self._objects_too
        if self.campaign.setup.game:
            self._arguments.expand_short_dice(
                (roll,) if roll else self.campaign.game.language.short_dice
            )
        return self._arguments

    def take_no_more_words(self) -> None:
        """For a verb that reads its words itself, so that none is left over to be refused."""
        self._arguments = Arguments("", self.roster, bool(self.player))

    def actors(self) -> list[str]:
        typed = self.command.actor
        return list(dict.fromkeys(self.roster.characters(typed))) if typed else []

    def who(self) -> list[str]:
        """`Wisp: leave` is `leave Wisp`."""
        return self.actors() or self.arguments.who()

    def only_his_own(self, names: list[str]) -> list[str]:
        if self.player and not (names and set(names) <= set(self.campaign.played_by(self.player))):
            raise ForbiddenError(f"A player acts only for their own character, {self.player}.")
        return names

    def players_actor(self) -> str:
        """Who acts for a player who names nobody: his character, or another body that is wanted."""
        campaign = self.campaign
        own = campaign.played_by(self.player)
        if len(own) < 2:
            return self.player
        if campaign.waiting:
            wanted = (self.answered or PENDING.read(campaign.waiting)).asked()
        else:
            wanted = [campaign.game.referee.is_up(campaign.state)]
        return next((name for name in own if name in wanted), self.player)

    def typed_dice(self, roller: str = "") -> list[Typed]:
        """Read what is left of the words, which can only be dice and `secret`."""
        arguments, setup = self.arguments, self.campaign.setup
        dice = arguments.dice(self.campaign.game.language.dice if setup.game else ())
        kept = any(step.secret for step in self.replaces or [])
        self.secret = arguments.take({"secret": flag}, first_too=True).get("secret", kept)
        arguments.finish(self.command.verb)
        seat = self.campaign.seats.get(self.player)
        if dice and seat and self.open_campaign.served and not seat.takes_typed_dice():
            raise ForbiddenError("The server rolls for you, unless the GM says `dice WHO typed`.")
        if dice and self.player and not roller:
            acting = self.actors() or self.continuing or [self.players_actor()]
            roller = self.only_his_own(acting)[0]
        return [replace(each, roller=roller, shared=not self.player) for each in dice]

    def ready(self) -> Answers:
        """The answers that serve the whole command, however many steps it has."""
        if self.answers is None:
            self.answers = self._answers_with(self.typed_dice())
        return self.answers

    def do(self, step: Step) -> None:
        answers = self.ready()
        step.overruled, step.secret = self.command.overruled, step.secret or self.secret
        self.keep(step)
        if step.kind in NAME_ENDING_STEPS:
            self._before = self._before.remembering(self.campaign)
        outcome = perform(self.campaign, step, answers, self.viewer)
        if outcome is not None:
            self.outcomes.append((step, outcome))

    def say(self, text: str, secret: bool = False, speech: bool = False) -> None:
        """Something for the log that changes nothing. Speech is somebody's own words."""
        step = Step(TALK_STEP, {"text": text} | ({"speech": True} if speech else {}), secret=secret)
        perform(self.campaign, step, Answers(0, {}), self.viewer)
        self.keep(step)

    def keep(self, step: Step) -> None:
        self.played.steps.append(step)
        self._output.append(step)

    def show(self, shown: Document | str, first: bool = False) -> None:
        """Something for whoever typed the line, and not for the log."""
        self._output.insert(self._begun_at if first else len(self._output), as_document(shown))

    def _answers_with(self, typed: list[Typed]) -> Answers:
        campaign, pending = self.campaign, self.pending
        answers = new_answers(campaign, self.open_campaign.seed, self.secret)
        answers.typed = typed + pending.dice_for(self.place)
        if not campaign.setup.game:
            return answers
        game = campaign.game
        answers.actors_dice = game.language.actors_dice
        if self.replaces is not None:
            recall(campaign, answers, self.replaces)
            answers.keepers = set(self.actors() or self.continuing)
            answers.recognise_retyped(self._repeats_a_group())
            return answers
        given = [each for each in pending.reactions if each["place"] == self.place]
        answers.given = [read_reaction(game, each) for each in given]
        # Asking the table about a secret roll would give it away.
        if not pending.unasked and (self.player or not self.secret):
            answers.asked = set(self._asked())
            own = [name for name, seat in campaign.seats.items() if seat.own_dice]
            answers.own_dice = set(own) - set(pending.rolled_for)
        return answers

    def _repeats_a_group(self) -> bool:
        """Whether this command of a fix has the very group that acted in the old line."""
        actors = set(self.actors() or self.continuing)
        return len(actors) > 1 and actors == self.replaced_actors

    def _asked(self) -> Iterator[str]:
        """Who is offered reactions. The GM is not asked about NPCs in the GM's own attacks."""
        live, player = self.pending.live, bool(self.player)
        for name, seat in self.campaign.seats.items():
            if seat.is_object:
                continue
            usually = live and (seat.pc or (player and not seat.hidden))
            if usually if seat.asked is None else seat.asked:
                yield name

    def end(self, is_last: bool) -> None:
        """After each command of the line."""
        answers = self.answers
        if answers is None:
            if self._arguments is not None:
                self._arguments.finish(self.command.verb)
            return
        count_draws(self.campaign, answers, self.secret)
        unused = answers.unused_typed()
        self.show(what_was_not_needed(answers, self.played.steps))
        if self.played.steps:
            self.played.steps[-1].spare = _as_spare(unused + answers.spare if is_last else unused)
        if self.replaces is not None:
            # What this command has not used may belong to a later one of the line.
            left = [write_reaction(self.campaign.game, it) for it in answers.given if not it.taken]
            spare = _as_spare(answers.spare)
            self.replaces = [
                Step(secret=self.secret, rolls=answers.recorded, reactions=left, spare=spare)
            ]
            self.show(what_no_longer_fits(answers, reactions_too=is_last))

    def kind(self) -> str:
        """What kind of entry the line makes, if it makes one."""
        if self.rewrite is not None:
            return self.rewrite.kind
        kinds = {step.kind for step in self.played.steps}
        return "" if not kinds else TALK if kinds == {TALK_STEP} else CHANGE

    def note_secrets(self) -> None:
        """Record who is hidden and who is a PC, before a later line can change that."""
        self.played.note_secrets(self.campaign, self._before)

    def document(self, viewer: Viewer) -> Document:
        """Only whoever typed the line, and the GM, get what was shown outside the log."""
        parts: list[Document | Paragraph] = []
        for are_steps, run in groupby(self._output, lambda part: isinstance(part, Step)):
            if are_steps:
                steps = [step for step in run if isinstance(step, Step)]
                parts.append(replace(self.played, steps=steps).narration(viewer))
            elif viewer.player in ("", self.player):
                parts += [part for part in run if isinstance(part, Document)]
        if any(step.secret for step in self.played.steps) and viewer.player in ("", self.player):
            parts.append(Paragraph("Only the GM sees this."))
        return Document(*parts)


def _as_spare(dice: list[Typed]) -> list[Json]:
    """A player's dice are left out: they serve only his own rolls, which a fix could not tell."""
    return [{"purpose": it.purpose, "shown": it.shown} for it in dice if it.shared]
