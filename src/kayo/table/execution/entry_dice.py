"""The dice of one entry, numbered so that `fix N die2=9` and the web's Fix box can edit any."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from kayo.core.answers import CorrectedRoll
from kayo.core.opaque import Switches
from kayo.errors import UnreadableError
from kayo.games.language import Language
from kayo.table.execution.steps import Step
from kayo.table.language.typed_dice import with_dice_joined, with_purpose

_TOTALS = r"\d+(?:[/,]\d+)*"
# Quoted words and comments are matched only so that nothing inside them is taken for dice.
_TYPED_DICE = re.compile(
    rf'"[^"]*"|#.*|\s+(?:(?P<purpose>[\w-]+)\s*=\s*{_TOTALS}|(?P<short>@)\s*{_TOTALS}(?:\s+{_TOTALS})?)'
    r"(?=[\s;!#]|$)"
)


@dataclass(frozen=True)
class EntryDie:
    key: str  # as `fix` takes it
    roller: str  # nobody, if it was typed and not needed
    purpose: str
    dice: str
    shown: str


def dice_of(steps: list[Step]) -> list[EntryDie]:
    """Those that were used, in order, and then those that were typed and not needed."""
    found = [(it.roller, it.purpose, it.dice, it.shown) for step in steps for it in step.rolls]
    found += [("", it["purpose"], "", it["shown"]) for step in steps for it in step.spare]
    return [
        EntryDie(f"die{number}", roller, purpose, dice, "/".join(map(str, shown)))
        for number, (roller, purpose, dice, shown) in enumerate(found, 1)
    ]


def with_dice_corrected(steps: list[Step], corrections: Mapping[int, list[int]]) -> list[Step]:
    """Copies of the steps, in which the dice of those numbers show something else."""
    dice = dice_of(steps)
    if not all(1 <= number <= len(dice) for number in corrections):
        known = ", ".join(f"{it.key}={it.shown} ({it.purpose})" for it in dice)
        raise UnreadableError(f"That entry has no such die. It has {known or 'none'}.")
    copies = [replace(step, rolls=list(step.rolls), spare=list(step.spare)) for step in steps]
    rolls = [(step.rolls, at) for step in copies for at in range(len(step.rolls))]
    spare = [(step.spare, at) for step in copies for at in range(len(step.spare))]
    for number, shown in corrections.items():
        if number <= len(rolls):
            made, at = rolls[number - 1]
            made[at] = CorrectedRoll(made[at].roller, made[at].purpose, made[at].dice, shown)
        else:
            unused, at = spare[number - len(rolls) - 1]
            unused[at] = unused[at] | {"shown": shown}
    return copies


def without_dice(line: str, purposes: Collection[str], language: Language[Switches]) -> str:
    """The line without what was typed for those rolls, which its entry remembers anyway."""

    def kept(words: re.Match[str]) -> str:
        is_dice = words["short"] or (words["purpose"] or "").lower() in purposes
        return "" if is_dice else words[0]

    if language.initiative in purposes:
        line = with_purpose(line, language.initiative)
    return _TYPED_DICE.sub(kept, with_dice_joined(line, language)) if purposes else line
