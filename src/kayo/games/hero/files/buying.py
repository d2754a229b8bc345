"""The words of `buy` that name a power: `buy bolt=11d6`, or a new one as `give` takes it."""

from collections.abc import Mapping

from kayo.errors import UnreadableError
from kayo.games.hero.data.catalogue import POWERS_BY_NAME
from kayo.games.hero.files.modifier_words import take_modifiers
from kayo.games.hero.files.power_words import read_amount
from kayo.games.hero.files.powers import name_in_line
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.points.power_buying import raised, with_bought
from kayo.games.hero.rules.points.purchases import Extra
from kayo.games.hero.rules.powers.power import Power
from kayo.games.hero.rules.state import Action
from kayo.games.sheets import ItemKind
from kayo.games.verbs import only_the_gm
from kayo.text import words as typed
from kayo.text.spelling import exact, fold
from kayo.text.words import Words, read_value, unquote

_WORDS_OF_GIVE = ("attack", "armor", "power", "talent", "multipower")
# What these are worth, or what they reach, is for the GM to say.
_NEED_THE_GM = ("limitations", "when", "only", "equipment", "sheet", "linked")


def read_purchase_of_powers(
    items: Mapping[str, ItemKind[Sheet]], sheet: Sheet, words: Words, by_player: bool
) -> Action | None:
    """None if the words are about skills or characteristics. Otherwise it takes them all."""
    secret = {key: words.options[key] for key in ("secret",) if key in words.options}
    own = Words(list(words.loose), {k: it for k, it in words.options.items() if k not in secret})
    bought = _bought(items, sheet, own)
    if bought is None:
        return None
    for power in bought if by_player else ():
        _refuse_what_needs_the_gm(power, sheet.named.get(power.name))
    words.loose, words.options = [], secret
    return Action("buy", powers=bought)


def _bought(items: Mapping[str, ItemKind[Sheet]], sheet: Sheet, words: Words) -> list[Power] | None:
    first = unquote(words.loose[0]) if words.loose else ""
    if len(words.loose) == 1 and '"=' in words.loose[0]:
        name, _, amount = first.rpartition("=")  # `buy "Storm Calling"=60`
        return _by_amounts(items["power"], sheet, {name: amount} | words.options)
    what = exact(first, _WORDS_OF_GIVE)
    if what and words.loose[1:]:
        name = unquote(words.loose[1])
        rest = Words(words.loose[2:], words.options)
        if own_name := name_in_line(sheet, what, name, rest):
            rest.loose.insert(0, f'"{name}"')
        return _given(
            items[what], sheet, read_value("The name", own_name or name, typed.name), rest
        )
    if first:
        if exact(first, [*sheet.skills, *sheet.limited_levels, *sheet.maneuvers]):
            return None
        if old := _his_own(sheet, first):
            return [_raised(sheet, old, Words(words.loose[1:], words.options))]
        if fold(first) in POWERS_BY_NAME and (words.loose[1:] or words.options):
            return _given(items["power"], sheet, first, Words(words.loose[1:], words.options))
        return None
    return _by_amounts(items["power"], sheet, words.options)


def _by_amounts(
    kind: ItemKind[Sheet], sheet: Sheet, amounts: dict[str, object]
) -> list[Power] | None:
    """`buy bolt=11d6 flight=20`."""
    names = [it for it in amounts if not exact(it, sheet.values)]
    if not any(_his_own(sheet, it) or fold(it) in POWERS_BY_NAME for it in names):
        return None
    if len(names) < len(amounts):
        raise UnreadableError("Buy characteristics and powers one after the other.")
    bought: list[Power] = []
    for name, amount in amounts.items():
        old, words = _his_own(sheet, name), Words([str(amount)])
        bought += [_raised(sheet, old, words)] if old else _given(kind, sheet, name, words)
    return bought


def _his_own(sheet: Sheet, typed_name: str) -> Power | None:
    """By its name, or by its kind if he has just one of that kind."""
    powers = [it for it in sheet.powers if it.section or it.own_numbers]
    named = [it for it in powers if fold(it.name) == fold(typed_name)]
    row = POWERS_BY_NAME.get(fold(typed_name))
    alike = [it for it in powers if row is not None and it.kind == row.plays_as]
    return next(iter(named or (alike if len(alike) == 1 else [])), None)


def _raised(sheet: Sheet, old: Power, words: Words) -> Power:
    row = old.row()
    numbers = take_modifiers(words, row)
    if numbers.keys() - {*row.levels_from, "body", "rec", "def"}:
        raise UnreadableError(f"To change its modifiers, spell it out: `buy power {old.name} ...`.")
    if not numbers and not words.loose:
        example = f"{old.name} pd=12" if row.levels_from else f"{old.name}=AMOUNT"
        raise UnreadableError(f"{old.name} needs its new amount, as in `buy {example}`.")
    amount = read_amount(old.name, words, row, sheet) if words.loose else old.amount
    words.finish(f"Raising {old.name}", row.levels_from)
    return raised(sheet, old, amount, numbers)


def _given(kind: ItemKind[Sheet], sheet: Sheet, name: str, words: Words) -> list[Power]:
    new = kind.give(sheet, name, words)
    bought = [it for it in new.powers if it not in sheet.powers]
    if any(it.row().section == "disadvantage" for it in bought):
        raise UnreadableError("A disadvantage is not bought; the GM can `give` one.")
    if with_bought(sheet, bought).named != new.named:
        raise UnreadableError(f"{name} would take the place of another power; give it a new name.")
    return bought or [it for it in sheet.powers if fold(it.name) == fold(name)]


def refuse_in_a_draft(old: Sheet, new: Sheet) -> None:
    """The GM approves a draft, and so judges its prices. But it may not copy another's sheet."""
    for power in new.powers:
        if power not in old.powers and power.has("sheet"):
            raise only_the_gm("allow `sheet` on a power")


def _refuse_what_needs_the_gm(power: Power, old: Power | None) -> None:
    had = {} if old is None else old.modifiers
    for key in _NEED_THE_GM:
        if power.has(key) and power.modifiers[key] != had.get(key):
            raise only_the_gm(f"allow `{key}` on a power")
    if power.purchase is not None and _stated(power) != _stated(old):
        raise only_the_gm("allow the values in a printed line")


def _stated(power: Power | None) -> tuple[Extra, ...]:
    """The modifiers and adders whose values a file or a printed line gave."""
    purchase = None if power is None else power.purchase
    if purchase is None:
        return ()
    return (*purchase.modifiers, *(it for it in purchase.adders if it.label))
