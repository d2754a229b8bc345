"""Notes on dice that were typed or recalled, and could not be used as they were."""

from kayo.core.answers import Answers
from kayo.table.execution.entry_dice import dice_of
from kayo.table.execution.steps import Step


def what_was_not_needed(answers: Answers, steps: list[Step]) -> str:
    unused, notes = answers.unused_typed(), []
    for purpose, faces in answers.like_faces.items():
        used = [die for die in dice_of(steps) if die.purpose == purpose and die.roller]
        if len(used) == 1:
            unused = [each for each in unused if each.purpose != purpose]
            notes.append(
                f"{purpose}={','.join(map(str, faces))} was read as {len(faces)} rolls, so this "
                f"roll was a {faces[0]}. If those are its faces, it is a {sum(faces)}; "
                f"the GM's `fix -1 {used[0].key}={sum(faces)}` makes it that."
            )
    if unused:
        rolls: dict[str, list[str]] = {}
        for each in unused:
            rolls.setdefault(each.purpose, []).append("/".join(map(str, each.shown)))
        words = [f"{purpose}={','.join(shown)}" for purpose, shown in rolls.items()]
        notes.append(f"Not needed, and ignored: {' '.join(words)}.")
    return "\n".join(notes)


def what_no_longer_fits(answers: Answers, reactions_too: bool = True) -> str:
    """A note on the recalled dice and reactions that a replay could not use as they were."""
    changes = {
        "Rolled anew, because the old dice no longer fit": [
            f"{roll.roller}'s {roll.purpose} (was {roll.dice})" for roll in answers.misfits
        ],
        "Rolled now, because there was no such roll": [
            f"{roll.roller}'s {roll.purpose}" for roll in answers.fresh
        ],
        "No longer on offer, and so left out": [
            f"{each.who}'s {each.action.verb}"
            for each in answers.given
            if reactions_too and each.action and not each.taken
        ],
    }
    return " ".join(f"{what}: {', '.join(which)}." for what, which in changes.items() if which)
