"""What goes into the log and changes nothing: remarks, and loose dice."""

import re
from dataclasses import replace

from kayo.errors import IllegalError, UnreadableError
from kayo.formats.spelling import listed, quoted
from kayo.formats.words import flag, straighten
from kayo.rules.dice import MOST_DICE
from kayo.rules.generator import Generator, stream
from kayo.table.call import Call
from kayo.table.games import DEFAULT_GAME
from kayo.table.steps import Step
from kayo.table.verbs.verb import Verbs

VERBS = Verbs()

_FIRST_WORD = re.compile(r'("[^"]*"|[^\s:]+):?\s+(\S.*)')
_PLAIN_DICE = re.compile(r"(\d{0,9})d(\d{1,4}|%)([-+]\d{1,4})?")


@VERBS.add(
    "note [WHO|secret] TEXT",
    "a remark in the log, which players read unless it is secret; or on a character",
    players=True,
    meanwhile=True,
    whole_line=True,
    actor=True,
)
def note(call: Call) -> None:
    text, names = call.command.words, call.actors()
    if not text:
        raise UnreadableError("That needs some text, as in `note The vault is empty`.")
    split = _FIRST_WORD.fullmatch(straighten(text))
    first, rest = (split[1], text[split.start(2) :]) if split else ("", text)
    named = call.roster.spells(first) if first and not names else []
    if first.lower() == "secret" and not named and not names:
        call.secret = True
        call.say(f"Note: {rest}", secret=True)
    elif names or (len(named) == 1 and call.player in ("", *named)):
        if call.campaign.waiting:
            raise IllegalError("A note on a character has to wait until the command is over.")
        terms = {"names": call.only_his_own(names or named), "text": text if names else rest}
        call.command = replace(call.command, words="")
        call.do(Step("note", terms))
    else:
        call.say(f"{call.player} notes: {text}" if call.player else f"Note: {text}")


@VERBS.add(
    "roll DICE [secret]",
    "roll loose dice: 3d6, d100, 12d6n for normal damage, 2d6+1k for killing",
    players=True,
    meanwhile=True,
    actor=True,
)
def roll(call: Call) -> None:
    campaign, phrase = call.campaign, call.phrase
    call.secret = phrase.take({"secret": flag}, first_too=True).get("secret", False)
    dice = phrase.remaining_words("dice").lower().replace(" ", "")
    rollers = call.only_his_own(call.actors() or [call.player] * bool(call.player))
    last = call.desk.journal.last()
    # Talk is never undone, so the count of entries names a stream that nothing has used.
    name = f"secret/{last.number}" if call.secret else f"open/{last.shown}"
    generator = stream(call.desk.seed, f"{name}/{call.place}")
    game = campaign.game if campaign.setup.game else DEFAULT_GAME
    result = _plain_roll(dice, generator) or game.language.roll_dice(dice, generator)
    if not result:
        raise UnreadableError(f"{quoted(dice)} is not dice; write 3d6, 2d10+4, d100 or 12d6n.")
    hidden = any(campaign.seats[name].hidden for name in rollers)
    who = listed(rollers, "and") if rollers else "The GM"
    call.say(f"{who} rolls {dice}: {result}", secret=call.secret or hidden)


def _plain_roll(dice: str, generator: Generator) -> str:
    typed = _PLAIN_DICE.fullmatch(dice)
    if not typed:
        return ""
    count, sides = int(typed[1] or 1), 100 if typed[2] == "%" else int(typed[2])
    if not 1 <= count <= MOST_DICE or sides < 2:
        raise UnreadableError(f"Roll from 1 to the limit of {MOST_DICE} dice, of 2 sides or more.")
    faces = [generator.die(sides) for _ in range(count)]
    total = sum(faces) + int(typed[3] or 0)
    return f"{total} ({' '.join(map(str, faces))})" if count > 1 else str(total)
