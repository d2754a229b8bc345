"""Hero's attacks: each maneuver that rolls to hit, and each attack on a sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from kayo.core.actions import IN_PASSING
from kayo.core.trace import SILENT
from kayo.errors import UnreadableError
from kayo.games.hero.rules.character.characteristics import (
    HIGHEST,
)
from kayo.games.hero.rules.character.condition import current
from kayo.games.hero.rules.character.endurance import MOST_PUSHED, can_be_pushed, charges_left
from kayo.games.hero.rules.combat import attack_refusals
from kayo.games.hero.rules.combat.attack import attack
from kayo.games.hero.rules.combat.attack_refusals import SEVERAL_BLOWS
from kayo.games.hero.rules.combat.locations import LOCATIONS
from kayo.games.hero.rules.combat.maneuvers import (
    INTERCEPTS,
    MANEUVERS,
    OPTIONAL,
    REACTIONS,
    STRIKE,
    Maneuver,
)
from kayo.games.hero.rules.combat.ruled_maneuvers import as_ruled
from kayo.games.hero.rules.combat.swing import Swing, damage_dice
from kayo.games.hero.rules.damage.effect_dice import EXPLOSION, effect_throw
from kayo.games.hero.rules.maneuvers.telekinesis import TELEKINETIC_MANEUVERS
from kayo.games.hero.rules.maneuvers.variations.placed_shots import PLACED_SHOTS
from kayo.games.hero.rules.maneuvers.variations.ranges import can_be_sent, reach
from kayo.games.hero.rules.powers.attacks import BARE_HANDS, DAMAGE_SHIELD, NORMAL, WALL, Attack
from kayo.games.hero.rules.powers.working import attack_now
from kayo.games.hero.rules.senses.perceiving import UNPERCEIVED, awareness, is_out_of_sight
from kayo.games.hero.rules.state import Action, Character, State
from kayo.games.hero.rules.talents.combat_talents import with_extra_classes
from kayo.games.hero.rules.talents.shields import SHIELD
from kayo.games.hero.rules.upkeep.gates.focus import foci
from kayo.games.hero.rules.verbs.common import (
    EFFORT,
    PUSH,
    WITH,
    friends_in_danger,
    group_of,
    location,
    location_or_placed_shot,
    note_zeroes,
    summary_of,
    threat_of,
    victims_in,
)
from kayo.games.hero.rules.verbs.declaration import Param, Situation, TypedAction, Verb
from kayo.games.hero.rules.verbs.places import ending_params
from kayo.games.hero.rules.verbs.powers.minds import complete_power, power_params
from kayo.games.hero.rules.verbs.variations import complete_variations, variations
from kayo.games.hero.rules.verbs.weapons import (
    ON_THE_HELD,
    asks_for_a_weapon,
    helps,
    is_within_means,
    usual_weapon,
    weapons_for,
)
from kayo.games.maps import a_cell
from kayo.games.params import Kind, Placement, Side, always, never
from kayo.games.verbs import Group
from kayo.text.spelling import exact, pick
from kayo.text.words import flag, unquote, whole

_MOST_BLOWS = 200
_USUAL_AIMS = ("head", "vitals")
_ALIASES = {"strike": ("punch",), "martial-strike": ("mstrike",), "offensive-strike": ("ostrike",)}


RANGE = Param(
    "range", "Range", Kind.NUMBER, whole(0, 100_000), "distance",
    placement=Placement.FIRST, measured=True,
)  # fmt: skip
_VELOCITY = replace(RANGE, key="v", title="Velocity", read=whole(0, HIGHEST), field="velocity")


def _no_other_weapon(value: object) -> str:
    raise UnreadableError("That attack is its own weapon; `with=` goes after a maneuver.")


def _cells(value: object) -> list[str]:
    return [a_cell(it) for it in unquote(str(value)).split(",")]


def _targets(maneuver: Maneuver, weapon: Attack | None) -> Param:
    if maneuver.id in ON_THE_HELD:
        return Param("TARGET", "Target", Kind.CHARACTERS)
    if maneuver.suppresses:
        return Param("TARGET,TARGET", "Those already there", Kind.CHARACTERS)
    if weapon is not None and weapon.is_for_its_user():
        return Param("TARGET,TARGET", "Those with him", Kind.CHARACTERS)
    several = (
        maneuver.id in SEVERAL_BLOWS
        or maneuver.rolls_for_each()
        or (weapon is not None and weapon.area)
    )
    friendly = maneuver.id == "rescue" or (weapon is not None and helps(weapon))
    side = Side.FOES if several else Side.FRIEND if friendly else Side.FOE
    if weapon is not None and weapon.mechanism == WALL:
        return Param("WHO,WHO", "Behind it", Kind.CHARACTERS, needs="a target", side=Side.FRIENDS)
    key = "TARGET,TARGET" if several else "TARGET"
    return Param(key, "Target", Kind.CHARACTERS, needs="a target", side=side)


def _params(maneuver: Maneuver, weapon: Attack | None = None) -> tuple[Param, ...]:
    """Every attack takes every option, and its form shows only those that can matter."""
    harmful = maneuver.strikes if weapon is None else weapon.does_body()
    shots = always if weapon is not None and weapon.autofire else never
    shoots = maneuver.ranged or maneuver.covers or (weapon is not None and can_be_sent(weapon))
    moving = always if maneuver.velocity or maneuver.strafes else never
    charges = bool(maneuver.velocity) and maneuver.full_move and maneuver.id not in REACTIONS
    wrestling = always if maneuver.grab and not maneuver.strikes else never

    pullable = always if harmful and not maneuver.waits() else never
    knocks_back = always if weapon is None or weapon.knocks_back() else never

    def aimed(state: State, who: Character) -> bool:
        return harmful and state.switches.hit_locations and not maneuver.suppresses

    def has_range(state: State, who: Character) -> bool:
        telekinetic = maneuver.id in TELEKINETIC_MANEUVERS and bool(weapons_for(who, maneuver))
        return shoots or telekinetic or reach(who) > who.sheet.rules().hex

    def on_a_hex(state: State, who: Character) -> bool:
        return who.name in state.places and weapon is not None and weapon.area

    def drifting(state: State, who: Character) -> bool:
        return aimed(state, who) and state.switches.drifting_aim and not maneuver.waits()

    def pushable(state: State, who: Character) -> bool:
        attack = weapon or maneuver.damage or BARE_HANDS
        return not maneuver.waits() and can_be_pushed(
            Swing(who, Action(maneuver.id), maneuver, attack)
        )

    chosen_weapon = replace(
        WITH,
        choices=lambda who: weapons_for(who, maneuver),
        usual=partial(usual_weapon, maneuver),
        placement=Placement.FIRST,
        shown=lambda state, who: asks_for_a_weapon(maneuver, who),
    )
    place = partial(Param, kind=Kind.CHOICE, read=location, choices=lambda who: LOCATIONS)
    return (
        replace(_targets(maneuver, weapon), unless=("at",)),
        chosen_weapon
        if weapon is None
        else Param("with", "With", Kind.TEXT, _no_other_weapon, "weapon", shown=never),
        replace(_VELOCITY, shown=moving, asked=charges),
        replace(RANGE, shown=has_range),
        Param("at", "Aimed at the hex", Kind.TEXT, a_cell, shown=on_a_hex),
        Param("over", "And over the hexes", Kind.TEXT, _cells, shown=never),
        Param("shots", "Shots", Kind.NUMBER, whole(1, 100), shown=shots, placement=Placement.FIRST),
        Param("squeeze", "Then squeeze", Kind.FLAG, flag, shown=wrestling),
        Param("throw", "Then throw", Kind.FLAG, flag, shown=wrestling),
        replace(PUSH, shown=pushable),
        *EFFORT,
        Param("ocv", "OCV modifier", Kind.NUMBER, whole(-100, 100), "modifier", gm_only=True),
        place("aim", "Aim at", read=location_or_placed_shot, choices=_aims, shown=aimed),
        place("drift", "Drifting aim at", shown=drifting),
        Param("pull", "Pull the punch", Kind.FLAG, flag, shown=pullable),
        Param("surprise", "By surprise", Kind.FLAG, flag, gm_only=True),
        Param("ambush", "An ambush", Kind.FLAG, flag, gm_only=True),
        Param("wall", "Into a wall", Kind.FLAG, flag, gm_only=True, shown=knocks_back),
        Param("masked", "The aim is hidden", Kind.FLAG, flag, shown=never),
        Param("weapon", "The weapon to go for", Kind.TEXT, field="subject", shown=never),
        *ending_params(maneuver.full_move or maneuver.id == "throw"),
        *power_params(weapon),
        *variations(maneuver, weapon),
    )


def _aims(who: Character) -> list[str]:
    return [*LOCATIONS, *PLACED_SHOTS]


def _complete(typed: TypedAction) -> None:
    who, action = typed.who, typed.action
    optional = OPTIONAL.get(action.verb)
    if (
        optional
        and not action.weapon
        and (action.standard or action.verb not in who.sheet.maneuvers)
    ):
        action.weapon = usual_weapon(optional, who)
    note_zeroes(typed)
    complete_variations(typed)
    complete_power(typed)
    is_unaimed = not action.targets and not action.at
    if is_unaimed and who.sheet.attacks.get(action.weapon, BARE_HANDS).is_for_its_user():
        action.targets = [who.name]
    elif is_unaimed and who.standing.grabbing:
        action.targets = [who.standing.grabbing]
    if len(action.targets) > _MOST_BLOWS and (optional or action.verb in ("sweep", "rapid-fire")):
        raise UnreadableError(f"That is over the limit of {_MOST_BLOWS} blows.")
    if action.verb == "prepared-arrows" and not action.weapon:
        action.weapon = next((name for name, it in who.sheet.attacks.items() if it.bow), "")
    if action.subject:
        victim = typed.state.cast[action.targets[0]] if action.targets else who
        shields = [it.name for it in victim.sheet.of_kind.get(SHIELD, [])]
        weapons = list(dict.fromkeys([*victim.sheet.attacks, *foci(victim.sheet), *shields]))
        if victim.pc or not typed.by_player:
            action.subject = pick(action.subject, weapons, "weapon")
        else:
            # A player's guess at an NPC's weapon must not tell him what is on the sheet.
            action.subject = exact(action.subject, weapons) or ""


def _target_lists(maneuver: Maneuver, situation: Situation) -> list[list[str]]:
    if maneuver.id in ON_THE_HELD:
        held = situation.who.standing.grabbing
        return [[held] if held else []]
    names = situation.friends if maneuver.id == "rescue" else situation.foes
    if maneuver.suppresses:
        return [[]]
    if maneuver.sprays:
        return [names[:2]]
    if maneuver.id not in SEVERAL_BLOWS:
        return [[name] for name in names]
    spread = [names[:2]] if len(names) > 1 else []
    return spread + [[name] * blows for name in names for blows in (2, 3)]


def _pushed_and_aimed(action: Action) -> Iterator[Action]:
    yield replace(action, push=MOST_PUSHED)
    for place in _USUAL_AIMS:
        yield replace(action, aim=place)
        yield replace(action, drift=place)


def _maneuver_candidates(maneuver: Maneuver, situation: Situation) -> Iterator[Action]:
    """With each weapon, and at a run if it moves. A Strike or a martial blow is also varied."""
    who = situation.who
    speed = current(who, "running") if maneuver.velocity and maneuver.full_move else 0
    placed = situation.state.places if who.name in situation.state.places else {}
    optional = [usual_weapon(maneuver, who)] if maneuver.optional else []
    for weapon in optional or ["", *weapons_for(who, maneuver)]:
        for targets in _target_lists(maneuver, situation):
            action = Action(maneuver.id, who.name, targets, weapon=weapon, velocity=speed)
            if targets and targets[0] in placed:
                action.velocity = 0  # the map measures it
            yield action
            if (maneuver.martial and maneuver.strikes) or (maneuver.id == STRIKE.id and not weapon):
                yield from _pushed_and_aimed(action)


def _weapon_candidates(weapon: Attack, situation: Situation) -> Iterator[Action]:
    if weapon.is_for_its_user():
        yield Action("strike", situation.name, [situation.name], weapon=weapon.name)
        return
    for name in situation.friends if helps(weapon) else situation.foes:
        action = Action("strike", situation.name, [name], weapon=weapon.name)
        yield action
        yield from _pushed_and_aimed(action)


def _reactions(maneuver: Maneuver, situation: Situation) -> list[Action]:
    who, trigger = situation.who, situation.trigger
    assert trigger is not None
    if maneuver.id == "rescue":
        return [Action("rescue", who.name, [name]) for name in friends_in_danger(situation)]
    mover = situation.state.cast[trigger.cause.actor]
    if maneuver.id in INTERCEPTS and mover.side != who.side and _is_passed(situation):
        return [Action(maneuver.id, who.name, [mover.name])] if _notices(who, mover) else []
    return []


def _notices(who: Character, mover: Character) -> bool:
    return not is_out_of_sight(who, mover) or awareness(who, mover, True) != UNPERCEIVED


def _is_passed(situation: Situation) -> bool:
    """Whether someone is going by him, on a plain move or to hit him on the way."""
    trigger = situation.trigger
    assert trigger is not None
    if trigger.moment == IN_PASSING:
        return situation.name in trigger.subjects
    return situation.who in victims_in(situation) and threat_of(situation).maneuver.passes


def _dice_label(maneuver: Maneuver, weapon: Attack, state: State, who: Character) -> str:
    swing = Swing(who, Action(maneuver.id), with_extra_classes(who, maneuver, weapon), weapon)
    return damage_dice(swing, state.switches, SILENT).label()


def _describe_maneuver(maneuver: Maneuver, state: State, who: Character) -> str:
    summary = summary_of(maneuver)
    if not maneuver.strikes or maneuver.velocity or maneuver.optional:
        return summary
    dice = _dice_label(maneuver, maneuver.damage or BARE_HANDS, state, who)
    if maneuver.id == STRIKE.id:
        summary = f"OCV {maneuver.ocv:+}, DCV {maneuver.dcv:+}"
    return f"{dice}; {summary}"


def _describe_weapon(weapon: Attack, state: State, who: Character) -> str:
    if weapon.mechanism == WALL:
        body = f", {weapon.number('body')} BODY" if weapon.has("body") else ""
        return f"a wall of {weapon.number('pd')} PD, {weapon.number('ed')} ED{body}"
    weapon = attack_now(who, weapon.name) or weapon
    traits = {
        f"{weapon.kind} {weapon.characteristic}".strip(): weapon.kind != NORMAL,
        "energy": weapon.energy,
        "ranged": weapon.ranged,
        "explosion" if weapon.has(EXPLOSION) else "area": weapon.area,
        "continuous": weapon.has("continuous"),
        "grabs under More maneuvers": weapon.kind == "telekinesis",
        "armor piercing": weapon.armor_piercing,
        "penetrating": weapon.penetrating,
        f"autofire {weapon.autofire}": weapon.autofire,
        f"{charges_left(who, weapon)}/{weapon.charges} charges": weapon.charges,
    }
    dice = (
        ""
        if weapon.has_no_dice()
        else _dice_label(as_ruled(who.own_rules, STRIKE), weapon, state, who)
    )
    return f"{dice} {', '.join(trait for trait, has in traits.items() if has)}".strip()


def _form_dice(
    maneuver: Maneuver, weapon: Attack | None, state: State, who: Character
) -> Mapping[str, str]:
    if not maneuver.strikes or (weapon is not None and weapon.has_no_dice()):
        return {"hit": "total"}
    if weapon is None and not asks_for_a_weapon(maneuver, who):
        weapon = maneuver.damage or BARE_HANDS
    effect = "STUN/BODY, or BODY" if weapon is None else effect_throw(weapon, weapon.pool).reading
    if weapon is not None and weapon.has(EXPLOSION):
        return {"hit": "total", "faces": "each die: 6,5,4", "dmg": f"or {effect}"}
    if state.switches.hit_locations:
        return {"hit": "total", "dmg": effect, "loc": "total"}
    if weapon is not None and weapon.killing:
        return {"hit": "total", "dmg": effect, "mult": "total"}
    return {"hit": "total", "dmg": effect}


def maneuver_verb(maneuver: Maneuver) -> Verb:
    return Verb(
        maneuver.id,
        summary_of(maneuver),
        Action(maneuver.id),
        attack_refusals.refusal,
        attack,
        _params(maneuver),
        candidates=partial(_maneuver_candidates, maneuver),
        reactions=partial(_reactions, maneuver) if maneuver.id in REACTIONS else None,
        aliases=_ALIASES.get(maneuver.id, ()),
        complete=_complete,
        group=group_of(maneuver, Group.ATTACK),
        describe=partial(_describe_maneuver, maneuver),
        dice=partial(_form_dice, maneuver, None),
        has_odds=True,
        situational=maneuver.id in ON_THE_HELD,
        known=partial(is_within_means, maneuver),
        gives_way=maneuver.optional,
    )


def weapon_verb(weapon: Attack) -> Verb:
    return Verb(
        weapon.name,
        "A Strike with that attack." if weapon.is_blow else weapon.row().about,
        Action("strike", weapon=weapon.name),
        attack_refusals.refusal,
        attack,
        _params(STRIKE, weapon),
        candidates=partial(_weapon_candidates, weapon),
        complete=_complete,
        group=Group.ATTACK,
        describe=partial(_describe_weapon, weapon),
        dice=partial(_form_dice, STRIKE, weapon),
        has_odds=True,
        area=weapon.area,
        known=lambda who: not weapon.has(DAMAGE_SHIELD),  # it has a switch instead
    )


def _not_in_fifth_edition(who: Character) -> str:
    if who.sheet.rules().multiple_attack:
        return ""
    return "Multiple Attack is 6th edition; here it is `sweep` or `rapid-fire`."


VERBS = [
    replace(
        maneuver_verb(MANEUVERS["rapid-fire"]),
        id="multiple-attack",
        summary="6th edition's Sweep and Rapid Fire.",
        barred=_not_in_fifth_edition,
        known=lambda who: False,  # Sweep and Rapid Fire have its buttons
    )
]
