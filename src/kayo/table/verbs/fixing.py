"""`fix`: replacing one change or taking it out, and playing all that followed again."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from kayo.errors import IllegalError, KayoError, UnreadableError
from kayo.table.execution import pending
from kayo.table.execution.context import LineContext, Rewrite
from kayo.table.execution.entry_dice import dice_of, with_dice_corrected, without_dice
from kayo.table.execution.progress import with_progress
from kayo.table.execution.replay import Replay, Replayed, renamings
from kayo.table.history.changes import ChangeTracker, differences
from kayo.table.history.entries import (
    CHANGE,
    FIX,
    ChangeInForce,
    Played,
    change_numbered,
    timeline,
)
from kayo.table.history.records import kind_of
from kayo.table.history.why import revision_note
from kayo.table.language.arguments import totals
from kayo.table.verbs.queries import ENTRY_NUMBER
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph, message
from kayo.text.layout import plain
from kayo.text.spelling import exact, listed
from kayo.text.words import read_value, straighten

NOTHING = "nothing"
_REQUEST = re.compile(
    r"(?P<ways>(?:(?:anyway|passing)\s+)*)\[?(?P<number>\S+?)\]?(?=\s)"
    r"(?P<dice>(?:\s+die\d{1,6}=\S+)*)(?P<line>.*)",
    re.IGNORECASE,
)
_MOST_EXPLAINED = 20  # of the changes that would be refused; any more are only listed


@dataclass(frozen=True)
class _Request:
    anyway: bool
    passing: bool
    number: int
    dice: dict[int, list[int]]
    line: str  # none if only dice change

    @property
    def removes(self) -> bool:
        return self.line.partition("#")[0].strip().lower() == NOTHING


def _request_in(words: str) -> _Request:
    typed = _REQUEST.fullmatch(straighten(words))
    if not typed or typed["number"].lower() in ("anyway", "passing"):
        raise UnreadableError(
            "That needs an entry and a command, as in `fix -1 dodge` or `fix -1 nothing`."
        )
    dice = {
        int(number): read_value(f"die{number}", shown, _one_roll)
        for number, shown in re.findall(r"(\d+)=(\S+)", typed["dice"])
    }
    number = read_value("The entry", typed["number"], ENTRY_NUMBER)
    ways = typed["ways"].lower().split()
    return _Request("anyway" in ways, "passing" in ways, number, dice, typed["line"].strip())


def _one_roll(value: object) -> list[int]:
    with suppress(ValueError):
        (shown,) = totals(value)
        return shown
    raise ValueError("what one roll showed, such as 9 or 25/7")


def fix(context: LineContext, carry_out: Callable[[LineContext], None]) -> None:
    """`carry_out` runs a line, which only the interpreter above this module can do."""
    request = _request_in(context.command.words)
    journal, now = context.open_campaign.journal, context.open_campaign.tracker.records()
    wrong, *since = change_numbered(journal, request.number, Viewer())
    old = replace(wrong.played, steps=with_dice_corrected(wrong.played.steps, request.dice))
    # The dice do not go back, or a later roll would repeat one that was replayed.
    draws = {key: text for key, text in now.items() if kind_of(key) == "draws"}
    tracker = ChangeTracker({**wrong.records_before(journal), **draws, pending.RECORD: None})
    open_campaign = replace(context.open_campaign, tracker=tracker)
    replay = Replay(open_campaign, request.passing)

    if request.removes:
        if not any(timeline(journal, newest=old.number - 1)):
            raise IllegalError("The first change cannot be taken out; fix it with another command.")
        context.show(Document(Paragraph(f"Taken out: [{old.number}] {old.line}")))
        played = Played(old.number, NOTHING)
    elif request.line:
        right = LineContext(open_campaign, request.line)
        right.use_aliases(_later_names(right, since))
        played = _with_another_line(context, right, old, carry_out)
    else:
        played = _with_other_dice(context, replay, replace(wrong, played=old))
    if not request.removes:
        context.show(Document(revision_note(wrong, journal)))
    course = [replay.settle(played)]
    was, is_now = renamings(old.steps), renamings(played.steps)
    replay.names = {was.get(name, name): is_now.get(name, name) for name in was | is_now}
    replay.names |= _joined_under_another_name(old, played)
    course += _replay_all(context, replay, since, request.anyway)

    context.played.about, context.played.replayed = old.number, course
    rows = differences(now, tracker.records())
    context.rewrite = Rewrite(FIX, rows, journal.last().number + 1, 0)


def _joined_under_another_name(old: Played, new: Played) -> dict[str, str]:
    """If a fix corrects the name of one character or squad, later entries follow it."""
    if any([step.kind for step in played.steps] != ["add"] for played in (old, new)):
        return {}
    was, now = old.steps[0].terms["names"], new.steps[0].terms["names"]
    return dict(zip(was, now, strict=False)) if set(was).isdisjoint(now) else {}


def _later_names(right: LineContext, changes: list[ChangeInForce]) -> dict[str, str]:
    """A character who has been renamed since also answers to the name that he has today."""
    cast = right.campaign.cast
    renamed = renamings([step for change in changes for step in change.played.steps])
    return {now: then for then, now in renamed.items() if then in cast and not exact(now, cast)}


def _with_another_line(
    context: LineContext,
    right: LineContext,
    old: Played,
    carry_out: Callable[[LineContext], None],
) -> Played:
    right.replaces, right.played.number, right.usual_actor = old.steps, old.number, old.player
    right.replaced_actors = _actors_in(right, old)
    carry_out(right)
    if right.kind() != CHANGE:
        raise IllegalError("A fix needs a command that changes something, or `nothing`.")
    right.note_secrets()
    heading = Paragraph(f"Fixed: [{old.number}] {right.played.line}")
    context.show(Document(heading, right.document(Viewer())))
    context.outcomes = right.outcomes
    return right.played


def _actors_in(right: LineContext, old: Played) -> set[str]:
    """Those who acted, with any of the line's group who were skipped."""
    actors = {step.terms["actor"] for step in old.steps if "actor" in step.terms}
    if len(actors) > 1:
        with suppress(KayoError):  # the line may not begin with a group
            actors |= set(right.roster.find(old.line.partition(":")[0]))
    return actors


def _with_other_dice(context: LineContext, replay: Replay, change: ChangeInForce) -> Played:
    replayed = replay.play(change)
    if replayed.refusal is not None:
        raise replayed.refusal
    played = replayed.played
    purposes = {die.purpose for die in dice_of(change.played.steps)}
    played.line = without_dice(played.line, purposes, context.campaign.game.language)
    context.show(_report("Fixed", replayed))
    context.outcomes = replayed.outcomes
    return played


def _report(heading: str, replayed: Replayed) -> Document:
    played = replayed.played
    return Document(
        Paragraph(f"{heading}: [{played.number}] {played.line}"),
        played.narration(Viewer()),
        *map(Paragraph, replayed.notes),
    )


def _replay_all(
    context: LineContext, replay: Replay, since: list[ChangeInForce], anyway: bool
) -> list[Played]:
    journal, course, refused = context.open_campaign.journal, [], list[str]()
    advice = ""
    for change in with_progress(since):
        old, replayed = change.played, replay.play(change)
        if replayed.refusal is not None:
            reason = f"[{old.number}] `{old.line}`"
            if len(refused) < _MOST_EXPLAINED:
                corrected = plain(Document(revision_note(change, journal)))
                reason = f"{reason}: {replayed.refusal} {corrected}".strip()
            refused.append(reason)
            if replayed.in_the_way:
                advice = (
                    f"\n{listed(dict.fromkeys(replayed.in_the_way), 'and')} would now act before "
                    f"[{old.number}]. `fix passing` makes that a pass, so that it can stand."
                )
            continue
        if replayed.notes or _reads_differently(old, replayed.played):
            context.show(Document(_report("Now", replayed), revision_note(change, journal)))
        if replayed.played.steps:
            course.append(replay.settle(replayed.played))
    listing = "".join(f"\n  {reason}" for reason in refused)
    if refused and not anyway:
        raise IllegalError(
            f"Nothing is changed, because {_changes(len(refused))} would then be refused:{listing}"
            f"{advice}\n`fix anyway`, with the same entry and command, leaves out whatever is "
            "refused."
        )
    if refused:
        context.show(message(f"Left out, because it would now be refused:{listing}"))
    if course:
        context.show(f"Replayed {_changes(len(course))}.")
    return course


def _reads_differently(old: Played, new: Played) -> bool:
    """Wording is slow, and most changes come out with the very same rows."""
    if [step.rows for step in old.steps] == [step.rows for step in new.steps]:
        return False
    return new.narration(Viewer()) != old.narration(Viewer())


def _changes(count: int) -> str:
    return "1 later change" if count == 1 else f"{count:,} later changes"
