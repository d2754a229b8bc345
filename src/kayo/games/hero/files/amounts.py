"""The amount of each power on a sheet, for the lab to turn up or down."""

from dataclasses import replace

from kayo.core.dice import MOST_DICE
from kayo.errors import IllegalError
from kayo.games.hero.files import powers
from kayo.games.hero.files.dice import pool
from kayo.games.hero.files.power_words import MOST, power_words
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.dice_pools import Pool, killing_dc, killing_pool
from kayo.games.hero.rules.powers.attacks import DAMAGE
from kayo.games.hero.rules.powers.power import Power
from kayo.games.hero.rules.upkeep.frameworks import misfit
from kayo.games.sheets import Amount, ItemKind, numbers_around
from kayo.text.words import Words, read_value, whole

_WORDS_OF_GIVE = {"attacks": "attack", "armor": "armor", "multipowers": "multipower"}


def _named(sheet: Sheet) -> dict[str, Power]:
    return {
        it.name: it
        for it in sheet.powers
        if it.section and (isinstance(it.amount, Pool) or (it.row().unit and it.amount))
    }


def _amount(power: Power) -> Amount:
    dice, attack = power.amount, power.attack
    if not isinstance(dice, Pool):
        return Amount(str(dice), numbers_around(dice))
    most = min(MOST_DICE, max(3 * dice.dice, dice.dice + 12))
    if attack is not None and attack.killing:
        steps = [killing_pool(dc) for dc in range(1, max(3 * killing_dc(dice), 18) + 1)]
    else:
        steps = [Pool(count) for count in range(1, most + 1)]
    row = sorted({*steps, dice}, key=lambda it: (it.lowest() + it.highest(), it.label()))
    does_damage = attack is not None and attack.mechanism == DAMAGE
    force = attack.damage_class(dice) if attack is not None and does_damage else 0
    return Amount(dice.label(), tuple(it.label() for it in row), force)


def amounts(sheet: Sheet) -> dict[str, Amount]:
    numbers = {name: Amount(str(it), numbers_around(it)) for name, it in sheet.numbers.items()}
    return numbers | {name: _amount(it) for name, it in _named(sheet).items()}


def with_amount(items: dict[str, ItemKind[Sheet]], sheet: Sheet, name: str, typed: str) -> Sheet:
    """It is given again, so that its END and whatever it brings follow its new amount."""
    power = _named(sheet).get(name)
    if power is None:
        number = read_value(name, typed, whole(0, MOST))
        kind = items["power"]
        return kind.give(sheet, name, Words([str(number)])) if number else kind.take(sheet, name)
    amount: Pool | int
    if isinstance(power.amount, Pool):
        amount = read_value(name, f"{typed}d6" if typed.isdecimal() else typed, pool)
    else:
        amount = read_value(name, typed, whole(0, MOST))
    if amount == power.amount:
        return sheet
    new = replace(power, amount=amount)
    if power.purchase is not None and power.attack is not None and power.switch is None:
        repriced = _repriced(power, new)
        changed = replace(
            sheet, powers=tuple(repriced if it is power else it for it in sheet.powers)
        )
    else:
        is_flaw = name in powers.disadvantage_lines(sheet)
        word = powers.DISADVANTAGE if is_flaw else _WORDS_OF_GIVE.get(power.section, "power")
        changed = items[word].give(sheet, name, Words.of_line(power_words(new)))
    # A slot that is too big could never be used, which would make more look like less.
    if name in changed.slots and not misfit(sheet, name) and (fault := misfit(changed, name)):
        raise IllegalError(fault)
    return changed


def _repriced(old: Power, new: Power) -> Power:
    """An imported attack keeps its stated modifiers, and its stated END follows its amount."""
    assert old.purchase is not None
    levels = max(0, old.purchase.levels + new.levels() - old.levels())
    modifiers = dict(old.modifiers)
    if end := old.number("end"):
        modifiers["end"] = max(1, round(end * new.dice().highest() / max(1, old.dice().highest())))
    return replace(new, purchase=replace(old.purchase, levels=levels), modifiers=modifiers)
