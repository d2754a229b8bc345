"""Rolling an attack's dice, one by one where that matters, and what an Explosion leaves of them."""

from typing import Final

from kayo.core.dice import Reading
from kayo.core.rounding import ceil_div, round_cost
from kayo.core.trace import Trace
from kayo.errors import IllegalError
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing
from kayo.games.hero.rules.dice_pools import (
    BODY_AND_COUNT,
    COUNT,
    HALF_DIE,
    STUN_ALONE,
    STUN_AND_BODY,
    SUM,
    Pool,
    PoolThrow,
    body_of,
    pool_of_halves,
)
from kayo.games.hero.rules.powers.adjusting.subjects import is_simplified
from kayo.games.hero.rules.powers.attacks import DAMAGE, RESTRAIN, SENSE, TAGS, Attack
from kayo.games.hero.rules.powers.modifiers import applied
from kayo.games.hero.rules.protection.negation import after_negation
from kayo.games.hero.rules.rolls import ONE_DIE
from kayo.games.hero.rules.state import Character, Play

EXPLOSION: Final = applied("explosion")
REDUCED_PENETRATION: Final = applied("reduced-penetration")
_EXTRA_BODY: Final = applied("extra-body")
FACES: Final = "faces"
_FACES_OR_TOTAL: Final = (FACES, "dmg")


def effect_throw(attack: Attack, pool: Pool) -> PoolThrow:
    """Those dice, and the way in which that attack reads them."""
    if attack.killing:
        return PoolThrow(pool, BODY_AND_COUNT if attack.penetrating else SUM)
    if attack.does_body() or is_simplified(attack):
        return PoolThrow(pool, STUN_AND_BODY)
    if attack.mechanism == RESTRAIN:
        return PoolThrow(pool_of_halves(pool.halves() + 2 * attack.number(_EXTRA_BODY)), COUNT)
    if attack.mechanism != DAMAGE:
        return PoolThrow(pool, COUNT if attack.mechanism == SENSE else SUM)
    if attack.knocks_back():
        return PoolThrow(pool, STUN_AND_BODY)
    counts_body = attack.is_blow or (attack.penetrating and attack.defence != TAGS)
    return PoolThrow(pool, STUN_ALONE if counts_body else SUM)


def roll_effect(
    play: Play, swing: Swing, pool: Pool, target: Character | None = None, purpose: str = "dmg"
) -> EffectRoll:
    """The table may give a total or each face. kayo's own dice show faces where those matter.

    A roll that is for one `target` alone is made without the dice that he negates.
    """
    attack, roller, dice = swing.attack, swing.attacker.name, play.dice
    if target is not None and target.sheet.of_kind:
        pool = after_negation(pool, target, attack, play.trace)
    throw = effect_throw(attack, pool)
    given = dice.way_given(roller, _FACES_OR_TOTAL) if purpose == "dmg" else purpose
    wanted = not given and dice.draws_for(roller) and (_loses_dice(swing) or _counts_faces(attack))
    if throw.size and (given == FACES or wanted):
        rolled = _of_faces(pool, _roll_faces(play, throw.pool, roller), throw.reading)
    else:
        rolled = EffectRoll(pool, dice.roll(purpose, roller, throw))
    rolled.is_negated = target is not None
    if play.trace.is_read:
        play.trace.total(f"roll of {pool.label()}", rolled.reading[0], roller)
    return rolled


def _loses_dice(swing: Swing) -> bool:
    return any(swing.action.away) and swing.attack.has(EXPLOSION)


def _counts_faces(attack: Attack) -> bool:
    if not attack.modifiers:
        return False
    if attack.mechanism == DAMAGE:
        return attack.has(REDUCED_PENETRATION)
    return attack.penetrating or attack.knocks_back()


def _roll_faces(play: Play, pool: Pool, roller: str) -> list[Reading]:
    """What each die adds to the sum and to the BODY count. A half die comes last."""
    size, typed = pool.dice + int(pool.half), play.dice.count_typed(FACES)
    if 0 < typed < size and not play.dice.is_recorded(FACES):
        raise IllegalError(f"`faces=` gives {typed} of the {size} dice of {pool.label()}.")
    faces = [play.dice.total(FACES, roller, ONE_DIE) for _ in range(size)]
    whole = [(face, body_of(face)) for face in faces[: pool.dice]]
    shown = whole + [HALF_DIE[face - 1] for face in faces[pool.dice :]]
    play.trace.term(", ".join([str(face) for face in faces]), sum([value for value, _ in shown]))
    play.trace.term("added", pool.pips)
    return shown


def _of_faces(pool: Pool, faces: list[Reading], reading: str) -> EffectRoll:
    total = sum([value for value, _ in faces]) + pool.pips
    count = sum([body for _, body in faces])
    if reading == COUNT:
        rolled = EffectRoll(pool, (count, 0))
    else:
        rolled = EffectRoll(pool, (total, 0 if reading == SUM else count))
    rolled.faces = faces
    return rolled


def halves_differ_by(attack: Attack, rolled: EffectRoll) -> int:
    """In BODY, between the first half of its dice and the second. An odd die is shared."""
    half = rolled.pool.dice // 2
    if not rolled.faces or not half or not attack.has(REDUCED_PENETRATION):
        return 0
    bodies = [value if attack.killing else body for value, body in rolled.faces]
    return abs(sum(bodies[:half]) - sum(bodies[half : 2 * half]))


def distance_from_centre(swing: Swing, target: str) -> int:
    """One distance serves for all the targets."""
    away, targets = swing.action.away, swing.action.targets
    if not away or target not in targets or not swing.attack.area:
        return 0
    return away[min(targets.index(target), len(away) - 1)]


def dice_lost(swing: Swing, target: str) -> int:
    """To an Explosion's distance. In 6th edition the first 2 m are at full strength."""
    if not swing.action.away or not swing.attack.has(EXPLOSION):
        return 0
    return _dice_lost_at(swing, distance_from_centre(swing, target))


def body_at(swing: Swing, rolled: EffectRoll, distance: int) -> int:
    """The BODY that it does to a wall, which is that far from its centre."""
    lost = _dice_lost_at(swing, distance) if swing.attack.has(EXPLOSION) else 0
    left = _without_its_highest(swing.attack, rolled, lost) if lost else rolled
    return left.reading[0] if swing.attack.killing else left.reading[1]


def _without_its_highest(attack: Attack, rolled: EffectRoll, lost: int) -> EffectRoll:
    pool = fewer_dice(rolled.pool, lost)
    if not rolled.faces or not pool.highest():
        return even_share(rolled, pool, pool.halves(), rolled.pool.halves())
    left = _of_faces(pool, sorted(rolled.faces)[:-lost], effect_throw(attack, pool).reading)
    left.faces = []  # they are no longer in the order in which they fell
    return left


def _dice_lost_at(swing: Swing, distance: int) -> int:
    edition = swing.attacker.sheet.rules()
    steps = max(0, ceil_div(distance - edition.explosion_core, edition.hex))
    return steps // 3 if swing.attack.killing else steps


def fewer_dice(pool: Pool, lost: int) -> Pool:
    if lost >= pool.dice + int(pool.half):
        return Pool()
    return pool_of_halves(pool.halves() - 2 * lost, pool.pips)


def as_it_reaches(swing: Swing, target: Character, rolled: EffectRoll, trace: Trace) -> EffectRoll:
    """An area's one roll, after this target's distance and his Damage Negation."""
    attack, lost, is_negated = swing.attack, dice_lost(swing, target.name), rolled.is_negated
    if lost:
        whole, pool = rolled.reading[0], fewer_dice(rolled.pool, lost)
        rolled = _without_its_highest(attack, rolled, lost)
        away = swing.attacker.sheet.rules().spoken(distance_from_centre(swing, target.name))
        trace.term("rolled", whole)
        trace.term("the dice lost", rolled.reading[0] - whole)
        trace.total(f"{pool.label()} left at {away}", rolled.reading[0], swing.attacker.name)
    return rolled if is_negated else negated_afterwards(rolled, target, attack, trace)


def negated_afterwards(
    rolled: EffectRoll, who: Character, attack: Attack, trace: Trace
) -> EffectRoll:
    """Dice that have been rolled already lose an even share for each DC that he negates."""
    pool = after_negation(rolled.pool, who, attack, trace)
    if pool is rolled.pool:
        return rolled
    return even_share(rolled, pool, attack.damage_class(pool), attack.damage_class(rolled.pool))


def even_share(rolled: EffectRoll, pool: Pool, kept: int, out_of: int) -> EffectRoll:
    if not kept:
        return EffectRoll(pool, (0, 0))
    total, count = rolled.reading
    return EffectRoll(pool, (round_cost(total * kept, out_of), round_cost(count * kept, out_of)))
