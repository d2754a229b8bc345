"""The chances of one blow, step by step: to hit, where it lands, and the damage taken."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

from kayo.core.dice import Dice
from kayo.core.effects import Effects
from kayo.core.trace import SILENT
from kayo.games.hero.lab.dice import ways_of
from kayo.games.hero.lab.face_dice import in_two_halves, lowest_dice
from kayo.games.hero.lab.postures import Posture, assume, posture_of
from kayo.games.hero.lab.throws import Landings
from kayo.games.hero.lab.wounds import NO_KNOCKBACK, Losses, Packed
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.condition import is_out
from kayo.games.hero.rules.circumstances import LOCATION, natural_that_matters
from kayo.games.hero.rules.combat.blows import shots_fired
from kayo.games.hero.rules.combat.locations import CHEST, LOCATIONS, Location
from kayo.games.hero.rules.combat.preparation import dice_after_the_roll, new_blow, prepare
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing, damage_dice
from kayo.games.hero.rules.combat.to_hit import (
    autofire_hits,
    roll_to_hit,
)
from kayo.games.hero.rules.damage.arithmetic import (
    Damage,
)
from kayo.games.hero.rules.damage.effect_dice import (
    REDUCED_PENETRATION,
    dice_lost,
    effect_throw,
    fewer_dice,
)
from kayo.games.hero.rules.damage.steps import DamageStep, Landing, damage_as_read, steps_for
from kayo.games.hero.rules.dice_pools import Pool
from kayo.games.hero.rules.maneuvers.variations.areas import is_caught
from kayo.games.hero.rules.protection.armor import FIND_WEAKNESS
from kayo.games.hero.rules.protection.immunities import obstacle
from kayo.games.hero.rules.protection.negation import after_negation
from kayo.games.hero.rules.state import Blow, Outcome, Play, State
from kayo.lab.enumeration import Chances, Value, WorkLimit, merged, walk

_CERTAIN = Fraction(1)
# What each kind of work counts for against a `WorkLimit`.
_PATH_WORK = 40
_AMOUNT_WORK = 12


class Contact(NamedTuple):
    """A blow that has hit. What cannot matter to this attack is left at 0."""

    target: str
    hits: int
    ocv: int
    dcv_hit: int | None
    margin: int
    found_awake: bool  # he was conscious when a burst arrived
    # These two are kept only if a table's own rule depends on them.
    natural: int = 0
    pool: Pool | None = None


class Harms(NamedTuple):
    """All that one hit can do, in ways out of `every`."""

    # For each posture that it can leave: what he loses, with the BODY that knockback goes by.
    # The hit's location parts them too, if a table's own rule makes what follows depend on it.
    outcomes: dict[tuple[Posture, str], Losses]
    every: int
    stun: int  # summed over all the ways
    body: int
    packed: dict[Hashable, Packed]  # the outcomes, as volleys have needed them


class _Findings(NamedTuple):
    """What the steps that roll dice have found, which the arithmetic then uses."""

    location: Location | None = None
    multiplier: int = 0
    defence: int = 0
    resistant_defence: int = 0
    impenetrable: bool = False
    rolled_with: bool = False


class _Amounts:
    """The ways to do each amount of `Damage`. Compared by identity, to make a cheap key.

    A fifth number is the BODY that knockback goes by, once a step has settled that.
    """

    def __init__(self) -> None:
        self.ways: dict[tuple[int, int, int, int, int], int] = defaultdict(int)


class _Branch(NamedTuple):
    """One way in which a hit's steps can have gone so far, for all the amounts that go that way."""

    posture: Posture
    amounts: _Amounts
    findings: _Findings = _Findings()
    spot: int = CHEST
    stopped: bool = False


# The amounts that a step leaves, by the target's effects after it and whether it stopped the hit.
_Worked = dict[tuple[Effects, bool], _Amounts]
# The branches that one or more steps lead to, by all that they depend on.
_Found = dict[Hashable, Chances[_Branch]]


class DamageTables:
    """What has been worked out about hits, for all the choices of one question to share.

    Many choices differ only in their OCV or their dice. The characters must stay as they are, apart
    from their postures and maneuvers.
    """

    def __init__(self) -> None:
        self.rolled: dict[Hashable, _Amounts] = {}
        # Each of these has a table for every sort of hit that its contents can depend on.
        self.worked: dict[Hashable, dict[Hashable, _Worked]] = defaultdict(dict)
        self.found: dict[Hashable, _Found] = defaultdict(dict)
        self.ends: dict[Hashable, _Found] = defaultdict(dict)
        self.harms: dict[Hashable, dict[Hashable, Harms]] = defaultdict(dict)
        self.landings = Landings()


@cache
def _first_alike(location: str, killing: bool) -> Location:
    """One location stands for all that multiply that sort of damage by the same amounts."""

    def multipliers(it: Location) -> tuple[int, int]:
        return it.killing_stun if killing else it.normal_stun_halves, it.body_halves

    wanted = multipliers(LOCATIONS[location])
    return next(it for it in LOCATIONS.values() if multipliers(it) == wanted)


def _oddities(swing: Swing) -> Hashable:
    """What else the damage can depend on. The maneuver seldom matters to it."""
    action, who = swing.action, swing.attacker
    studies = FIND_WEAKNESS in who.sheet.of_kind or bool(who.own_rules.depending)
    on_the_map = {} if action.measures is None else action.measures.walls
    walls = tuple((name, *met) for name, met in on_the_map.items() if met)
    return action.surprise, action.at_wall, tuple(action.away), walls, studies and swing.maneuver.id


def knocks_back(state: State, swing: Swing) -> bool:
    people = any(not state.cast[name].is_object for name in swing.action.targets)
    return (
        state.switches.knockback and people and swing.attack.knocks_back() and not swing.wrestles()
    )


class Blows:
    """Works on a scratch state, which it puts into whatever posture it is asked about."""

    def __init__(
        self, state: State, swing: Swing, tables: DamageTables, limit: WorkLimit, knockback: bool
    ) -> None:
        self._state, self.swing, self._limit = state, swing, limit
        self.knocks_back = knockback and knocks_back(state, swing)
        self._own = state.switches.own_rules
        action, others = (
            swing.action,
            [it for it in state.cast.values() if it is not swing.attacker],
        )
        made = (action.ambush, action.pull, self.knocks_back)
        damage = (swing.attacker.name, swing.attack, made, _oddities(swing))
        stances = tuple((it.standing.maneuver, it.standing.guarding) for it in others)
        met = (damage, stances)
        aimed = (met, action.aim, action.drift, action.masked)
        self._rolled, self._worked = tables.rolled, tables.worked[damage]
        self._found, self._ends = tables.found[met], tables.ends[met]
        self._located, self._harms = tables.found[aimed], tables.harms[aimed]

    def _walk(self, postures: dict[str, Posture], step: Callable[[Play], Value]) -> Chances[Value]:
        def run(dice: Dice) -> Value:
            self._limit.spend(_PATH_WORK)
            for name, posture in postures.items():
                assume(self._state.cast[name], posture)
            return step(Play(self._state, self._state.switches, dice, SILENT, Outcome("")))

        return walk(run, ways_of)

    def to_hit(
        self, name: str, postures: dict[str, Posture]
    ) -> Chances[tuple[Contact | None, tuple[Posture, ...]]]:
        """Whom it hits, if anyone, and everybody's posture afterwards."""
        swing, cast = self.swing, self._state.cast
        for each, posture in postures.items():
            assume(cast[each], posture)
        prepared = prepare(swing, cast[name], self._state.switches, SILENT)

        def step(play: Play) -> tuple[Contact | None, tuple[Posture, ...]]:
            blow, swing.natural = new_blow(prepared), 0
            roll_to_hit(play, swing, blow)
            if swing.action.measures is not None and swing.action.measures.has_landed:
                swing.natural = swing.action.measures.natural
            if swing.attack.area and blow.hit:
                blow.hit = is_caught(play, swing, blow, cast[name])
            after = tuple(posture_of(cast[each]) for each in postures)
            return self._contact(blow, prepared.pool) if blow.hit else None, after

        return self._walk(postures, step)

    def _contact(self, blow: Blow, pool: Pool) -> Contact:
        swing, standing = self.swing, self._state.cast[blow.target].standing
        hits = 1 if swing.attack.area else autofire_hits(shots_fired(swing), blow.margin)
        late_block = standing.guarding or standing.maneuver == "roll-with"
        margin = blow.margin if swing.action.drift else min(blow.margin, int(swing.action.pull))
        awake = not is_out(self._state.cast[blow.target])
        ocv, dcv_hit = (blow.ocv, blow.dcv_hit) if late_block else (0, None)
        contact = Contact(blow.target, hits, ocv, dcv_hit, margin, awake)
        if sums.DC.id in self._own.of_sum:
            pool = dice_after_the_roll(swing, blow, pool, self._state.switches, SILENT)
            contact = contact._replace(pool=pool)
        return contact._replace(natural=natural_that_matters(self._own, swing.natural))

    def harm(self, contact: Contact, posture: Posture) -> Harms:
        """What one hit takes off."""
        swing, target = self.swing, self._state.cast[contact.target]
        assume(target, posture)
        swing.target, swing.natural = None if swing.attack.area else target, contact.natural
        pool = contact.pool or damage_dice(swing, self._state.switches, SILENT)
        pool, lost = (
            after_negation(pool, target, swing.attack, SILENT),
            dice_lost(swing, target.name),
        )
        if obstacle(swing, target) or (lost and not fewer_dice(pool, lost).highest()):
            return Harms({(posture, ""): {(0, NO_KNOCKBACK): {0: 1}}}, 1, 0, 0, {})
        key = (pool, contact, posture)
        if key not in self._harms:
            self._harms[key] = self._added_up(self._branches(pool, contact, posture))
        return self._harms[key]

    def _branches(self, pool: Pool, contact: Contact, posture: Posture) -> Chances[_Branch]:
        """Follows the referee's steps one at a time. A chance is that of one way of rolling."""
        rolled = self._amounts_rolled(pool, dice_lost(self.swing, contact.target))
        first, *later = steps_for(self.swing.attack, self.swing)
        located = self._after(first, _Branch(posture, rolled), contact, pool, self._located)
        # Only the first step, which finds the location, goes by the aim and the size of the margin.
        contact = contact._replace(margin=min(contact.margin, int(self.swing.action.pull)))
        every = sum(rolled.ways.values())
        return merged(
            (end, chance * then / every)
            for branch, chance in located.items()
            for end, then in self._followed(later, branch, contact, pool).items()
        )

    def _followed(
        self, steps: list[DamageStep], start: _Branch, contact: Contact, pool: Pool
    ) -> Chances[_Branch]:
        if (start, contact) not in self._ends:
            branches = {start: _CERTAIN}
            for step in steps:
                self._limit.spend(_PATH_WORK * len(branches))
                branches = merged(
                    (after, chance if then is _CERTAIN else chance * then)
                    for branch, chance in branches.items()
                    for after, then in self._after(step, branch, contact, pool, self._found).items()
                )
            self._ends[start, contact] = branches
        return self._ends[start, contact]

    def _ending(self, branch: _Branch) -> tuple[Posture, str]:
        location = branch.findings.location
        ruled = self._own.depending.get(LOCATION, ())
        matters = sums.STUN_THRESHOLD.id in ruled or sums.KNOCKBACK.id in ruled
        return branch.posture, location.name if location and matters else ""

    def _added_up(self, branches: Chances[_Branch]) -> Harms:
        ends = merged(((self._ending(it), it.amounts), chance) for it, chance in branches.items())
        self._limit.spend(sum(len(amounts.ways) for _, amounts in ends))
        every = lcm(*(chance.denominator for chance in ends.values()))
        outcomes: dict[tuple[Posture, str], Losses] = defaultdict(
            lambda: defaultdict(lambda: defaultdict(int))
        )
        for (after, amounts), chance in ends.items():
            losses, scale = outcomes[after], int(chance * every)
            for (stun, body, _, _, rolled), ways in amounts.ways.items():
                losses[body, rolled][stun] += ways * scale
        rows = [(body, row) for it in outcomes.values() for (body, _), row in it.items()]
        stun_done = sum(stun * ways for _, row in rows for stun, ways in row.items())
        body_done = sum(body * sum(row.values()) for body, row in rows)
        return Harms(outcomes, every, stun_done, body_done, {})

    def _amounts_rolled(self, pool: Pool, lost: int) -> _Amounts:
        attack = self.swing.attack
        throw, is_split = effect_throw(attack, pool), attack.has(REDUCED_PENETRATION) and not lost
        key = (pool, throw.reading, lost, is_split, is_split and attack.killing)
        if key not in self._rolled:
            if is_split:
                readings: Mapping[tuple[int, int, int], int] = in_two_halves(pool, attack.killing)
            else:
                whole = lowest_dice(pool, lost) if lost else ways_of("dmg", throw)
                readings = {(*reading, 0): ways for reading, ways in whole.items()}
            self._limit.spend(_AMOUNT_WORK * len(readings))
            amounts = self._rolled[key] = _Amounts()
            for (total, count, gap), ways in readings.items():
                damage = damage_as_read((total, count if throw.numbers == 2 else 0))
                amounts.ways[damage.stun, damage.body, damage.count, gap, NO_KNOCKBACK] += ways
        return self._rolled[key]

    def _after(
        self, step: DamageStep, branch: _Branch, contact: Contact, pool: Pool, found: _Found
    ) -> Chances[_Branch]:
        if branch.stopped:
            return {branch: _CERTAIN}
        if step.rolls:
            return self._after_rolling(step, branch, contact, pool, found)
        # The arithmetic is the slow part, and many branches differ only in what it ignores.
        posture, exact_hit = branch.posture, self.swing.action.pull and not contact.margin
        defender = (contact.target, posture.out and not contact.found_awake, posture.effects)
        asked = (posture, contact.natural) if self._own.depending else None
        key = (step, branch.amounts, branch.findings, defender, exact_hit, asked)
        if key not in self._worked:
            self._worked[key] = self._work(step, branch, self._landing(branch, contact, pool))
        return {
            _Branch(
                posture if effects == posture.effects else posture._replace(effects=effects),
                amounts,
                branch.findings,
                branch.spot,
                stopped,
            ): _CERTAIN
            for (effects, stopped), amounts in self._worked[key].items()
        }

    def _after_rolling(
        self, step: DamageStep, branch: _Branch, contact: Contact, pool: Pool, found: _Found
    ) -> Chances[_Branch]:
        def take(play: Play) -> _Branch:
            landing = self._landing(branch, contact, pool)
            step.take(play, landing)
            hit = landing.hit
            location = hit.location
            if location and LOCATION not in self._own.depending:
                location = _first_alike(location.name, hit.attack.killing)
            findings = _Findings(
                location,
                landing.rolled.multiplier,
                hit.defence,
                hit.resistant_defence,
                hit.impenetrable,
                landing.rolled_with,
            )
            posture = posture_of(hit.target)
            sectional = any(armor.covers for armor in hit.target.sheet.armor.values())
            spot = hit.spot if sectional else CHEST
            return _Branch(posture, branch.amounts, findings, spot, landing.stopped)

        # What is rolled does not depend on the amount of damage, so all dice pools share it.
        key = (step, contact, branch.posture, branch.findings, branch.spot)
        if key not in found:
            found[key] = self._walk({contact.target: branch.posture}, take)
        return {
            _Branch(it.posture, branch.amounts, it.findings, it.spot, it.stopped): chance
            for it, chance in found[key].items()
        }

    def _work(self, step: DamageStep, branch: _Branch, landing: Landing) -> _Worked:
        """Take a step of arithmetic with each amount in turn."""
        play = Play(self._state, self._state.switches, Dice(), SILENT, Outcome(""))
        hit, standing = landing.hit, landing.hit.target.standing
        assume(hit.target, branch.posture)
        if not step.matters(landing):
            return {(branch.posture.effects, False): branch.amounts}
        if step.in_parts:
            return {(branch.posture.effects, False): self._in_parts(step, branch, play, landing)}
        self._limit.spend(_AMOUNT_WORK * len(branch.amounts.ways))
        worked: _Worked = defaultdict(_Amounts)
        for (stun, body, count, gap, rolled), ways in branch.amounts.ways.items():
            hit.damage, landing.stopped = Damage(stun, body, count, gap), False
            standing.effects, landing.body_rolled = branch.posture.effects, rolled
            step.take(play, landing)
            left, throws = hit.damage, self.knocks_back and not landing.stopped
            thrown_by = landing.body_rolled if throws else NO_KNOCKBACK
            amounts = worked[standing.effects, landing.stopped]
            amounts.ways[left.stun, left.body, left.count, left.gap, thrown_by] += ways
        return worked

    def _in_parts(
        self, step: DamageStep, branch: _Branch, play: Play, landing: Landing
    ) -> _Amounts:
        """His defences, which meet each amount of STUN and each amount of BODY only once."""

        def left_of(damage: Damage) -> Damage:
            landing.hit.damage = damage
            step.take(play, landing)
            return landing.hit.damage

        before, after = branch.amounts.ways, _Amounts()
        stuns, rests = {it[0] for it in before}, {it[1:4] for it in before}
        self._limit.spend(_AMOUNT_WORK * (len(stuns) + len(rests)) + 2 * len(before))
        of_stun = {it: left_of(Damage(it, 0)).stun for it in stuns}
        of_rest = {it: left_of(Damage(0, *it)) for it in rests}
        for (stun, body, count, gap, rolled), ways in before.items():
            left = of_rest[body, count, gap]
            # The step that settles knockback's BODY is skipped when nothing is in the way.
            thrown_by = body if self.knocks_back and rolled == NO_KNOCKBACK else rolled
            after.ways[max(of_stun[stun], left.stun), left.body, 0, 0, thrown_by] += ways
        return after

    def _landing(self, branch: _Branch, contact: Contact, pool: Pool) -> Landing:
        """The referee's record of a hit, as it stands on that branch."""
        target = self._state.cast[contact.target]
        blow = Blow("", target.name, contact.ocv, 0, 0, contact.dcv_hit, contact.margin, True)
        landing = Landing(self.swing.attack, target, EffectRoll(pool, (0, 0)), self.swing, blow)
        hit, findings = landing.hit, branch.findings
        hit.spot, hit.location = branch.spot, findings.location
        self.swing.location = findings.location.name if findings.location else ""
        hit.defence, hit.resistant_defence = findings.defence, findings.resistant_defence
        hit.impenetrable, blow.found_awake = findings.impenetrable, contact.found_awake
        landing.rolled.multiplier, landing.rolled_with = findings.multiplier, findings.rolled_with
        return landing
