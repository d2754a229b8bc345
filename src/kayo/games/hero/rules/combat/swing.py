"""One blow as it is declared, and the dice that it would do."""

from dataclasses import replace
from typing import Final

from kayo.core.dice import Reading
from kayo.core.effects import Effect
from kayo.core.rounding import ceil_div, round_value
from kayo.core.trace import Trace
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.combat_levels import damage_levels
from kayo.games.hero.rules.character.condition import current, maneuver_of
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, STANDARD, STRIKE, Maneuver
from kayo.games.hero.rules.combat.ruled_maneuvers import as_ruled
from kayo.games.hero.rules.dice_pools import (
    Pool,
    killing_dc,
    killing_pool,
    points_pool,
    pool_of_halves,
)
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.telekinesis import is_telekinesis
from kayo.games.hero.rules.maneuvers.variations.part_strength import at_part_strength, dice_named
from kayo.games.hero.rules.maneuvers.variations.ranges import as_thrown, classes_lost
from kayo.games.hero.rules.points.appraisal import attack_end
from kayo.games.hero.rules.positions.aiming.measures import THE_HEX, Shot
from kayo.games.hero.rules.powers.advantages import classes_bought
from kayo.games.hero.rules.powers.attacks import (
    ADJUST,
    AS_WALL,
    BARE_HANDS,
    LARGE,
    MOST_THROWN_DICE,
    NORMAL,
    RESTRAIN,
    THROWN,
    WALL,
    Attack,
)
from kayo.games.hero.rules.powers.modifiers import applied
from kayo.games.hero.rules.powers.working import attack_now
from kayo.games.hero.rules.state import Action, Character
from kayo.games.hero.rules.talents.combat_talents import (
    DC_A_LEVEL,
    EXTRA_DC,
    talents_in_use,
    with_extra_classes,
    with_rapid_attack,
)
from kayo.games.hero.rules.talents.naked_advantages import naked_among, with_advantages

INVISIBLE: Final = applied("invisible")
_MULTIPLE: Final = ("sweep", "rapid-fire")
_SHELTERING: Final = replace(STRIKE, abort=True)  # behind a wall of his own


class Swing:
    """An attack as it is declared, and which of its blows is being made."""

    def __init__(
        self, attacker: Character, action: Action, maneuver: Maneuver, attack: Attack
    ) -> None:
        self.attacker = attacker
        self.action = action
        self.maneuver = maneuver
        self.attack = attack
        self.pushed = 0
        # For an area, the walls before each target when it arrived, and those that it has hit.
        self.walls_met: dict[str, list[Effect]] = {}
        self.walls_hit: list[Effect] = []
        self.place = 1  # which blow of a Sweep this is
        # What a table's own rules can ask of that blow, as each comes to be known.
        self.target: Character | None = None  # nobody, for an area
        self.natural = 0  # the roll to hit
        self.victim: Character | None = None  # on whom its damage is landing, and where
        self.location = ""
        self.coordinated = False  # he has made his Teamwork roll
        self.failed_a_roll = False  # that its power needs
        self.has_started = False  # a hit of it has switched a Constant power on
        # For Damage Over Time: what its last roll showed, and all those before it.
        self.last_reading: Reading = (0, 0)
        self.rolled_before: Reading = (0, 0)

    def begin_blow(self, target: Character | None) -> None:
        self.target, self.natural, self.location = target, 0, ""

    def maneuver_title(self) -> str:
        if self.maneuver.id in _MULTIPLE and self.attacker.sheet.rules().multiple_attack:
            return "Multiple Attack"
        return self.maneuver.title()

    def title(self) -> str:
        weapon, maneuver = self.attack.name, self.maneuver_title()
        if self.hurls():
            return self.action.subject
        if not weapon:
            return maneuver
        return weapon if self.maneuver.id == "strike" else f"{maneuver} ({weapon})"

    def hurls(self) -> bool:
        """Whether he throws an object, by hand or with Telekinesis."""
        return MOST_THROWN_DICE in self.action.amounts

    def wrestles(self) -> bool:
        """Whether this is a squeeze or a throw, made with the grab or after it."""
        return self.action.squeeze or self.action.throw or self.maneuver.id in ("squeeze", "throw")

    def builds_a_wall(self) -> bool:
        amounts = self.action.amounts
        return self.attack.mechanism == WALL or (AS_WALL in amounts and amounts[AS_WALL] != 0)

    def strikes(self) -> bool:
        return self.maneuver.strikes or self.wrestles()

    def breaks_walls(self) -> bool:
        return self.strikes() and self.attack.does_body() and not self.maneuver.grab

    def shot_at(self, name: str) -> Shot | None:
        """What the map says of the line to that target, or to the hex that it is aimed at."""
        measures = self.action.measures
        if measures is None:
            return None
        return measures.shots.get(THE_HEX) or measures.shots.get(name)

    def is_blind_to(self, name: str) -> bool:
        shot = self.shot_at(name)
        return shot is not None and shot.is_blind

    def range_to(self, name: str) -> int:
        if self.action.measures is None:
            return self.action.distance
        shot = self.shot_at(name)
        return self.action.measures.distance if shot is None else shot.distance

    def range_of_this_blow(self) -> int:
        targets = self.action.targets
        return self.range_to(targets[self.place - 1] if self.place <= len(targets) else THE_HEX)

    def is_at_a_place(self) -> bool:
        return self.action.measures is not None and self.action.measures.is_at_a_place()

    def hexes(self) -> int:
        """How many it is sprayed across."""
        return (self.action.hexes or len(self.action.targets)) if self.maneuver.sprays else 1

    def sprays_autofire(self) -> bool:
        return self.maneuver.sprays and self.attack.autofire > 1 and not self.action.spread

    def shots_sprayed(self) -> int:
        return max(self.hexes(), len(self.action.targets))

    def classes_spread(self) -> int:
        """The DCs that he gives up, for OCV or to fill more hexes."""
        if not self.maneuver.sprays or self.sprays_autofire():
            return self.action.spread
        return self.action.spread or self.hexes() - 1

    def uses_str(self) -> bool:
        return self.attack.adds_str() or (self.maneuver.grab and not is_telekinesis(self.attack))

    def is_unseen(self) -> bool:
        """Whether its target cannot tell that it is coming."""
        return self.action.ambush or self.attack.has(INVISIBLE)

    def helps(self) -> bool:
        """Whether this is an Aid, which a friend does not resist."""
        return self.attack.mechanism == ADJUST and not self.attack.lowers


class EffectRoll:
    """The dice of one hit. An area attack shares one among its targets."""

    def __init__(self, pool: Pool, reading: Reading) -> None:
        self.pool = pool
        self.reading = reading
        self.multiplier = 0  # of killing STUN, once it has been rolled
        self.faces: list[Reading] = []  # each die's sum and BODY count, if they were given
        self.is_negated = False  # its target's Damage Negation came off before the roll

    def body_count(self) -> int:
        """As on normal dice. With only a total to go by, each die counts 1."""
        if self.faces:
            return sum([body for _, body in self.faces])
        total, count = self.reading
        return self.pool.dice if not count and total > self.pool.lowest() + 1 else count


def declared_swing(attacker: Character, action: Action) -> Swing:
    own_rules = attacker.own_rules
    standard = MANEUVERS.get(action.verb) if action.standard else None
    maneuver = as_ruled(own_rules, standard) if standard else maneuver_of(attacker, action.verb)
    weapon = attack_now(attacker, action.weapon) if action.weapon else None
    attack = weapon or maneuver.damage or BARE_HANDS
    if MOST_THROWN_DICE in action.amounts:
        attack = replace(attack if attack.name else THROWN, area=LARGE in action.amounts)
    if action.distance:
        attack = as_thrown(attacker, attack, action.distance)
    if maneuver.id in _MULTIPLE and attacker.sheet.rules().multiple_attack:
        # One maneuver, to which the house rules on Sweeps apply where it is a Sweep.
        sweeps = attack.hand_to_hand() or (attack.automatic and maneuver.id == "sweep")
        maneuver = as_ruled(own_rules, STANDARD["sweep" if sweeps else "rapid-fire"])
    if maneuver.id in _MULTIPLE:
        maneuver = with_rapid_attack(attacker, maneuver, attack)
    if EXTRA_DC in attacker.sheet.of_kind:
        maneuver = with_extra_classes(attacker, maneuver, attack)
    if action.amounts and action.amounts.get(AS_WALL) and attack.mechanism == RESTRAIN:
        attack = replace(attack, area=True)
    if attack.mechanism == WALL and maneuver.id == STRIKE.id and attacker.name in action.targets:
        maneuver = _SHELTERING
    if action.dice and attack.name:
        attack = at_part_strength(attack, dice_named(action.dice), attacker.sheet)
    if maneuver.clubs and attack.killing:
        end, pool = attack_end(attacker.sheet, attack), Pool(killing_dc(attack.pool))
        attack = replace(attack, kind=NORMAL, pool=pool, end=end)
    if action.using and (naked := naked_among(attacker.sheet, action.using)):
        attack = with_advantages(attack, naked, attacker.sheet)
    return Swing(attacker, action, maneuver, attack)


def repeats_a_target(action: Action) -> bool:
    return len(set(action.targets)) < len(action.targets)


def sweep_str_loss(swing: Swing, switches: Switches) -> int:
    if swing.maneuver.id != "sweep" or not switches.weapon_sweep:
        return 0
    if not swing.attack.ranged and not repeats_a_target(swing.action):
        return 0
    return 5 if switches.weapon_sweep_str == "flat" else 5 * swing.place


def own_strength(swing: Swing, switches: Switches) -> int:
    """The STR behind a blow, before any push."""
    strength = current(swing.attacker, "str")
    if swing.action.strength is not None:
        strength = min(strength, swing.action.strength)
    if swing.maneuver.id == "sweep":
        strength -= sweep_str_loss(swing, switches)
    return max(0, strength)


def strength_of(swing: Swing, switches: Switches) -> int:
    if is_telekinesis(swing.attack):
        return swing.attack.amount + swing.pushed
    return own_strength(swing, switches) + (swing.pushed if swing.uses_str() else 0)


def steps_under_minimum(swing: Swing, switches: Switches) -> int:
    if not swing.attack.str_min:
        return 0
    return max(0, ceil_div(swing.attack.str_min - strength_of(swing, switches), 5))


def damage_dice(swing: Swing, switches: Switches, trace: Trace) -> Pool:
    """The attack's own dice, with all that STR, the maneuver, velocity and levels add."""
    attack, name = swing.attack, swing.attacker.name
    if not swing.strikes() and not swing.maneuver.escape:
        return Pool()
    if sweep_str_loss(swing, switches):
        trace.cite("weapon-sweep", name)
    base = attack.damage_class(attack.pool)
    if base:
        trace.term(attack.pool.label(), base)
    raised = _extra_classes(swing)
    if raised:
        trace.term("Extra DCs", raised)
    for talent in talents_in_use(swing.attacker, swing.maneuver, attack, swing.action.using):
        classes = DC_A_LEVEL * talent.levels()
        if swing.attacker.sheet.rules().advantages_reduce_all:
            classes = classes_bought(classes, attack, swing.attacker.sheet)
        raised += trace.term(talent.name, classes)
    base += raised
    points = _points_added(swing, switches)
    declared, added = _classes_added(swing, points, trace)
    if added < declared:
        trace.term("the attack's advantages", added - declared)
        points = 0  # a fraction of a DC is dropped, and so gives no half die
    if attack.adds_str() and switches.str_minimum_damage:
        lost = steps_under_minimum(swing, switches)
        added += trace.term("under the STR minimum", -lost, "str-minimum-damage" if lost else "")
    capped = attack.killing or attack.str_min or swing.maneuver.clubs
    if added > base and capped and swing.attacker.sheet.rules().limits_added:
        added = trace.step("at most doubled", 2 * base) - base
    added += trace.term("boosted", swing.action.boost)
    added += trace.term("spread", -swing.classes_spread())
    far = swing.range_of_this_blow() if swing.action.distance else 0
    added += trace.term("range", -classes_lost(swing.attacker, attack, far))
    added = sums.changed(sums.DC, base + added, swing.attacker, swing, switches, trace) - base
    if swing.hurls() and base + added >= swing.action.amounts[MOST_THROWN_DICE]:
        most = trace.step("at most its DEF and BODY", swing.action.amounts[MOST_THROWN_DICE])
        return Pool(trace.total("DC", most, name))
    dc = trace.total("DC", max(0, base + added), name)

    if attack.killing:
        return killing_pool(dc) if added or raised else attack.pool
    halves = attack.pool.halves() + (added + raised) * 10 // attack.points_per_die
    # Bare STR and a pushed blast keep their half die; a weapon gains only whole classes.
    if attack.does_body() and (not attack.name or not attack.adds_str()):
        halves += int(points_pool(points).half)
    return pool_of_halves(halves, attack.pool.pips) if halves or added else attack.pool


def _points_added(swing: Swing, switches: Switches) -> int:
    if not swing.attack.adds_str():
        return swing.pushed
    strength = strength_of(swing, switches)
    if swing.maneuver.id == "move-by":
        strength = round_value(strength, 2)
    return max(0, strength - swing.attack.str_min)


def _kills_by_itself(maneuver: Maneuver) -> bool:
    return maneuver.damage is not None and maneuver.damage.killing


def _extra_classes(swing: Swing) -> int:
    """A killing maneuver's dice are its Extra DCs, which raise its base and so its limit."""
    if not _kills_by_itself(swing.maneuver):
        return 0
    extra = swing.maneuver.dice
    return extra // 2 if swing.attacker.sheet.rules().limits_added else extra


def _classes_added(swing: Swing, points: int, trace: Trace) -> tuple[int, int]:
    """The DCs that are added, and what they come to after the attack's advantages."""
    who, maneuver, attack = swing.attacker, swing.maneuver, swing.attack
    edition = who.sheet.rules()
    force = trace.term("STR" if attack.adds_str() else "pushed", points // 5)
    bonus = 0 if _kills_by_itself(maneuver) else maneuver.dice
    trained = maneuver.martial or maneuver.id == "haymaker"
    if attack.killing and trained and edition.limits_added:
        bonus = round_value(bonus, 2)
    skill = trace.term(maneuver.id, bonus, maneuver.cited("dice"))
    if maneuver.velocity:
        force += trace.term("velocity", swing.action.velocity // (maneuver.velocity * edition.hex))
    skill += trace.term("levels", damage_levels(who, maneuver, attack) // 2)
    added = force + skill
    if edition.advantages_reduce_all:
        return added, classes_bought(added, attack, who.sheet)
    if attack.killing and attack.adds_str():
        return added, classes_bought(force, attack, who.sheet) + skill
    return added, added
