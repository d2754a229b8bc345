"""What `--vary` and `--balance` can change: a count, a number, a power, conduct or a rule."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kayo.core.switches import Switch
from kayo.errors import KayoError, UnreadableError
from kayo.games.own_rules.reading import number_key, numbers_of
from kayo.games.sheets import numbers_around
from kayo.table.campaign import Campaign
from kayo.table.execution.steps import Step
from kayo.table.language.names import Roster, copy_names
from kayo.table.reports.experiments.staging import Change, Stage
from kayo.table.verbs.characters import MOST_COPIES
from kayo.table.views.status import state_json
from kayo.table.views.visibility import Viewer
from kayo.text.quoting import as_word
from kayo.text.spelling import advice, exact, fold, quoted
from kayo.text.words import Words, read_value, unquote, whole

MOST_VALUES = 50
COUNT = "count"
_CONDUCT = ("tactics", "no-kill", "flee", "target", "ambush")
_RULE_REACH = 20  # how far a search takes the number in a rule, either way


@dataclass(frozen=True)
class Lever:
    what: str  # as it is typed, such as Agent.count
    title: str  # such as "the number of Agent"
    change: Callable[[str], Change]  # that gives it a value
    # Only an amount has these. The row has the values worth trying, from the least.
    value: str = ""
    row: tuple[str, ...] = ()
    side: str = ""  # the one that more of it should help, if that is known


def read_lever(stage: Stage, typed: str) -> Lever:
    """Such as `Wisp.dex`, `Agent.count`, `Pyre.bolt`, `stepped-sweep.miss` or `flat-stun`."""
    typed = " ".join(unquote(typed).split())
    if (rule := exact(typed, stage.switches)) and (own := stage.switches[rule].own):
        typed = f"{rule}.{number_key(own, 'value') or 'value'}"
    roster = Roster(stage.as_it_stands.cast)
    # Either part may hold a space or a dot, as in `Dr. Pyre.fire bolt`.
    cuts = [it.start() for it in re.finditer(r"(?<=.)[.: ](?=.)", typed[:200])]
    splits = [(typed[:at].strip(), typed[at + 1 :].strip()) for at in reversed(cuts)]
    if not splits:
        raise UnreadableError(
            f"{quoted(typed)} should name a character or a rule, and then what to change, "
            "as in Wisp.dex, Agent.count or stepped-sweep.miss."
        )
    known = (it for it in splits if exact(it[0], stage.switches) or roster.spells(it[0]))
    subject, key = next(known, splits[0])
    if rule := exact(subject, stage.switches):
        own = stage.switches[rule].own
        # A table's own rule may have a character's name.
        if own is None or number_key(own, key) or not roster.spells(subject):
            return _of_a_rule(stage.switches[rule], subject, key)
    return lever_on(stage, subject, list(dict.fromkeys(roster.characters(subject))), key)


def read_values(lever: Lever, typed: str) -> list[str]:
    """A list, or a range such as `2..5`, `8d6..12d6` or `gd..am`."""
    values = list(dict.fromkeys(filter(None, map(str.strip, unquote(typed).split(",")))))
    if span := re.fullmatch(r"(-?\d{1,9})\.\.(-?\d{1,9})", typed.strip()):
        values = [str(value) for value in range(int(span[1]), int(span[2]) + 1)[: MOST_VALUES + 1]]
    elif ".." in typed:
        row = [it.lower() for it in lever.row]
        first, _, last = typed.lower().replace(" ", "").partition("..")
        if first not in row or last not in row:
            example = f", as in {lever.row[0]}..{lever.row[-1]}" if row else ", as in 2..5"
            raise UnreadableError(f"{quoted(typed)} should be a list, or else a range{example}.")
        values = list(lever.row[row.index(first) : row.index(last) + 1])
    if not 1 <= len(values) <= MOST_VALUES:
        raise UnreadableError(f"Vary over 1 to {MOST_VALUES} values, as in 18,20,23 or 2..5.")
    return values


def _of_a_rule(switch: Switch, subject: str, key: str) -> Lever:
    what, start = f"{subject}.{key}", f"rule {switch.id}{' on' if switch.own else ''}"

    def change(value: str) -> Change:
        return [f"{start} {as_word(key)}={as_word(value)}"]

    known = switch.own and number_key(switch.own, key)
    value = numbers_of(switch.own)[known].removeprefix("+") if switch.own and known else ""
    if not re.fullmatch(r"-?\d+", value):
        return Lever(what, what, change)
    row = range(int(value) - _RULE_REACH, int(value) + _RULE_REACH + 1)
    return Lever(what, f"the number in {switch.id}", change, value, tuple(map(str, row)))


def lever_on(stage: Stage, subject: str, names: list[str], key: str) -> Lever:
    """A key of the sheet wins over a power of that name."""
    campaign, form, what = stage.as_it_stands, stage.game.sheets, f"{subject}.{key}"
    sheet, sides = campaign.cast[names[0]].sheet, {campaign.cast[name].side for name in names}
    side = sides.pop() if len(sides) == 1 else ""
    if fold(key) == COUNT:
        row = tuple(map(str, range(max(MOST_COPIES, len(names)) + 1)))
        change = partial(_counted, stage, subject, names)
        return Lever(what, f"the number of {subject}", change, str(len(names)), row, side)
    if habit := exact(key, _CONDUCT):
        return _of_conduct(campaign, subject, names, habit)
    amounts = form.amounts(sheet)
    if not exact(key, form.keys) and (power := exact(key, amounts)):
        change, it = partial(_with_amount, campaign, names, power), amounts[power]
        return Lever(what, f"{subject}'s {power}", change, it.value, it.row, side)
    key = _key_of_the_sheet(campaign, names[0], key)
    value, row = _number_on_the_sheet(campaign, names[0], key)
    title = key.upper() if len(key) <= len("stun") else key.title()
    return Lever(
        what,
        f"{subject}'s {title}",
        lambda typed: [Step("edit", {"names": names, "values": {key: typed}})],
        value,
        row,
        side,
    )


def _key_of_the_sheet(campaign: Campaign, name: str, key: str) -> str:
    form, sheet = campaign.game.sheets, campaign.cast[name].sheet
    try:
        # `edit` knows other words for a key, and only what it changes shows which one is meant.
        few, many = (form.numbers(form.edit(sheet, Words([], {key.lower(): it}))) for it in "23")
    except KayoError:
        hint = advice(key, [COUNT, *form.amounts(sheet), *form.numbers(sheet), *_CONDUCT])
        raise UnreadableError(
            f"{name} has no number, and no power with an amount, called {quoted(key)}. {hint}"
        ) from None
    return exact(key, many) or next((it for it in many if many[it] != few.get(it)), key.lower())


def _number_on_the_sheet(campaign: Campaign, name: str, key: str) -> tuple[str, tuple[str, ...]]:
    """Its value, and those worth trying."""
    game, sheet = campaign.game, campaign.cast[name].sheet
    for trait in game.builder.traits(sheet, campaign.state.switches):
        if trait.key == key and trait.value in trait.choices:
            return trait.value, trait.choices
        if trait.key == key and trait.choices:
            # A rank with a number of its own takes the place of that rank's usual one.
            above = trait.choices.index(game.builder.raised(sheet, key, 0)) + 1
            return trait.value, (*trait.choices[: above - 1], trait.value, *trait.choices[above:])
    shown = state_json(campaign, Viewer())["characters"][name]["sheet"]
    number = game.sheets.numbers(sheet).get(key, shown.get(key, 0))
    return (str(number), numbers_around(number)) if isinstance(number, int) else ("", ())


def _with_amount(campaign: Campaign, names: list[str], power: str, typed: str) -> Change:
    game, steps = campaign.game, []
    alike: dict[int, list[str]] = {}
    for name in names:
        alike.setdefault(id(campaign.cast[name].sheet), []).append(name)
    for sharing in alike.values():
        sheet = campaign.cast[sharing[0]].sheet
        if power not in game.sheets.amounts(sheet):
            raise UnreadableError(f"{sharing[0]} has no {power}; name only those who have.")
        written = game.records.write_sheet(game.sheets.with_amount(sheet, power, typed))
        steps.append(Step("revise", {"game": game.id, "names": sharing, "sheet": written}))
    return steps


def _of_conduct(campaign: Campaign, subject: str, names: list[str], key: str) -> Lever:
    def change(value: str) -> Change:
        words = as_word(value) if key == "tactics" else f"{key}={as_word(value)}"
        return [f'tactics "{name}" {words}' for name in names]

    if key != "flee":
        return Lever(f"{subject}.{key}", f"{subject}'s {key}", change)
    flee = campaign.seats[names[0]].flee
    row = tuple(map(str, sorted({flee, *range(0, 100, 5)})))
    return Lever(f"{subject}.{key}", f"when {subject} flees", change, str(flee), row)


def _counted(stage: Stage, subject: str, names: list[str], typed: str) -> Change:
    """The first so many of them. Any more are fresh copies of the last, and are played as he is."""
    campaign, most = stage.as_it_stands, max(MOST_COPIES, len(names))
    count = read_value(f"The count of {subject}", typed, whole(0, most))
    if count <= len(names):
        return [Step("remove", {"names": names[count:]})] if names[count:] else []
    last, seat = campaign.cast[names[-1]], campaign.seats[names[-1]]
    added = copy_names(seat.squad or last.name, count - len(names), campaign.cast)
    kept = ("side", "pc", "squad", "hidden", "tactics", "no_kill", "flee", "target", "ambush")
    terms = {
        "game": stage.game.id,
        "names": added,
        "seat": {key: getattr(seat, key) for key in kept},
        "sheet": stage.game.records.write_sheet(last.sheet),
    }
    joining = [f'join "{name}"' for name in added] if stage.fight_is_on else []
    return [Step("add", terms), *joining]
