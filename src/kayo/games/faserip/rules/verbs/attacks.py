"""FASERIP's attacks: each column of the table, and each weapon, power or spell that has one."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from kayo.core.state import are_placed
from kayo.games.faserip.rules.character.sheet import GUN, SPELL, Power
from kayo.games.faserip.rules.combat import attack, guns, legality
from kayo.games.faserip.rules.combat.columns import (
    ATTACKS,
    BLUNT,
    CHARGING,
    MELEE,
    RANGED,
    WRESTLING,
    Column,
)
from kayo.games.faserip.rules.combat.swing import column_of, declared_swing
from kayo.games.faserip.rules.rank_names import rank_number
from kayo.games.faserip.rules.ranks import BEYOND, COLORS, GREEN, RED
from kayo.games.faserip.rules.state import Action, Character, State
from kayo.games.faserip.rules.verbs.common import (
    AREAS,
    OVERCAST,
    ROLL,
    color,
    colors,
    other_roll,
    percentile,
    summary_of,
    summary_of_power,
)
from kayo.games.faserip.rules.verbs.declaration import Param, Situation, TypedAction, Verb
from kayo.games.faserip.rules.verbs.places import AT, SLAM_TO, UP, is_placed, note_what_was_typed
from kayo.games.params import Kind, Placement, Side, always, never
from kayo.games.verbs import Group
from kayo.text.spelling import exact, pick
from kayo.text.words import also_a_flag, flag, whole

_ROLLS_THAT_FOLLOW = (
    "stun", "slam", "kill", "save", "judo", "attacks", "recoil", "recoil-stun", "recoil-slam",
)  # fmt: skip
FOLLOWING_ROLLS = tuple(param for purpose in _ROLLS_THAT_FOLLOW for param in other_roll(purpose))
_ALWAYS_AT_HAND = ("blunt", "grapple", "charge")
_PLAIN_ROWS = ("", "energy-blast", "force-blast")
_LONGEST_RUN_UP = 3  # areas; a longer one gives no greater shift


@also_a_flag
def wall_rank(value: object) -> int:
    return BEYOND if value is True else rank_number(value)


def _own_power(who: Character, typed: str) -> str:
    return pick(typed, who.sheet.powers, f"weapon or power of {who.name}'s called")


_WITH = Param(
    "with",
    "With",
    Kind.CHOICE,
    field="power",
    choices=lambda who: who.sheet.powers,
    match=_own_power,
    shown=lambda state, who: bool(who.sheet.powers),
)


def target_param(power: Power | None, side: Side) -> Param:
    """A spell can be cast at nobody, unless `column=` has made it an attack and nothing else."""
    is_optional = power is not None and power.kind == SPELL and power.typed_column is None
    needs = "" if is_optional else "a target"
    return Param("TARGET", "Target", Kind.CHARACTERS, needs=needs, unless=("at",), side=side)


def _rare_flag(key: str, title: str, shown: Callable[[State, Character], bool]) -> Param:
    return Param(key, title, Kind.FLAG, flag, shown=shown, placement=Placement.FOLDED)


def _map_params(column: Column, covers_an_area: bool) -> list[Param]:
    shoots = is_placed if column.reach == RANGED else never
    flags = [
        _rare_flag("aimed", "After a round of aiming", shoots),
        replace(_rare_flag("point-blank", "Point blank, unopposed", shoots), field="point_blank"),
        _rare_flag("ambush", "From ambush", is_placed),
    ]
    return [
        *([AT, UP] if covers_an_area else []),
        *([SLAM_TO] if "slam" in column.effects else []),
        *(replace(it, gm_only=True) for it in flags),
    ]


def attack_params(column: Column, power: Power | None = None) -> tuple[Param, ...]:
    """Every attack takes every option, and its form shows only those that can matter."""
    areas = "Areas crossed" if column.reach == CHARGING else "Range, in areas"
    distant = always if column.reach in (RANGED, CHARGING) else never
    stated = column.holds_back or (power is None and column.reach in (MELEE, RANGED))
    damage = "Less damage" if column is BLUNT or power is not None else "Damage"
    is_area = power is not None and power.is_area
    strikes_all = always if column.id in legality.CAN_STRIKE_ALL and not is_area else never
    return (
        target_param(power, Side.FOES if is_area else Side.FOE),
        *([_WITH] if power is None else []),
        OVERCAST if power is not None and power.kind == SPELL else replace(OVERCAST, shown=never),
        Param(
            "areas",
            areas,
            Kind.NUMBER,
            AREAS,
            shown=distant,
            placement=Placement.FIRST,
            measured=True,
        ),
        Param(
            "item",
            "Item",
            Kind.TEXT,
            field="subject",
            shown=always if column.id == "grab" else never,
        ),
        Param(
            "damage",
            damage,
            Kind.TEXT,
            rank_number,
            gm_only=not column.holds_back,
            shown=always if stated else never,
        ),
        *ROLL,
        Param("attacks", "Attacks", Kind.NUMBER, whole(1, 3)),
        Param("color", "Pull it to", Kind.CHOICE, color, choices=colors),
        Param(
            "lower",
            "Pay Karma to lower a Kill to",
            Kind.CHOICE,
            color,
            choices=lambda who: COLORS[GREEN:RED],
            shown=always if "kill" in column.effects else never,
            placement=Placement.FOLDED,
        ),
        _rare_flag("area", "All adjacent foes, at -4CS", strikes_all),
        _rare_flag(
            "widen", "Widen the beam, at -1CS", strikes_all if column.reach == RANGED else never
        ),
        replace(_rare_flag("blindside", "Blindsiding", always), gm_only=True),
        replace(_rare_flag("limb", "At a stretched limb", never), gm_only=True),
        Param("wall", "Into a wall", Kind.FLAG, wall_rank, gm_only=True),
        Param("squeeze", "Then squeeze", Kind.FLAG, flag, shown=never),
        Param("studied", "The foe has been studied", Kind.FLAG, flag, gm_only=True, shown=never),
        *_map_params(column, is_area),
        *map(_shown_for_several_attacks, FOLLOWING_ROLLS),
    )


def _shown_for_several_attacks(param: Param) -> Param:
    """That FEAT is the attacker's own, so no prompt asks him about Karma on it."""
    if param.key != "attacks-karma":
        return param
    title = "Karma on the FEAT for several attacks"
    return replace(param, title=title, shown=always, placement=Placement.FOLDED)


def _usual_power(who: Character, column: Column) -> str:
    """What a column means with no `with=`: his first weapon or power for it, if it needs one."""
    if column is BLUNT or column.reach == WRESTLING:
        return ""
    fitting = [
        it for it in who.sheet.powers.values() if it.column == column.id and it.kind != SPELL
    ]
    # What the GM has typed in a power's place comes before the power that it stands for.
    fitting.sort(key=lambda it: it.row.id not in _PLAIN_ROWS and it.typed_column is None)
    return fitting[0].name if fitting else ""


def _complete(typed: TypedAction) -> None:
    who, action = typed.who, typed.action
    if "with" in typed.keys and not who.sheet.powers[action.power].column:
        typed.only_the_gm(f"make an attack of {action.power}")
    column = ATTACKS[action.verb]
    note_what_was_typed(typed)
    if not action.targets and not action.at:
        action.verb = "cast"
        return
    # The GM's `damage=` may be of something that is not on the sheet. A player's only holds back.
    if not action.power and (action.damage is None or typed.by_player):
        action.power = _usual_power(who, column)
    if not action.power and action.damage is not None and column is not BLUNT:
        typed.only_the_gm("add `damage`")
    if action.subject and action.targets:
        items = typed.state.cast[action.targets[0]].sheet.powers
        action.subject = exact(action.subject, items) or action.subject
    count_attacks(typed)


def count_attacks(typed: TypedAction) -> None:
    """Naming several targets makes several attacks, unless it is one attack on an area."""
    action = typed.action
    if "attacks" not in typed.keys and not declared_swing(typed.who, action).is_area():
        action.attacks = len(action.targets)


def _candidates(column: Column, power: Power | None, situation: Situation) -> Iterator[Action]:
    """A charge is also tried with a run-up, and a blow as two or three attacks."""
    means = _usual_power(situation.who, column) if power is None else power.name
    for foe in situation.foes:
        action = Action(column.id, situation.name, [foe], power=means)
        yield action
        if column.reach == CHARGING:
            if not are_placed(situation.state, situation.name, foe):
                yield replace(action, areas=_LONGEST_RUN_UP)
        elif column.reach != WRESTLING and not (power is not None and power.is_area):
            yield from (replace(action, attacks=count) for count in legality.SEVERAL_ATTACKS)


def _form_dice(
    column: Column, power: Power | None, state: State, who: Character
) -> Mapping[str, str]:
    weapon = power or who.sheet.powers.get(_usual_power(who, column))
    dice = percentile(state, who)
    if weapon is not None and weapon.kind == GUN and guns.has_recoil(weapon, state.switches):
        return {**dice, "recoil": dice["roll"]}
    return dice


def _column_verb(column: Column) -> Verb:
    return Verb(
        column.id,
        summary_of(column),
        Action(column.id),
        legality.refusal,
        attack.attack,
        attack_params(column),
        candidates=partial(_candidates, column, None),
        aliases=("punch",) if column is BLUNT else (),
        complete=_complete,
        group=Group.ATTACK if column.id in _ALWAYS_AT_HAND else Group.MORE,
        dice=partial(_form_dice, column, None),
        has_odds=True,
    )


def power_verb(power: Power) -> Verb:
    column = ATTACKS[power.column]
    return replace(
        _column_verb(column),
        id=power.name,
        summary=summary_of_power(power),
        blank=Action(column.id, power=power.name),
        params=attack_params(column_of(power), power),
        area=power.is_area,
        dice=partial(_form_dice, column, power),
        candidates=partial(_candidates, column, power),
        aliases=(),
        group=Group.ATTACK,
    )


VERBS = [_column_verb(column) for column in ATTACKS.values()]
