"""The GM's own named conditions: reading `effect`, and what it puts on a character."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from kayo.core.actions import BaseAction
from kayo.core.effects import (
    ADD,
    MULTIPLY,
    TIME,
    UNTIL_REMOVED,
    Change,
    Effect,
    Effects,
    Ends,
    describe_change,
)
from kayo.core.json_data import Json
from kayo.core.refusals import Refusal
from kayo.core.trace import GM_ONLY, Trace
from kayo.errors import UnreadableError
from kayo.games.gm_tools import SECRET, GmVerb, Input, Usage
from kayo.games.restricted import Restricted
from kayo.text import words as typed
from kayo.text.durations import duration
from kayo.text.spelling import advice, exact, fold, quoted
from kayo.text.words import Words, read_value, unquote, whole

# The two actions that `effect` comes to.
PUT_EFFECT = "effect"
END_EFFECT = "end-effect"

# An action's `amounts` has a key such as `add dcv` for each change. A factor is in hundredths.
_HUNDREDTHS = 100
_MOST = 10_000
_FACTOR = re.compile(r"[x*\u00d7](\d{1,2}(?:\.\d{1,2})?|\.\d{1,2})")
_PHASES = re.compile(r"(\d{1,3})\s*phases?")


def effect_verb(
    new_action: Callable[[str], BaseAction],
    sums: Iterable[str],
    time_units: Mapping[str, int],
    example: str,
) -> GmVerb:
    """`effect`, for a game with those named sums."""
    sum_ids = list(sums)

    def read(words: Words, edition: str) -> BaseAction:
        ending = len(words.loose) > 1 and fold(words.loose[-1]) == "off"
        action = new_action(END_EFFECT if ending else PUT_EFFECT)
        name = " ".join(words.loose[:-1] if ending else words.loose)
        if not name:
            raise UnreadableError(f"That needs a name for the effect, as in `{example}`.")
        action.subject, words.loose = read_value("The name", name, typed.name), []
        if ending:
            words.finish("`effect WHO NAME off`", [])
            return action
        for sum_id, (operation, amount) in words.take(dict.fromkeys(sum_ids, _change)).items():
            action.amounts[f"{operation} {sum_id}"] = amount
        if "for" in words.options:
            _read_length(action, unquote(str(words.options.pop("for"))).lower(), time_units)
        words.finish("An effect", [*sum_ids, "for"])
        return action

    name, _, length = example.split()[2:]
    about = (
        f"It can change these sums: {', '.join(sum_ids)}. A number is added, and `half` or "
        "`x2` multiplies. Without `for=` it lasts until `effect WHO NAME off`, which also ends "
        "what a power has done. With `secret`, even its bearer's player does not see it."
    )
    inputs = (
        Input("", "Name", name, needed=True, is_name=True),
        Input("for", "Lasts", length.removeprefix("for=")),
        Input("", "Changes", "-2", keys=tuple(sum_ids)),
        Input("", "Also changes", "half", keys=tuple(sum_ids)),
    )
    completed = (*(f"{each}=" for each in sum_ids), "for=", "off")
    note = (
        "A number is added, and half or x2 multiplies. With no length, it lasts until you end it. "
        "A secret effect is hidden even from its bearer's player."
    )
    return GmVerb(Usage(about, example, inputs, completed, note=note), read)


def _change(value: object) -> tuple[str, int]:
    text = unquote(str(value)).lower()
    if text == "half":
        return MULTIPLY, _HUNDREDTHS // 2
    if factor := _FACTOR.fullmatch(text):
        return MULTIPLY, int(Fraction(factor[1]) * _HUNDREDTHS)
    try:
        return ADD, whole(-_MOST, _MOST)(text.removesuffix("cs"))
    except ValueError:
        raise ValueError("a number to add, such as -2, or else half or x2") from None


def _read_length(action: BaseAction, text: str, time_units: Mapping[str, int]) -> None:
    """A number of Phases goes in `amount`, because their length depends on who has them."""
    text = f"1{text}" if text.isalpha() else text
    action.seconds = read_value("for", text, duration(time_units))
    if phases := _PHASES.fullmatch(text):
        action.amount = int(phases[1])


def effect_of(action: BaseAction, earlier: Effects, seconds: int) -> Effect:
    """It takes the spelling, and so the place, of one that he has already."""
    changes = []
    for key, amount in action.amounts.items():
        if key == SECRET:
            continue
        operation, sum_id = key.split()
        factor = Fraction(amount, _HUNDREDTHS if operation == MULTIPLY else 1)
        changes.append(Change(sum_id, operation, factor.numerator, factor.denominator))
    name = exact(action.subject, [it.name for it in earlier if not it.kind]) or action.subject
    ends = Ends(TIME, seconds) if seconds else UNTIL_REMOVED
    return Effect(name, "", tuple(changes), ends, secret=SECRET in action.amounts)


def unless_secret(effect: Effect, shown: Json) -> Json | Restricted:
    return Restricted(GM_ONLY, shown) if effect.secret else shown


def tell_of_its_end(trace: Trace, bearer: str, effect: Effect) -> None:
    if effect.secret:
        trace.tell(
            "remark", GM_ONLY, f"{bearer} is no longer under the secret effect {effect.name}"
        )
    else:
        trace.tell("effect-ends", bearer, effect.name)


def terms_of(effect: Effect, length: str) -> str:
    """Such as `dcv -2, for 12 seconds`."""
    lasts = f"for {length}" if effect.ends.when == TIME else "until it is taken off"
    return ", ".join([*map(describe_change, effect.changes), lasts])


def effects_named(effects: Effects, name: str) -> list[Effect]:
    """The GM's own of that name if there is one, and otherwise all that the rules have made."""
    found = [effect for effect in effects if fold(effect.name) == fold(name)]
    return [effect for effect in found if not effect.kind] or found


def no_such_effect(action: BaseAction, borne: Effects) -> Refusal | None:
    """`borne` has the effects of all who are named, of whom only some need have this one."""
    if effects_named(borne, action.subject):
        return None
    whose = f"{action.targets[0]} has no" if len(action.targets) == 1 else "None of them has an"
    hint = advice(action.subject, dict.fromkeys(effect.name for effect in borne))
    return Refusal(f"{whose} effect {quoted(action.subject)}. {hint}".strip(), firm=True)
