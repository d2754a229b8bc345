"""The shape of an area, and its size in hexes."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Final

from kayo.core.rounding import round_value
from kayo.games.hero.data.catalogue import MODIFIERS
from kayo.games.hero.rules.character.sheet import Sheet
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION
from kayo.games.hero.rules.points.appraisal import active_points
from kayo.games.hero.rules.points.power_prices import as_bought, price_alone
from kayo.games.hero.rules.points.purchases import Purchase, find
from kayo.games.hero.rules.positions.aiming.measures import ACROSS, ANY, CONE, HEX, LINE, RADIUS
from kayo.games.hero.rules.powers.attacks import WALL, Attack
from kayo.games.hero.rules.powers.modifiers import applied

AREA: Final = "area"
DOUBLED: Final = applied("area-doubled")
LENGTH: Final = applied("length")
HEIGHT: Final = applied("height")

_WIDEST: Final = 400  # which is past every corner of the largest map
_SIZING: Final = [MODIFIERS[key].xmlid for key in (AREA, EXPLOSION, DOUBLED)]
_METRES_AT_A_QUARTER: Final = {RADIUS: 4, CONE: 8, LINE: 16, ANY: 4, HEX: 2}
_STATED_METRES: Final = re.compile(r"\b(\d{1,6}) ?m\b")


def shape_and_size(swing: Swing) -> tuple[str, int]:
    shape, size = _as_bought(swing)
    return shape, max(1, min(size, _WIDEST))


def wall_height(attack: Attack, sheet: Sheet) -> int:
    """The lowest wall still stops whatever passes through its hex."""
    return max(sheet.rules().hex, 1 + attack.number(HEIGHT))


def _as_bought(swing: Swing) -> tuple[str, int]:
    attack, sheet = swing.attack, swing.attacker.sheet
    shape = attack.word(AREA) or RADIUS
    if attack.mechanism == WALL:
        return ACROSS, _wall_length(swing)
    if attack.has(EXPLOSION):
        return shape if shape in (CONE, LINE) else RADIUS, _explosion_size(swing, shape)
    if attack.kind == "darkness" and not attack.has(AREA):
        return RADIUS, _in_hexes(RADIUS, attack.amount, sheet)
    if attack.kind == "change-environment" and not attack.has(AREA):
        return RADIUS, 1 << min(20, max(0, attack.amount - 1))
    if swing.hurls() or not any(AREA in (it, MODIFIERS[it].implies) for it in attack.modifiers):
        return HEX, 1
    if sheet.rules().areas_by_points:
        size = _size_by_points(shape, _points_without_area(swing)) << _doublings(swing, shape)
    else:
        size = _in_hexes(shape, _metres(swing, shape), sheet)
    if swing.builds_a_wall():
        return ACROSS, size
    return RADIUS if shape == HEX and size > 1 else shape, size


def _purchase(swing: Swing) -> Purchase:
    sheet = swing.attacker.sheet
    power = sheet.named.get(swing.attack.name)
    if power is None:
        return Purchase("", kind="str", points=Fraction(swing.attacker.sheet.values["str"]))
    return power.purchase or as_bought(power, sheet.edition)


def _points_without_area(swing: Swing) -> int:
    """Fewer dice, or a drained power, fill a smaller area."""
    sheet, key = swing.attacker.sheet, f"points of {swing.attack.name} without its area"
    if key not in sheet.memo:
        bought = _purchase(swing)
        others = tuple([it for it in bought.modifiers if it.kind not in _SIZING])
        unsized = replace(bought, modifiers=others, within="")
        sheet.memo[key] = int(price_alone(unsized, sheet.edition).active)
    points = sheet.memo[key]
    whole = sheet.attacks.get(swing.attack.name)
    if whole is None or not whole.pool.halves():
        return points
    return points * swing.attack.pool.halves() // whole.pool.halves()


def _size_by_points(shape: str, points: int) -> int:
    fifths, tenths = round_value(points, 5), round_value(points, 10)
    return {RADIUS: tenths, CONE: fifths + 1, LINE: 2 * fifths, ANY: tenths}.get(shape, 1)


def _quarters(swing: Swing, shape: str) -> tuple[int, int]:
    """The value of its area advantage, and the usual value for that shape."""
    attack, edition = swing.attack, swing.attacker.sheet.edition
    usual = MODIFIERS[AREA].choices[shape][edition]
    power = swing.attacker.sheet.named.get(attack.name)
    stated = None if power is None else power.purchase
    area = None if stated is None else find(stated.modifiers, MODIFIERS[AREA].xmlid)
    if area is None or attack.has(DOUBLED):
        return usual + attack.number(DOUBLED), usual
    # A file counts these as parts of the advantage.
    parts = int(attack.has("selective")) - int(attack.has("nonselective"))
    return int(4 * area.value) - parts, usual


def _doublings(swing: Swing, shape: str) -> int:
    quarters, usual = _quarters(swing, shape)
    return max(0, min(20, quarters - usual))


def _stated_metres(swing: Swing) -> int:
    area = find(_purchase(swing).modifiers, MODIFIERS[AREA].xmlid)
    stated = None if area is None else _STATED_METRES.search(area.label)
    return 0 if stated is None else int(stated[1])


def _metres(swing: Swing, shape: str) -> int:
    doublings = max(0, min(20, _quarters(swing, shape)[0] - 1))
    return _stated_metres(swing) or _METRES_AT_A_QUARTER[shape] << doublings


def _in_hexes(shape: str, distance: int, sheet: Sheet) -> int:
    """A radius in metres is measured from the middle of its centre hex, and so takes that too."""
    edition = sheet.rules()
    if shape == RADIUS and not edition.areas_by_points:
        return distance // edition.hex + 1
    return edition.hexes(distance)


def _explosion_size(swing: Swing, shape: str) -> int:
    """As far as any die is left, unless it was bought smaller."""
    attack, sheet = swing.attack, swing.attacker.sheet
    edition = sheet.rules()
    dice = attack.pool.dice + int(attack.pool.half) + swing.action.push // 5 + swing.maneuver.dice
    size = dice * (3 if attack.killing else 1) + edition.explosion_core // edition.hex
    metres = 0 if edition.areas_by_points else _stated_metres(swing)
    return min(size, _in_hexes(shape, metres, sheet)) if metres else size


def _wall_length(swing: Swing) -> int:
    attack, sheet = swing.attack, swing.attacker.sheet
    if not sheet.rules().areas_by_points:
        return sheet.rules().hexes(1 + attack.number(LENGTH))
    added = [MODIFIERS[key].points[sheet.edition] * attack.number(key) for key in (LENGTH, HEIGHT)]
    return (active_points(sheet, attack.name) - sum(added)) // 5 + attack.number(LENGTH)
