"""One power: from the words of `give`, and back to them.

`attack`, `armor`, `power` and the rest are all read here, and differ only in their usual kind.
"""

import re

from kayo.errors import UnreadableError
from kayo.games.hero.data.catalogue import POWERS, POWERS_BY_NAME, PowerRow
from kayo.games.hero.files import modifier_words
from kayo.games.hero.files.defence_words import (
    refuse_misspelt_defence,
    respell_defences,
    respell_reduction,
)
from kayo.games.hero.files.dice import looks_like_dice, pool
from kayo.games.hero.files.modifier_words import in_force, modifier_named, take_modifiers
from kayo.games.hero.rules.character.characteristics import HIGHEST, PERSONAL, TEMPLATES
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.powers.attacks import NORMAL
from kayo.games.hero.rules.powers.completion import completed
from kayo.games.hero.rules.powers.modifiers import Modifiers
from kayo.games.hero.rules.powers.power import (
    ARMOR,
    DISTANCE,
    MULTIPOWER,
    PERCENT,
    UNITS,
    Power,
    Slot,
)
from kayo.games.hero.rules.senses.groups import groups_of
from kayo.text import words as typed
from kayo.text.spelling import by_prefix, exact, fold, listed, nearest, pick, quoted, slug
from kayo.text.words import (
    Words,
    flag,
    identifier,
    one_of,
    read_value,
    several,
    spell,
    unquote,
    whole,
)

MOST = 100_000
SENSES = ("sight", "hearing", "smell", "touch", "radio", "mental", "all")
CHARACTERISTIC = "characteristic"
KINDS = [name for name, row in POWERS.items() if row.typed and name != CHARACTERISTIC]

_AMOUNT = re.compile(r"(?i)\+?\d+(?:\.0+)?(?:%|m|-)?")
_ONLY_AN_AMOUNT = re.compile(r"(?i)[\d½./ ]*(?:d[36]\S*|pip|%|m|-)?")
CHARACTERISTICS = {it: key for key, each in PERSONAL.items() for it in (key, fold(each.title))}
# A number of bodies is sometimes typed where the points that each is built on belong.
_FEWEST_POINTS = 25


class _Kind:
    """A word that names a kind of power, with whatever follows its `=`."""

    def __init__(self, word: str, row: PowerRow, value: object) -> None:
        self.word = word
        self.row = row
        self.value = value


def _kind_named(word: str, value: object = True) -> _Kind | None:
    row = None if '"' in word else POWERS_BY_NAME.get(fold(word))
    return None if row is None else _Kind(word, row, value)


def names_a_kind(word: str) -> bool:
    return _kind_named(word) is not None


def _is_modifier_of(word: str, kind: _Kind | None) -> bool:
    modifier = modifier_named(word)
    return kind is not None and modifier is not None and modifier.fits(kind.row)


def _take_kind(words: Words, otherwise: _Kind | None) -> _Kind | None:
    """A word such as `ego` or `nnd` is the kind only if it is no modifier of another."""
    if words.loose[1:] and _AMOUNT.fullmatch(words.loose[1]):
        key = CHARACTERISTICS.get(fold(words.loose[0]))
        if key is not None:
            return _Kind(words.loose.pop(0), POWERS[CHARACTERISTIC], key)
    named = [_kind_named(word) for word in words.loose]
    named += [_kind_named(key, value) for key, value in words.options.items()]
    kinds = [it for it in named if it is not None]
    plain = [it for it in kinds if modifier_named(it.word) is None]
    for each in plain:
        _remove(words, each)
    plain = [it for it in plain if not _says_no(it.value)]
    if len(plain) > 1:
        both = listed([it.row.id for it in plain], "and")
        raise UnreadableError(f"A power is of one kind, not {both}.")
    if plain or not kinds:
        return plain[0] if plain else otherwise
    stated = None if otherwise is None or otherwise.word == "" else otherwise
    for each in kinds:
        if modifier_named(each.word) and not _is_modifier_of(each.word, stated):
            _remove(words, each)
            return otherwise if _says_no(each.value) else each
    return otherwise


def _remove(words: Words, kind: _Kind) -> None:
    if kind.word in words.loose:
        words.loose.remove(kind.word)
    else:
        del words.options[kind.word]


def _says_no(value: object) -> bool:
    return fold(str(value)) in ("no", "false", "off", "n", "0")


def _adjustable(value: object) -> str:
    """A characteristic, or the name, kind or special effect of a power."""
    return CHARACTERISTICS.get(fold(str(value))) or identifier(value)


def _sense(value: object) -> str:
    return one_of(SENSES)(fold(str(value)).removesuffix("group").replace("taste", "smell"))


def _subject(kind: _Kind, sheet: Sheet) -> tuple[str, ...]:
    row = POWERS[kind.row.plays_as]
    if not row.subject or kind.value is True or fold(str(kind.value)) in ("yes", "true"):
        read_value(kind.word, kind.value, flag)
        if row.subject not in ("", "senses") and not row.usual_subject:
            raise UnreadableError(f"{row.id} needs a value, as in {row.id}=...")
        return tuple(row.usual_subject)
    readers = {"senses": _sense, "tags": identifier, "option": one_of(row.options)}
    subject = read_value(kind.word, kind.value, several(readers.get(row.subject, _adjustable)))
    if not subject or (row.subject in ("option", CHARACTERISTIC) and len(subject) > 1):
        raise UnreadableError(f"{row.id} takes one word after its =.")
    if row.subject in ("adjustable", CHARACTERISTIC):
        _refuse_foreign_characteristics(subject, sheet, row.subject == CHARACTERISTIC)
    if row.subject == "senses" and "all" not in row.options:
        return groups_of(subject)  # each group is paid for, so `all` is spelt out
    return subject


def _refuse_foreign_characteristics(keys: tuple[str, ...], sheet: Sheet, own: bool) -> None:
    template = sheet.template() if own else TEMPLATES[sheet.edition]["character"]
    for key in keys:
        if key not in template and (own or key in PERSONAL):
            raise UnreadableError(f"{key} is not a characteristic of a {sheet.edition} character.")


def _take_dice(words: Words) -> Pool | None:
    others = [it for it in words.loose if not _AMOUNT.fullmatch(it) and not _kind_named(it)]
    word = next(filter(looks_like_dice, others), None)
    if word is not None:
        words.loose.remove(word)
        words.options["dice"] = re.sub("[kKnN]$", "", word)
        if word.lower().endswith("k"):
            words.loose.append("killing")
    return words.take_one("dice", pool)


def unit_of(row: PowerRow, sheet: Sheet) -> str:
    if row.unit == DISTANCE:
        return "inches" if sheet.rules().hex == 1 else "metres"
    return row.unit.lower()


def _take_number(words: Words, row: PowerRow, sheet: Sheet) -> int | None:
    unit, sizes = unit_of(row, sheet), row.sizes[sheet.edition]
    for key in (unit, "reserve" if row.mechanism == "framework" else unit):
        if key in words.options and not any(map(_AMOUNT.fullmatch, words.loose)):
            words.loose.insert(0, str(words.options.pop(key)))
    for word in words.loose:
        size = exact(word, sizes)
        if size or re.match(r'"?[-+]?\d', word):
            words.loose.remove(word)
            most = {PERCENT: 100, DISTANCE: MOST, "roll": 50}.get(row.unit, HIGHEST)
            limit = whole(0, MOST if row.mechanism == "framework" or row.unit == "END" else most)
            if size:
                return 1 + sizes.index(size)
            return read_value(row.id, unquote(word).rstrip("%m-"), limit)
    return None


def _amount(name: str, dice: Pool | None, words: Words, row: PowerRow, sheet: Sheet) -> Pool | int:
    if dice is not None and any(row.dice.values()):
        return dice
    if dice is not None:
        measure = f"a number of {unit_of(row, sheet)}" if row.unit else "no amount"
        raise UnreadableError(f"{row.title} has no dice; it takes {measure}.")
    if row.dice[sheet.edition]:
        example = "attack blaster 8d6 energy ranged" if row.id == NORMAL else f"power {row.id} 3d6"
        raise UnreadableError(f"{name} needs its dice, as in `{example}`.")
    number = _take_number(words, row, sheet) if row.unit else 0
    if number is None and row.usual is None:
        example = "multipower belt 60" if row.id == MULTIPOWER else f"power {row.id} 3"
        needs = (
            "its reserve" if row.mechanism == "framework" else f"a number of {unit_of(row, sheet)}"
        )
        raise UnreadableError(f"{name} needs {needs}, as in `{example}`.")
    return (row.usual or 0) if number is None else number


def read_amount(name: str, words: Words, row: PowerRow, sheet: Sheet) -> Pool | int:
    return _amount(name, _take_dice(words), words, row, sheet)


def _take_slot(words: Words, sheet: Sheet, row: PowerRow) -> Slot | None:
    holder = words.take_one("in", typed.name)
    if holder is None:
        return None
    if row.mechanism == "framework":
        raise UnreadableError("One framework cannot be in another.")
    if not sheet.multipowers:
        raise UnreadableError(f"There is no {holder} yet; `give WHO multipower NAME 60` makes one.")
    points, share = words.take_one("points", whole(0, MOST)), words.take_one("share", identifier)
    variable = bool(words.take_one("variable", flag))
    framework = pick(holder, sheet.multipowers, "multipower")
    return Slot(framework, points or 0, variable, share or "", must_fit=True)


def _modifiers(name: str, kind: _Kind, words: Words, edition: str) -> Modifiers:
    row = POWERS[kind.row.plays_as]
    physical = words.take_one("physical", flag)
    if row.mechanism == ARMOR and words.take_one("resistant", flag) is False:
        raise UnreadableError("Armor is always resistant; add other defence to PD and ED.")
    found = take_modifiers(words, row)
    if found.get("energy") and physical:
        raise UnreadableError("An attack is energy or physical, not both.")
    if row.levels_from and found.keys().isdisjoint(row.levels_from):
        example = "armor mail" if row.id == ARMOR else f"power {row.id}"
        raise UnreadableError(f"{name} needs pd= or ed=, as in `{example} pd=6 ed=6`.")
    as_first_released = kind.row.typed_range and fold(kind.word) in ("", fold(row.id))
    if row.targets and kind.row.range[edition] == "ranged" and not as_first_released:
        found.setdefault("ranged", True)
    if found.pop("no-range", False):
        # Without range, a blast or a ranged killing attack still gains nothing from STR.
        found |= {"ranged": False, "no-str": row.defence == "pd-or-ed"}
    return found


def _for_several_at_once(found: Modifiers, count: int, edition: str) -> Modifiers:
    """An adjustment that lists several things pays for that, unless it says how it does."""
    if "variable-effect" in found or "expanded-effect" in found:
        return found
    return found | (
        {"variable-effect": count} if edition == "5e" else {"expanded-effect": count - 1}
    )


def _unknown_kind(name: str, words: Words) -> UnreadableError:
    guesses = [it for it in words.loose[:1] if it[:1].isalpha() and not modifier_named(it)]
    word = guesses[0] if guesses else name
    near = nearest(word, [*KINDS, *(other for row in POWERS.values() for other in row.also)])
    hint = f" Did you mean {listed(near)}?" if near else ""
    return UnreadableError(f"There is no power {quoted(word)}.{hint} `rules powers` lists them.")


def _usual_kind(kind: str) -> _Kind:
    """Nobody has to type `normal`, so it counts as no word at all."""
    return _Kind("" if kind == NORMAL else kind, POWERS[kind], True)


def _kind_from_name(name: str, words: Words) -> _Kind | None:
    """A power with no name of its own is called by its kind. The start of a number's will do."""
    key = CHARACTERISTICS.get(fold(name))
    if key is not None and _kind_named(name) is None:
        return _Kind(name, POWERS[CHARACTERISTIC], key)
    only_an_amount = all(_AMOUNT.fullmatch(word) for word in words.loose) and words.loose
    if _kind_named(name) is None and only_an_amount and not words.options:
        name = by_prefix(name, UNITS) or name
    return _kind_named(name)


def read_power(sheet: Sheet, name: str, words: Words, usual_kind: str = "") -> Power:
    """Without a usual kind, the name is the kind unless one of the words is."""
    if not usual_kind and _ONLY_AN_AMOUNT.fullmatch(name):
        # `power darkness=hearing 3` has its amount where a name would be.
        words.loose.insert(0, name)
        name = ""
    respell_defences(name, words)
    name = respell_reduction(name, words)
    dice = _take_dice(words)
    otherwise = _usual_kind(usual_kind) if usual_kind else _kind_from_name(name, words)
    kind = _take_kind(words, otherwise)
    if kind is None and dice is not None and all(map(modifier_named, words.loose)):
        kind = _usual_kind(NORMAL)
    if kind is None:
        raise _unknown_kind(name, words)
    row, is_unnamed = POWERS[kind.row.plays_as], not usual_kind and kind is otherwise
    name = name or row.id
    if dice is not None and row.dice_go_to:
        words.options[row.dice_go_to], dice = dice.label().removesuffix("d6"), None
    amount = _amount(name, dice, words, row, sheet)
    subject, slot = _subject(kind, sheet), _take_slot(words, sheet, row)
    found = _modifiers(name, kind, words, sheet.edition)
    if row.subject == "adjustable" and len(subject) > 1:
        found = _for_several_at_once(found, len(subject), sheet.edition)
    if words.loose or words.options:
        known = [word.rstrip("=") for word in modifier_words.spellings(row)]
        known += [*(KINDS if kind is otherwise else ()), "physical", "dice", "in"]
        words.finish({NORMAL: "An attack", ARMOR: "Armor"}.get(usual_kind, "A power"), known)
    if is_unnamed and row.is_number and not found and slot is None:
        return Power(row.id, row.id, amount)
    if row.mechanism == "form" and isinstance(amount, int) and 0 < amount < _FEWEST_POINTS:
        amount, found = 0, {"number": amount} | found
    power = Power(name, row.id, amount, in_force(found), slot, subject)
    refuse_misspelt_defence(power)
    return completed(power, sheet)


def power_words(power: Power) -> str:
    """What follows its name in `give`, and on its line of a sheet's file."""
    row, amount, slot = power.row(), power.amount, power.framework
    kind: dict[str, object] = {row.id: ",".join(power.subject) or True}
    if row.id == CHARACTERISTIC:
        kind = {power.subject[0]: True}
    elif row.id in (NORMAL, ARMOR, MULTIPOWER):
        kind = {}
    if isinstance(amount, Pool):
        options = {amount.label(): True, **kind}
    else:
        options = kind | ({str(amount): True} if row.unit else {})
    if row.levels_from:
        options |= {"pd": 0, "ed": 0}
    has_range = row.targets and not row.typed_range and "ranged" in row.range.values()
    if has_range and not power.has("ranged"):
        options["ranged"] = "no"
    options |= modifier_words.modifier_words(power.modifiers)
    return spell(options | (slot_options(slot) if slot and names_its_slot(power) else {}))


def names_its_slot(power: Power) -> bool:
    """Whether its own line says `in=`, as it must where its switch depends on that."""
    return power.switch is not None and power.switch.built_in


def slot_options(slot: Slot) -> dict[str, object]:
    name = slug(slot.multipower) if set(slot.multipower) & set("=,") else slot.multipower
    return {
        "in": name,
        "points": slot.points or None,
        "variable": slot.variable,
        "share": slot.share,
    }


def _offered(kinds: list[str]) -> tuple[str, ...]:
    needs_more = [it for it in kinds if POWERS[it].subject and not POWERS[it].usual_subject]
    named = [
        f"{it}=" if it in needs_more and POWERS[it].subject != "senses" else it for it in kinds
    ]
    return tuple(
        dict.fromkeys([*named, *modifier_words.spellings(*[POWERS[it] for it in kinds]), "in="])
    )


WORDS = {
    "attack": ("physical", "dice=", *_offered([it for it in KINDS if POWERS[it].targets])),
    "armor": ("resistant", *_offered([it for it in KINDS if POWERS[it].mechanism == ARMOR])),
    "power": _offered(KINDS),
}
