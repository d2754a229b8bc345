"""Playing stored changes again, with their own actors and dice, on the state that a fix leaves."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from kayo.core.json_data import Json
from kayo.core.opaque import Outcome
from kayo.core.trace import EVENT
from kayo.errors import KayoError
from kayo.store.journal import Rows
from kayo.table.campaign import Campaign
from kayo.table.execution.dice_notes import what_no_longer_fits
from kayo.table.execution.performing import (
    NAME_ENDING_STEPS,
    RENAME_STEP,
    afresh,
    count_draws,
    new_answers,
    perform,
    recall,
)
from kayo.table.execution.spare_phases import in_the_way, pass_for
from kayo.table.execution.steps import ACT, Step
from kayo.table.history.entries import RULES_REVISION, ChangeInForce, Played
from kayo.table.history.records import read_records
from kayo.table.history.transaction import OpenCampaign
from kayo.table.views.visibility import ANY_PLAYER, Viewer
from kayo.text.quoting import as_word
from kayo.text.spelling import listed

_PASS, _SIDE_PASSES = "next", "next-side"
_PASSING_EVENTS = ("passes", "hold-lapses")


@dataclass
class Replayed:
    """What came of one change. It has no steps if it was only a pass, and that was dropped."""

    played: Played
    notes: list[str] = field(default_factory=list)
    outcomes: list[tuple[Step, Outcome]] = field(default_factory=list)
    refusal: KayoError | None = None  # with one, the state is as it was before
    in_the_way: list[str] = field(default_factory=list)  # whose passes would avoid the refusal


class Replay:
    def __init__(self, open_campaign: OpenCampaign, passing: bool = False) -> None:
        """With `passing`, whoever has a Phase that he did not have before passes it."""
        self._open_campaign, self._passing = open_campaign, passing
        self._has_refused = False
        # If the fix changes a renaming: each name as later entries have it, and as it now is.
        self.names: dict[str, str] = {}

    @property
    def _campaign(self) -> Campaign:
        return self._open_campaign.tracker.campaign

    def play(self, change: ChangeInForce) -> Replayed:
        campaign, old = self._campaign, change.played
        before = Viewer.at(campaign, ANY_PLAYER)
        player = self.names.get(old.player, old.player)
        result = Replayed(replace(old, revision=RULES_REVISION, player=player, steps=[]))
        try:
            for stored in old.steps:
                if stored.kind in NAME_ENDING_STEPS:
                    before = before.remembering(campaign)
                self._play_step(change, stored, result)
        except KayoError as error:
            self._open_campaign.tracker.restore()
            # Later refusals mostly follow from the first, and looking into each would be slow.
            first, self._has_refused = not self._has_refused, True
            blocking = self._in_the_way(change, self._as_now(old.steps[0])) if first else []
            return Replayed(old, refusal=error, in_the_way=blocking)
        result.played.note_secrets(campaign, before)
        return result

    def settle(self, played: Played) -> Played:
        """Keep what a change has done, and note in it what it replaced."""
        tracker = self._open_campaign.tracker
        rows = tracker.changes()
        played.before = {key: tracker.saved(key) for key in rows}
        tracker.load(rows)
        return played

    def _play_step(self, change: ChangeInForce, stored: Step, result: Replayed) -> None:
        campaign, earlier = self._campaign, self._as_now(stored)
        if self._passing:
            self._pass_spare_phases(self._in_the_way(change, earlier), result)
        if _gm_verb(earlier) == "fight":
            earlier = self._with_those_who_are_here(change, earlier, result)
        if reason := self._why_dropped(change, stored, earlier):
            result.notes.append(reason)
            return
        if _gm_verb(earlier) == "set":
            result.notes += self._cancelled_by(change, earlier)
        step, answers = (
            afresh(earlier),
            new_answers(campaign, self._open_campaign.seed, stored.secret),
        )
        recall(campaign, answers, [earlier])
        outcome = perform(campaign, step, answers, Viewer())
        count_draws(campaign, answers, step.secret)
        result.played.steps.append(step)
        if outcome is not None:
            result.outcomes.append((step, outcome))
        if misfits := what_no_longer_fits(answers):
            result.notes.append(misfits)
        if stored.kind == RENAME_STEP:
            self.names.pop(stored.terms["names"][0], None)

    def _as_now(self, stored: Step) -> Step:
        return _renamed(_with_its_owner(stored), self.names)

    def _in_the_way(self, change: ChangeInForce, step: Step) -> list[str]:
        if step.kind != ACT or self._campaign.state.clock is None or _fits(step, self._campaign):
            return []
        then = self._campaign.shallow_copy()
        read_records(then, self._as_it_was(change, "clock:"))
        return in_the_way(self._open_campaign, then.state.now, partial(_fits, step))

    def _pass_spare_phases(self, names: list[str], result: Replayed) -> None:
        if not names:
            return
        played = result.played
        if not played.steps:  # so that the line can be fixed in its turn
            played.line = "".join(f"{as_word(name)}: next; " for name in names) + played.line
        played.steps += [pass_for(self._campaign, self._open_campaign.seed, it) for it in names]

    def _with_those_who_are_here(self, change: ChangeInForce, step: Step, result: Replayed) -> Step:
        """A fight goes on without somebody whom the fix takes away, or whom it adds."""
        cast, fighters = self._campaign.cast, step.terms.get("targets", [])
        if gone := [name for name in fighters if name not in cast]:
            result.notes.append(f"The fight is now without {listed(gone, 'and')}.")
        added = [
            name
            for name in cast
            if name not in fighters
            and name not in self.names.values()
            and self._as_it_was(change, f"seat:{name}").get(f"seat:{name}") is None
        ]
        if added:
            result.notes.append(
                f"This fight began without {listed(added, 'and')}; `join` brings in a newcomer."
            )
        return replace(step, terms=step.terms | {"targets": [it for it in fighters if it in cast]})

    def _why_dropped(self, change: ChangeInForce, stored: Step, step: Step) -> str:
        """A pass that its owner no longer has must not become somebody else's."""
        verb, campaign = _gm_verb(step), self._campaign
        if verb not in (_PASS, _SIDE_PASSES):
            is_first = stored is change.played.steps[0]
            if verb.startswith("next-") and is_first and self._is_in_a_later_cycle(change):
                return f"That {verb.removeprefix('next-')} is over already, so this is dropped."
            return ""
        owners = step.terms.get("targets") or [self.names.get(it, it) for it in _passers(stored)]
        if not owners:
            up = campaign.game.referee.is_up(campaign.state)
            return f"Nobody was up then, but {up} is now, so this is dropped." if up else ""
        if any(map(self._can_pass, owners)):
            return ""
        subject = f"{owners[0]} is" if len(owners) == 1 else f"{listed(owners, 'and')} are"
        return f"{subject} no longer up, so the pass is dropped."

    def _can_pass(self, name: str) -> bool:
        game, state = self._campaign.game, self._campaign.state
        action = game.records.action.kind(_PASS, targets=[name])
        return name in state.cast and game.referee.refusal(state, action) is None

    def _is_in_a_later_cycle(self, change: ChangeInForce) -> bool:
        game, clock = self._campaign.game, self._campaign.state.clock
        then = json.loads(self._as_it_was(change, "clock:")["clock:"] or "{}").get("fight")
        if clock is None or then is None:
            return False
        return game.referee.cycle_of(clock) > game.referee.cycle_of(game.records.clock.read(then))

    def _cancelled_by(self, change: ChangeInForce, step: Step) -> Iterator[str]:
        """A `set` stores a final value, which hides whatever the fix has done to that value."""
        tracker = self._open_campaign.tracker
        saved = tracker.saved_campaign  # as it is just before this entry
        for name in step.terms["targets"]:
            key = f"standing:{name}"
            old = self._as_it_was(change, key)
            if name not in saved.cast or old[key] in (None, tracker.saved(key)):
                continue
            then = saved.shallow_copy()
            read_records(then, old)
            was, now = _values_of(then, name), _values_of(saved, name)
            for value in step.terms.get("amounts", {}):
                if was.get(value) != now.get(value):
                    yield (
                        f"This sets {name}'s {value} outright, and so cancels what the fix did to "
                        f"it (just before, it is now {now.get(value, 'no')} and was "
                        f"{was.get(value, 'no')}). Fix [{change.played.number}] too, if it should "
                        "change."
                    )

    def _as_it_was(self, change: ChangeInForce, key: str) -> Rows:
        """One record, just before the change was last played."""
        journal = self._open_campaign.journal
        if not change.since:
            return journal.records_at(change.entry - 1, [key])
        for played in change.since:
            if key in played.before:
                return {key: played.before[key]}
        return journal.records_at(change.entry, [key])


def _fits(step: Step, campaign: Campaign) -> bool:
    action = campaign.game.records.action.read(step.terms)
    if any(name and name not in campaign.cast for name in (action.actor, *action.targets)):
        return False
    refusal = campaign.game.referee.refusal(campaign.state, action)
    return refusal is None or not refusal.stands(step.overruled)


def _values_of(campaign: Campaign, name: str) -> Json:
    shown = Viewer().json(campaign.game.views.character(campaign.cast[name], campaign.state))
    return shown | dict.fromkeys(shown["conditions"], "yes")


def _gm_verb(step: Step) -> str:
    return step.terms["verb"] if step.kind == ACT and not step.terms.get("actor") else ""


def _passers(step: Step) -> list[str]:
    """A bare `next` names nobody, but its rows begin by saying who passed."""
    events = [row for row in step.rows if row.kind == EVENT]
    if _gm_verb(step) == _PASS:
        events = events[:1]
    return [row.owner for row in events if row.label in _PASSING_EVENTS]


def _with_its_owner(step: Step) -> Step:
    if _gm_verb(step) != _PASS or step.terms.get("targets"):
        return step
    return replace(step, terms=step.terms | {"targets": _passers(step)})


def _renamed(step: Step, names: Mapping[str, str]) -> Step:
    if not names:
        return step

    def renamed(record: Json) -> Json:
        changed = dict(record)
        for key in record.keys() & {"actor", "who"}:
            changed[key] = names.get(record[key], record[key])
        for key in record.keys() & {"targets", "names"}:
            changed[key] = [names.get(name, name) for name in record[key]]
        if record.get("action"):
            changed["action"] = renamed(record["action"])
        return changed

    return replace(
        step,
        terms=renamed(step.terms),
        rolls=[replace(roll, roller=names.get(roll.roller, roll.roller)) for roll in step.rolls],
        reactions=list(map(renamed, step.reactions)),
    )


def renamings(steps: list[Step]) -> dict[str, str]:
    """For each character whom these steps rename, his name before them and after."""
    found: dict[str, str] = {}
    for step in steps:
        if step.kind == RENAME_STEP:
            (old,) = step.terms["names"]
            first = next((name for name, now in found.items() if now == old), old)
            found[first] = step.terms["to"]
    return found
