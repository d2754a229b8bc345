"""A field for each modifier that a power can have, from its row in the catalogue."""

from fractions import Fraction
from functools import cache

from kayo.core.durations import spoken
from kayo.games.hero.data.catalogue import MODIFIERS, ModifierRow, PowerRow
from kayo.games.hero.files.modifier_words import modifier_words, reader_of
from kayo.games.hero.rules.powers.attacks import NORMAL
from kayo.games.hero.views.descriptions import mixed, plain_words
from kayo.games.parts import TICKED, Control, Field, without_commands

ADVANTAGES, LIMITATIONS, OPTIONS = "Advantages", "Limitations", "Adders and other options"
# These say what the power is, and so are never folded away.
_BASICS = ("pd", "ed", "body", "rec", "energy", "ranged", "sfx", "equipment")
_USUAL_DEFENCE = "5"
# Another field says each of these, or kayo does.
_NOT_OFFERED = ("borrowed", "no-range")
_TITLES = {
    "ap": "Armor Piercing",
    "area": "Area of Effect",
    "sfx": "Special effect",
    "when": "Only when",
    "only": "Only against",
    "requires": "Requires a roll of",
    "reserve": "END from the reserve",
    "linked": "Linked to",
    "end": "A stated END cost",
    "advantages": "Other advantages",
    "limitations": "Other limitations",
    "equipment": "It is equipment",
    "on": "Starts on",
    "off": "Starts off",
    "go": "Roll to go",
    "recover": "Roll to recover",
    "stun": "STUN multiple",
    "sheet": "Whose sheet",
}
_FOCI = {
    "iif": "Inobvious, inaccessible",
    "iaf": "Inobvious, accessible",
    "oif": "Obvious, inaccessible",
    "oaf": "Obvious, accessible",
}
_MOST_LEVELS_OFFERED = 10
_MOST_QUARTERS_OFFERED = 8


def _value(quarters: Fraction | int) -> str:
    return f"{'+' if quarters > 0 else ''}{mixed(Fraction(quarters) / 4)}" if quarters else ""


def _values(row: ModifierRow, edition: str) -> list[Fraction | int]:
    rates = [rate for rate, _ in row.rates[edition].values()]
    choices = [it[edition] for it in row.choices.values()]
    return [row.value[edition], *rates, *choices, *row.steps[edition].values()]


def _heading(row: ModifierRow, power: PowerRow, edition: str) -> str:
    if row.id in _BASICS or power.section == "disadvantage":
        return ""
    # Charges are a limitation when they are few, which is how they are usually bought.
    values = [it for it in _values(row, edition) if it]
    if not values or row.part_of:
        return OPTIONS
    return LIMITATIONS if values[0] < 0 else ADVANTAGES


def _with_value(words: str, quarters: Fraction | int) -> str:
    return f"{words} ({_value(quarters)})" if quarters else words


def _choices(row: ModifierRow, edition: str) -> list[tuple[str, str]]:
    if row.takes == "choice":
        return [
            (it, _with_value(_FOCI.get(it) or plain_words(it), value[edition]))
            for it, value in row.choices.items()
        ]
    if row.takes == "levels":
        most = min(row.most, _MOST_LEVELS_OFFERED)
        return [(str(it), "yes" if it == 1 else f"{it} levels") for it in range(1, most + 1)]
    if row.takes == "quarters":
        sign = -1 if row.value[edition] < 0 else 1
        return [(f"{it / 4:g}", _value(sign * it)) for it in range(1, _MOST_QUARTERS_OFFERED + 1)]
    if row.takes == "time":
        steps = row.steps[edition].items()
        return [
            (str(modifier_words({row.id: it})[row.id]), _with_value(spoken(it), value))
            for it, value in steps
        ]
    return []


def _worth(row: ModifierRow, edition: str) -> str:
    if row.takes == "flag" and row.points[edition]:
        return f"{row.points[edition]} points"
    if row.takes in ("flag", "name", "tags") and row.id not in _BASICS:
        return _value(row.value[edition])
    if row.takes == "levels" and "" in row.rates[edition]:
        return _value(row.rates[edition][""][0])
    return ""


def _field(row: ModifierRow, power: PowerRow, edition: str) -> Field:
    choices = tuple(_choices(row, edition))
    control = Control.TICK if row.takes == "flag" else Control.CHOICE if choices else Control.TEXT
    usual = _USUAL_DEFENCE if row.id in power.levels_from and row.id in ("pd", "ed") else ""
    is_ticked = {"ranged": power.range[edition] == "ranged", "energy": power.id == NORMAL}
    words = plain_words(row.id)
    return Field(
        row.id,
        _TITLES.get(row.id, words[:1].upper() + words[1:]),
        Control.NUMBER if row.takes in ("number", "roll") else control,
        TICKED if is_ticked.get(row.id) else usual,
        choices,
        reader_of(row),
        when_blank="ranged=no" if row.id == "ranged" else "",
        when_alone=choices[0][0] if choices else str(row.usual or ""),
        heading=_heading(row, power, edition),
        worth=_worth(row, edition),
        about=without_commands(row.about),
    )


def _is_of_the_other_edition(row: ModifierRow, edition: str) -> bool:
    return not row.rates[edition] and not row.steps[edition] and any(row.rates.values())


@cache
def modifier_fields(power: PowerRow, played: PowerRow, edition: str) -> list[Field]:
    """`played` is the row that the power plays as."""
    rows = [
        it
        for it in MODIFIERS.values()
        if it.fits(played) and it.id not in (*_NOT_OFFERED, played.id)
    ]
    if played.section == "disadvantage":
        rows = [it for it in rows if played.id in it.on or it.id == "sfx"]
    fields = [
        _field(it, power, edition) for it in rows if not _is_of_the_other_edition(it, edition)
    ]
    order = ["", ADVANTAGES, LIMITATIONS, OPTIONS]
    return sorted(fields, key=lambda it: (order.index(it.heading), it.heading and it.title))
