"""What a power would be bought as, by its catalogue row, where no file states its price."""

from dataclasses import replace
from fractions import Fraction
from typing import Final

from kayo.core.rounding import ceil_div
from kayo.games.hero.data.catalogue import MODIFIERS, POWERS, ModifierRow, PowerRow
from kayo.games.hero.rules.character.characteristics import CHARACTER
from kayo.games.hero.rules.dice_pools import Pool, killing_dc
from kayo.games.hero.rules.points import prices
from kayo.games.hero.rules.points.accounting import Accounts, Price
from kayo.games.hero.rules.points.purchases import COMPOUND, NOTHING, Extra, Purchase
from kayo.games.hero.rules.powers.attacks import Armor, Attack
from kayo.games.hero.rules.powers.modifiers import Modifiers, number_of, word_of
from kayo.games.hero.rules.powers.power import Power, Sustained
from kayo.games.hero.rules.rolls import THREE_DICE_WAYS

_ANOTHER_SENSE: Final = 5


def as_bought(power: Power, edition: str) -> Purchase:
    bought = power.bought_in.get(edition)
    if bought is None:
        bought = power.bought_in[edition] = _as_bought(power, edition)
    return bought


def _as_bought(power: Power, edition: str) -> Purchase:
    if power.section == "multipowers":
        plain = _framework(power, edition)
    elif power.armor is not None:
        plain = _armor(power, power.armor, edition)
    elif power.attack is not None and isinstance(power.amount, Pool):
        plain = _attack_with_dice(power, power.attack, edition)
    else:
        plain = _by_its_row(power, power.row(), edition)
    section = "equipment" if power.has("equipment") else power.row().section
    plain = replace(plain, section=section)
    # Charges take the place of END.
    if power.has("charges"):
        return plain
    return replace(plain, modifiers=(*plain.modifiers, *_end(plain, power, edition)))


def price_alone(purchase: Purchase, edition: str) -> Price:
    return Accounts({}, edition, CHARACTER).price(purchase)


def end_cost(power: Power, edition: str) -> int:
    """The END of one use, or of one Phase."""
    if power.has("end"):
        return power.number("end")
    return price_alone(as_bought(power, edition), edition).end


def _extra(row: ModifierRow, modifiers: Modifiers, edition: str) -> Extra:
    if row.choices:
        choice = word_of(modifiers, row.id)
        value = Fraction(row.choices.get(choice, {}).get(edition, 0), 4)
        return Extra(row.xmlid, value, row.xml_options.get(choice, choice))
    number = number_of(modifiers, row.id)
    value = prices.modifier_value(edition, row.id, number) if number else NOTHING
    return Extra(row.xmlid, value, row.option.format(number))


def _whole_of(row: ModifierRow, modifiers: Modifiers) -> str:
    return next((key for key in row.part_of if key in modifiers), "")


def _with_its_parts(row: ModifierRow, modifiers: Modifiers, edition: str) -> Extra:
    """Clips, for one, lessen what Charges are worth, and are no advantage of their own."""
    whole = _extra(row, modifiers, edition)
    parts = [MODIFIERS[key] for key in modifiers if _whole_of(MODIFIERS[key], modifiers) == row.id]
    value = sum([_extra(it, modifiers, edition).value for it in parts], whole.value)
    # Only Charges can turn from a limitation into an advantage.
    stays_a_limitation = whole.value < 0 and not row.always_listed
    return replace(whole, value=min(value, NOTHING) if stays_a_limitation else value)


def priced_modifiers(modifiers: Modifiers, edition: str) -> tuple[Extra, ...]:
    """The modifiers that have a value, with the advantages first, as the books print them."""
    replaced = {MODIFIERS[key].replaces for key in modifiers}
    rows = [MODIFIERS[key] for key in modifiers if key not in replaced]
    rows = [row for row in rows if not _whole_of(row, modifiers)]
    extras = [_with_its_parts(row, modifiers, edition) for row in rows if not row.always_listed]
    listed = [_with_its_parts(row, modifiers, edition) for row in rows if row.always_listed]
    return (*[it for it in extras if it.value > 0], *[it for it in extras if it.value < 0], *listed)


def _adders(modifiers: Modifiers, edition: str) -> list[Extra]:
    adders: list[Extra] = []
    for key in modifiers:
        row, number = MODIFIERS[key], number_of(modifiers, key)
        if row.doubles:
            number = (number - 1).bit_length()
        points = row.points[edition] * ceil_div(number, row.points_per[edition])
        if row.point_steps and number:
            reaching = [it for top, it in row.point_steps.items() if number <= top]
            points = min(reaching) if reaching else max(row.point_steps.values())
        if points:
            adders.append(Extra(row.xmlid, Fraction(points)))
    return adders


def _options(power: Power, row: PowerRow) -> list[str]:
    """As Hero Designer names them. The first sets the price, and each other is an adder."""
    if row.subject == "senses" and power.subject:
        senses = sorted(power.subject, key=lambda sense: sense != "sight")
        return [sense if sense == "all" else f"{sense}group" for sense in senses]
    return [it for it in power.subject if it in row.options] or [row.option]


def _by_its_row(
    power: Power, row: PowerRow, edition: str, more: Modifiers | None = None
) -> Purchase:
    """`more` are modifiers that it is priced with, although it was not typed with them."""
    sold_with: Modifiers = {row.sold_with[edition]: True} if row.sold_with[edition] else {}
    modifiers = sold_with | power.modifiers | (more or {})
    if row.targets or row.plays_as != row.id:
        modifiers["ranged"] = int(power.has("ranged") and row.range[edition] == "touch")
        modifiers["no-range"] = int(not power.has("ranged") and row.range[edition] == "ranged")
    option, *others = _options(power, row)
    points, levels = prices.base_price(row, edition, option), power.levels()
    if row.levels_from:
        levels = sum([power.number(key) for key in row.levels_from])
    elif row.steps[edition]:
        points, levels = prices.stepped(row.steps[edition], levels), 0
    elif row.unit == "roll":
        levels = max(0, levels - (row.usual or 0))
    elif not row.rates[edition] and row.subject != "characteristic":
        levels = 0
    adders = _adders(modifiers, edition)
    for other in others:
        is_sense = row.subject == "senses"
        worth = _ANOTHER_SENSE if is_sense else prices.base_price(row, edition, other)
        adders.append(Extra(other, Fraction(worth)))
    kind = power.subject[0] if row.subject == "characteristic" else row.xmlid
    extras = priced_modifiers(modifiers, edition)
    return Purchase(
        power.name, "power", kind, Fraction(points), levels, option, tuple(adders), extras
    )


def _framework(power: Power, edition: str) -> Purchase:
    """A pool's size is its levels, and any other framework's is its points."""
    plain = _by_its_row(power, power.row(), edition)
    return plain if plain.levels else replace(plain, points=Fraction(power.levels()))


def _attack_with_dice(power: Power, attack: Attack, edition: str) -> Purchase:
    row, pool = power.row(), attack.pool
    if attack.adds_str():
        row = POWERS[row.with_str]
    plain = _by_its_row(power, row, edition)
    die = int(prices.price_of_levels(edition, row.xmlid, plain.option, 1) or 0)
    if attack.killing:
        points = 5 * killing_dc(pool) - die * pool.dice
    else:
        points = ceil_div(3 * die, 10) * pool.pips + (ceil_div(die, 2) if pool.half else 0)
    return replace(plain, points=plain.points + points)


def _end(plain: Purchase, power: Power, edition: str) -> list[Extra]:
    """The modifier that would give a power the END that it has, if there is one."""
    row, is_stated, stated = power.row(), power.has("end"), power.number("end")
    if not prices.costs_end(edition, plain.kind) and not power.has("costs-end"):
        # A typed Aid costs END as any attack does, unless it says otherwise.
        tiring = stated or (not is_stated and row.typed_end)
        return [Extra("costsend", NOTHING)] if tiring else []
    if not is_stated or power.has("reduced-end") or power.has("increased-end"):
        return []
    usual, reduced = price_alone(plain, edition).end, MODIFIERS["reduced-end"]
    if stated == 0 or stated < usual:
        return [_extra(reduced, {reduced.id: "half" if stated else "zero"}, edition)]
    times = stated // max(1, usual)
    return [Extra("increasedend", Fraction(1 - times, 2), f"{times}x")] if times > 1 else []


def _armor(power: Power, armor: Armor, edition: str) -> Purchase:
    row, switch = power.row(), power.switch
    tiring = switch is not None and switch.end > 0 and not switch.built_in
    if tiring or not row.rates[edition]:
        row = POWERS[row.with_upkeep]
    more: Modifiers = {"costs-end": True} if tiring and not row.end[edition] else {}
    plain = _by_its_row(power, row, edition, more)
    if not 0 < len(armor.covers) < 16:
        return plain
    value = prices.modifier_value(edition, "activation", _coverage(armor.covers))
    return replace(plain, modifiers=(*plain.modifiers, Extra(MODIFIERS["covers"].xmlid, value)))


def _coverage(covers: tuple[int, ...]) -> int:
    """The best activation roll that works no more often than those locations are hit."""
    ways, roll = sum([THREE_DICE_WAYS[spot] for spot in covers]), 2
    while roll < 18 and ways >= THREE_DICE_WAYS[roll + 1]:
        ways, roll = ways - THREE_DICE_WAYS[roll + 1], roll + 1
    return roll


def bonus_as_bought(name: str, kind: str, amount: int, edition: str) -> Purchase:
    """An amount of a bonus, or of a characteristic."""
    row = POWERS.get(kind)
    if row is None or not row.unit:
        return Purchase(name, kind=kind, levels=amount)
    if row.is_number and len(row.gives[edition]) > 1:
        # Growth's number costs nothing beyond its STR and the rest, which are priced apart.
        return Purchase(name, kind=row.xmlid)
    if row.steps[edition]:
        points = prices.stepped(row.steps[edition], amount)
        return Purchase(name, kind=row.xmlid, points=Fraction(points))
    return Purchase(name, kind=row.xmlid, levels=amount)


def switch_as_bought(switch: Sustained, whole: str, edition: str) -> list[Purchase]:
    """What a switch brings, as a compound power and its parts, which name it as `whole`.

    What starts on is among the sheet's own numbers, and is priced there.
    """
    if switch.starts_on or not switch.gives:
        return []
    return [Purchase(switch.name, kind=COMPOUND)] + [
        replace(bonus_as_bought(f"{switch.name}: {key}", key, amount, edition), within=whole)
        for key, amount in switch.gives.items()
    ]
