"""Reads the catalogues into typed rows.

Where the editions differ, a value is written `{ 5e = ..., 6e = ... }`. TOML is slow to parse, so
the list that only gives prices is read when a price is first asked of it.
"""

import tomllib
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

from kayo.core.json_data import Json
from kayo.text.spelling import fold

_EDITIONS = ("5e", "6e")
_USED_ON_A_TARGET = ("damage", "threshold", "restrain", "zone")
T = TypeVar("T")
RowT = TypeVar("RowT", bound="PricedRow")

# Each number with the value of whatever is up to it, in rising order.
Steps = dict[int, int]
# The points for each so many levels, or part of so many.
Rate = tuple[Fraction, int]


class PricedRow:
    """What every catalogue says about a name and a price. Each dict is by edition."""

    def __init__(self, name: str, row: Json) -> None:
        self.id = name
        self.title: str = row.pop("title", name.replace("-", " ").title())
        self.about: str = row.pop("about", "")  # what it does, for the reference
        # Hero Designer's name for it, in lower case.
        self.xmlid: str = row.pop("xmlid", name.replace("-", ""))
        self.also: list[str] = row.pop("also", [])  # other names that `give` takes
        # By option, from `cost` and `per`; "" is the rate for any other option.
        self.rates: dict[str, dict[str, Rate]] = {edition: {} for edition in _EDITIONS}
        # Likewise from `base`: the points that it costs before any levels.
        self.bases: dict[str, dict[str, int]] = {edition: {} for edition in _EDITIONS}
        options: Json = row.pop("options", {})
        self.options = list(options)
        for option, rate in {"": row, **options}.items():
            costs, per = _by_edition(rate, "cost", None), _by_edition(rate, "per", 1)
            for edition, base in _by_edition(rate, "base", 0).items():
                if base:
                    self.bases[edition][option] = base
            for edition, cost in costs.items():
                if cost is not None:
                    self.rates[edition][option] = (Fraction(cost), per[edition])
        # The price of a whole amount, where there is no rate.
        self.steps: dict[str, Steps] = {
            edition: {int(top): value for top, value in steps.items()}
            for edition, steps in _by_edition(row, "steps", dict[str, int]()).items()
        }
        # The option that it is bought with when it is typed. `{}` stands for a modifier's number.
        self.option: str = row.pop("option", "")


class PowerRow(PricedRow):
    def __init__(self, name: str, row: Json) -> None:
        super().__init__(name, row)
        self.section: str = row.pop("section", "power")  # the part of a sheet that pays for it
        self.typed: bool = row.pop("typed", True)  # whether `give` takes it as a kind
        self.duration = _by_edition(row, "duration", "instant")  # or constant, or persistent
        self.range = _by_edition(row, "range", "self")  # or touch, ranged or line-of-sight
        self.end = _by_edition(row, "end", False)  # whether it costs END
        self.protects: bool = row.pop("protects", False)  # an automaton pays triple for it

        # A row has a mechanism, or is another way to buy the row that it plays as.
        self.mechanism: str = row.pop("mechanism", "")
        self.plays_as: str = row.pop("plays-as", name)
        self.with_str: str = row.pop("with-str", name)  # what is bought when STR adds to it
        self.with_upkeep: str = row.pop("with-upkeep", name)  # and when it costs END to keep up
        self.sold_with = _by_edition(row, "sold-with", "")  # a modifier that it always has
        # Whether it is used on a target, and so is among a sheet's attacks.
        self.targets: bool = row.pop("targets", self.mechanism in _USED_ON_A_TARGET)
        # Its END is paid for each use, and not for keeping it up.
        self.pays_as_used: bool = row.pop("pays-as-used", self.mechanism == "move")
        self.stows: bool = row.pop("stows", False)  # it can be put away, although it costs no END
        self.like: list[str] = row.pop("like", [])  # it takes the modifiers of these as well

        # Its amount is dice, or is measured in a unit: levels, points, percent, a distance, a roll.
        self.unit: str = row.pop("unit", "")
        self.dice = _by_edition(row, "dice", self.targets and not self.unit)
        # The modifier that takes its typed dice, where they are not what is priced.
        self.dice_go_to: str = row.pop("dice-go-to", "")
        self.usual: int | None = row.pop("usual", None)  # the amount, if none is typed
        # The modifiers whose numbers add up to the levels that are priced.
        self.levels_from: list[str] = row.pop("levels-from", [])
        # What follows its `=`: `adjustable`, `characteristic`, `senses`, `tags` or an `option`.
        self.subject: str = row.pop("subject", "")
        self.usual_subject: list[str] = row.pop("usual-subject", [])

        # An attack meets `pd-or-ed`, `tags`, the number of a bonus such as `power-defense`, or "".
        self.defence: str = row.pop("defence", "")
        self.killing: bool = row.pop("killing", False)
        self.mental: bool = row.pop("mental", False)  # it uses mental CV
        self.lowers: bool = row.pop("lowers", False)  # an adjustment takes points away
        self.points_per_die: int = row.pop("points-per-die", 10)  # 5 of them are a Damage Class
        # Under its id, `give` makes it hand to hand unless it is told `ranged`.
        self.typed_range: bool = row.pop("typed-range", False)
        # `give` makes it cost END unless it is told `end=0`, whatever the edition says.
        self.typed_end: bool = row.pop("typed-end", False)

        # It is aimed at a hex, and takes in all who are listed, with no advantage for that.
        self.fills_area = _by_edition(row, "fills-area", False)
        self.targets_by: str = row.pop("targets-by", "")  # the group of a targeting sense
        self.sees_at_night: bool = row.pop("sees-at-night", False)
        self.flies: bool = row.pop("flies", False)  # moving this way leaves him in the air

        # Whether a sheet keeps a number under this name, as it does for Flight.
        self.is_number: bool = row.pop("number", False)
        # What each level adds, to characteristics and to the numbers of other bonuses.
        self.gives = _by_edition(row, "gives", {name: 1} if self.is_number else {})
        # For a modifier of its own, the number that it adds to.
        self.gives_from: dict[str, str] = row.pop("gives-from", {})
        self.adds_fifth_of = _by_edition(row, "adds-fifth-of", "")  # a characteristic
        # Options that stand for one level, two levels and so on.
        self.sizes = _by_edition(row, "sizes", list[str]())
        _refuse_other_keys(name, row)

    @cached_property
    def classes(self) -> set[str]:
        """The words by which a modifier's `on` can name it."""
        lasts = any(duration != "instant" for duration in self.duration.values())
        traits = {"lasting": lasts, "protects": self.protects, "self": not self.targets}
        found = {trait for trait, has in (traits | {"attack": self.targets}).items() if has}
        return {"any", self.id, self.mechanism, *found, *self.like}


class ModifierRow(PricedRow):
    """An advantage, a limitation or an adder. Its rates, steps and values are in quarters."""

    def __init__(self, name: str, row: Json) -> None:
        super().__init__(name, row)
        # The powers that it makes sense on: ids, mechanisms, or the words of `PowerRow.classes`.
        self.on: list[str] = row.pop("on", [])
        # Or number, levels, roll, quarters, time, locations, choice, name or tags.
        self.takes: str = row.pop("takes", "flag")
        self.usual: int | str | None = row.pop("usual", None)  # its value when it stands alone
        self.least: int = row.pop("least", 0)
        self.most: int = row.pop("most", 1000)
        self.keeps_zero: bool = row.pop("keeps-zero", False)  # 0 is not the same as lacking it
        self.implies: str = row.pop("implies", "")  # another flag that comes with it
        choices: Json = row.pop("choices", {})
        # The value of each choice. The first is the one that it has when it stands alone.
        self.choices = {choice: _by_edition(choices, choice, 0) for choice in list(choices)}
        self.shorthands: dict[str, str] = row.pop("shorthands", {})  # words that mean one choice
        self.xml_options: dict[str, str] = row.pop("xml-options", {})  # where a choice's differs

        # The field of an `Attack` or an `Armor` that takes its value, if play reads one.
        self.sets: str = row.pop("sets", "")
        # It is checked in play, and a framework passes it on to its slots. With `start`, and not
        # just `use`, a power that lasts is off until it is started.
        self.gate: str = row.pop("gate", "")
        self.lasts: str = row.pop("lasts", "")  # the duration that it gives its power
        self.gives: str = row.pop("gives", "")  # the sheet's number that its own adds to
        self.withholds: list[str] = row.pop("withholds", [])  # what a bonus then does not give
        self.no_effect: bool = row.pop("no-effect", False)  # it changes no number in play

        self.value = _by_edition(row, "value", 0)  # for the flag, or for each of its number
        self.points = _by_edition(row, "points", 0)  # added to the base, for each of its number
        self.points_per = _by_edition(row, "points-per", 1)
        # Or its points for a number up to each of these, where they follow no rate.
        self.point_steps = {int(top): it for top, it in row.pop("point-steps", {}).items()}
        self.doubles: bool = row.pop("doubles", False)  # its points are for each doubling
        self.replaces: str = row.pop("replaces", "")  # a modifier whose value its own takes in
        self.part_of: list[str] = row.pop("part-of", [])  # its value goes into one of these
        self.always_listed: bool = row.pop("always-listed", False)  # even where it is worth 0
        self.free_levels: int = row.pop("free-levels", 0)
        _refuse_other_keys(name, row)

    def fits(self, power: PowerRow) -> bool:
        return not power.classes.isdisjoint(self.on)


def _by_edition(row: Json, key: str, default: T) -> dict[str, T]:
    value = row.pop(key, default)
    differs = isinstance(value, dict) and any(edition in value for edition in _EDITIONS)
    stated: Json = value if differs else dict.fromkeys(_EDITIONS, value)
    return {edition: stated.get(edition, default) for edition in _EDITIONS}


def _refuse_other_keys(name: str, rest: Json) -> None:
    if rest:
        raise ValueError(f"The catalogue's row {name} has unknown keys: {', '.join(rest)}.")


def read_catalogue(name: str) -> Json:
    return _read(Path(__file__).with_name(f"{name}.toml"))


def _read(path: Path) -> Json:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _rows_in(folder: str) -> Json:
    paths = sorted(Path(__file__).with_name(folder).glob("*.toml"))
    rows: Json = {}
    for path in paths:
        for name, row in _read(path).items():
            if name in rows:
                raise ValueError(f"{path.name} has a second row for {name}.")
            rows[name] = row
    return rows


def _by_name(rows: dict[str, RowT]) -> dict[str, RowT]:
    """By every spelling that `give` takes, folded. An id wins, and then the first row."""
    named = {fold(it): row for row in reversed(rows.values()) for it in (row.xmlid, *row.also)}
    return named | {fold(name): row for name, row in rows.items()}


POWERS = {name: PowerRow(name, row) for name, row in _rows_in("powers").items()}
MODIFIERS = {name: ModifierRow(name, row) for name, row in _rows_in("modifiers").items()}
POWERS_BY_NAME = _by_name({name: row for name, row in POWERS.items() if row.typed})
MODIFIERS_BY_NAME = _by_name({name: row for name, row in MODIFIERS.items() if row.on})

# Where rows share an XMLID, it stands for the first of them.
POWERS_BY_XMLID = {row.xmlid: row for row in reversed(POWERS.values())}
MODIFIERS_BY_XMLID = {row.xmlid: row for row in reversed(MODIFIERS.values())}


@cache
def _abilities() -> dict[str, PowerRow]:
    return {key: PowerRow(key, row) for key, row in read_catalogue("abilities").items()}


def priced_row(xmlid: str) -> PowerRow | None:
    """The row of any power, skill, perk or talent."""
    return POWERS_BY_XMLID.get(xmlid) or _abilities().get(xmlid)
