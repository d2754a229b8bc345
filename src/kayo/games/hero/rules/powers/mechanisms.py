"""What a hit does, for each mechanism in the catalogue of powers."""

from collections.abc import Callable
from typing import Final

from kayo.games.hero.rules.character.condition import is_down, is_out
from kayo.games.hero.rules.combat.swing import EffectRoll, Swing
from kayo.games.hero.rules.complications.triggers import trigger_complications
from kayo.games.hero.rules.damage.effect_dice import as_it_reaches, dice_lost
from kayo.games.hero.rules.damage.wounding import deal_damage, throw_back
from kayo.games.hero.rules.powers.adjusting.dispel import DISPEL, dispel
from kayo.games.hero.rules.powers.adjusting.drains import aid, drain
from kayo.games.hero.rules.powers.adjusting.healing import HEALING, heal
from kayo.games.hero.rules.powers.attacks import (
    ADJUST,
    DAMAGE,
    RESTRAIN,
    SENSE,
    THRESHOLD,
    ZONE,
)
from kayo.games.hero.rules.powers.mental.holds import seize_mind
from kayo.games.hero.rules.powers.mental.transform import TRANSFORM, transform
from kayo.games.hero.rules.powers.modifiers import applied_kind, is_kind_applied
from kayo.games.hero.rules.powers.restraints import restrain
from kayo.games.hero.rules.protection.immunities import obstacle
from kayo.games.hero.rules.protection.wall_building import build_wall, remember_walls
from kayo.games.hero.rules.senses.flash import flash
from kayo.games.hero.rules.senses.zones import put_in_zone
from kayo.games.hero.rules.state import Blow, Character, Play


def _adjust(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    attack = swing.attack
    rule = {DISPEL: dispel, HEALING: heal}.get(attack.kind, drain if attack.lowers else aid)
    rule(play, swing, blow, rolled)


def _meet_threshold(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    rule = transform if swing.attack.kind == TRANSFORM else seize_mind
    rule(play, swing, blow, rolled)


ON_HIT: Final[dict[str, Callable[[Play, Swing, Blow, EffectRoll], None]]] = {
    DAMAGE: deal_damage,
    ADJUST: _adjust,
    THRESHOLD: _meet_threshold,
    SENSE: flash,
    ZONE: put_in_zone,
    RESTRAIN: restrain,
}
for _kind in ("drain", "aid", "succor", "suppress", "flash", "entangle"):
    applied_kind(_kind)


def reaches(play: Play, swing: Swing, target: Character) -> bool:
    """Whether a hit can do anything to him. If it cannot, this tells why."""
    event = obstacle(swing, target)
    if event:
        play.trace.tell(event, target.name)
    return not event


def take_effect(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    was_down = is_down(play.state.cast[blow.target])
    _use_its_mechanism(play, swing, blow, rolled)
    trigger_complications(play, swing, blow, was_down)


def _use_its_mechanism(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    """Apply a roll to one target. It may be an area's, of which he meets only a share."""
    attack, target = swing.attack, play.state.cast[blow.target]
    if not reaches(play, swing, target):
        return
    if attack.area and not swing.walls_met:
        remember_walls(play, swing)
    own = as_it_reaches(swing, target, rolled, play.trace)
    if swing.action.away and dice_lost(swing, target.name) and not own.pool.highest():
        play.trace.tell("out-of-reach", target.name)
        return
    was_out = is_out(target)
    own.multiplier = rolled.multiplier
    _apply(play, swing, blow, own)
    rolled.multiplier = own.multiplier
    if attack.mechanism != DAMAGE and attack.knocks_back():
        counted = own.reading[0] if attack.mechanism in (SENSE, RESTRAIN) else own.body_count()
        throw_back(play, swing, blow, counted, was_out)


def _apply(play: Play, swing: Swing, blow: Blow, rolled: EffectRoll) -> None:
    attack = swing.attack
    if swing.builds_a_wall():
        build_wall(play, swing, blow, rolled)
    elif attack.mechanism == DAMAGE or is_kind_applied(attack.row()):
        ON_HIT[attack.mechanism](play, swing, blow, rolled)
    else:
        play.trace.tell("left-to-the-gm", swing.attacker.name, attack.name)
