"""Martial maneuvers: from the words of `give`, and back to them."""

from dataclasses import replace

from kayo.errors import UnreadableError
from kayo.games.hero.files.dice import pool
from kayo.games.hero.files.reserved_names import RESERVED_NAMES
from kayo.games.hero.rules.combat.maneuvers import MARTIAL, Maneuver, price
from kayo.games.hero.rules.dice_pools import Pool, killing_pool
from kayo.games.hero.rules.powers.attacks import FLASH, KILLING, NND, Attack
from kayo.text.spelling import exact, listed, nearest, quoted, slug
from kayo.text.words import Reader, Words, flag, identifier, several, spell, spelt, whole

# What a maneuver is built from, by the words for them: flags and numbers, dice, and tags.
Element = int | Pool | tuple[str, ...]
Elements = dict[str, Element]


def _strength_bonus(value: object) -> int:
    bonus = whole(0, 100)(value)
    if bonus % 5:
        raise ValueError("a multiple of 5")
    return bonus


def _killing_dice(value: object) -> Pool:
    return killing_pool(whole(1, 30)(value)) if str(value).isdigit() else pool(value)


_FLAGS = (
    "block", "abort", "grab", "disarm", "bind", "throw", "fall", "escape", "delaying", "ranged",
)  # fmt: skip
ELEMENT_READERS: dict[str, Reader[Element]] = {
    **dict.fromkeys((*_FLAGS, "dodge", "velocity", "full-move", "shove"), flag),
    "range": whole(0, 20),
    "ocv": whole(-20, 20),
    "dcv": whole(-20, 20),
    "dice": whole(0, 50),
    "str": _strength_bonus,
    KILLING: _killing_dice,
    NND: pool,
    "defense": several(identifier),
    FLASH: pool,
    "cost": whole(0, 100),
}
WORDS = {"maneuver": (*MARTIAL, *spelt(ELEMENT_READERS))}


def read_maneuver(typed: str, words: Words) -> Maneuver:
    """A martial maneuver from the table, one of those with more elements, or a new one."""
    name = exact(typed, [*RESERVED_NAMES, *MARTIAL]) or slug(typed)
    if name in RESERVED_NAMES and name not in MARTIAL:
        raise UnreadableError(
            f"{name} need not be bought. A maneuver of one's own needs another name."
        )
    found = words.take_all(ELEMENT_READERS, "A maneuver")
    if not found:
        if name not in MARTIAL:
            near = nearest(typed, MARTIAL)
            hint = f"Did you mean {listed(near)}? " if near else ""
            raise UnreadableError(
                f"There is no martial maneuver {quoted(typed)}. {hint}"
                "A new one needs its elements, as in `feint ocv=1 dice=2 delaying`."
            )
        return MARTIAL[name]
    base = _base(name)
    built = _built(base, _elements(base) | found)
    if built == _built(base, _elements(base)) and base is MARTIAL.get(name):
        built = base
    cost = found.get("cost")
    return replace(built, cost=cost if isinstance(cost, int) else _usual_cost(built))


def _base(name: str) -> Maneuver:
    """What typed elements add to. The table has grown, and older files must read as they did."""
    return (
        MARTIAL[name]
        if name in RESERVED_NAMES and name in MARTIAL
        else Maneuver(name, martial=True)
    )


def from_elements(name: str, found: Elements) -> Maneuver:
    """A new maneuver that anybody can use."""
    return _built(Maneuver(name), _elements(Maneuver(name)) | found)


def _usual_cost(maneuver: Maneuver) -> int:
    base = _base(maneuver.id)
    return max(0, base.cost + price(maneuver) - price(base))


def _damage(found: Elements) -> Attack | None:
    pools = [(kind, dice) for kind, dice in found.items() if isinstance(dice, Pool)]
    if len(pools) > 1:
        raise UnreadableError("A maneuver is just one of killing, nnd and flash.")
    if not pools:
        return None
    (kind, dice), tags = pools[0], found.get("defense")
    return Attack(
        "", dice, kind, stopped_by=tags if kind == NND and isinstance(tags, tuple) else ()
    )


def _built(base: Maneuver, found: Elements) -> Maneuver:
    numbers = {key: value for key, value in found.items() if isinstance(value, int)}
    has = {key for key, value in numbers.items() if value}
    damage = _damage(found)
    damaging = damage is not None or bool(has & {"dice", "velocity"})
    contest = bool(has & {"grab", "disarm", "bind", "shove"})
    offensive = damaging or contest or "throw" in has
    passive = bool(has & {"block", "escape", "dodge"})
    if passive and offensive:
        raise UnreadableError("A maneuver that blocks, dodges or escapes cannot also attack.")
    abort = bool(has & {"abort", "block", "dodge"})
    attack = offensive or not (passive or abort)
    return replace(
        base,
        ocv=numbers["ocv"],
        dcv=numbers["dcv"],
        effect="",
        abort=abort,
        attack=attack,
        strikes=attack and (damaging or not contest),
        damage=damage,
        dice=numbers["dice"],
        strength=numbers["str"],
        velocity=5 if "velocity" in has else 0,
        full_move="full-move" in has,
        grab="grab" in has,
        disarm="disarm" in has,
        bind="bind" in has,
        throw="throw" in has,
        fall="fall" in has,
        block="block" in has,
        escape="escape" in has,
        delaying="delaying" in has,
        ranged="ranged" in has,
        range_bonus=numbers["range"],
        shoves="shove" in has,
    )


def _elements(maneuver: Maneuver) -> Elements:
    damage = maneuver.damage
    elements: Elements = {
        "ocv": maneuver.ocv,
        "dcv": maneuver.dcv,
        "dice": maneuver.dice,
        "str": maneuver.strength,
        "velocity": maneuver.velocity > 0,
        "full-move": maneuver.full_move,
        "range": maneuver.range_bonus,
        "shove": maneuver.shoves,
    }
    if damage is not None:
        elements |= {damage.kind: damage.pool, "defense": damage.stopped_by}
    return elements | {key: getattr(maneuver, key) for key in _FLAGS}


def maneuver_words(maneuver: Maneuver) -> str:
    """Only how it differs from the table's maneuver of that name, if there is one."""
    if maneuver == MARTIAL.get(maneuver.id):
        return ""
    usual = _elements(_base(maneuver.id))
    options: dict[str, object] = {} if maneuver.id in RESERVED_NAMES else {"ocv": 0, "dcv": 0}
    for key, value in _elements(maneuver).items():
        if value == usual.get(key, ()) or (key == "abort" and maneuver.block):
            continue
        if isinstance(value, Pool):
            options[key] = value.label()
        elif isinstance(value, tuple):
            options[key] = ",".join(value)
        else:
            options[key] = "no" if value is False else value
    if maneuver.cost != _usual_cost(maneuver):
        options["cost"] = maneuver.cost
    return spell(options)
