"""What the odds of an attack do not count of its knockback, in the words of the reply."""

from kayo.games.hero.lab.blow import knocks_back
from kayo.games.hero.lab.flights import can_be_followed
from kayo.games.hero.lab.postures import is_asked_about
from kayo.games.hero.rules.character.automatons import loses_abilities
from kayo.games.hero.rules.combat.swing import Swing
from kayo.games.hero.rules.maneuvers.combining import partners_of
from kayo.games.hero.rules.positions.figures import is_in_the_air
from kayo.games.hero.rules.powers.adjusting.absorption import ABSORPTION
from kayo.games.hero.rules.powers.attacks import DAMAGE
from kayo.games.hero.rules.powers.working import powers_on
from kayo.games.hero.rules.protection.ablation import ABLATIVE
from kayo.games.hero.rules.state import Character, State

TOO_MANY = "Knockback is left out, since it has too many outcomes to count."
_NOT_DAMAGE = "The knockback of a power that does no damage of its own is left out."
_ON_THE_MAP = (
    "This attack's knockback is counted as if there were no map, so walls, people, drops, bracing"
    " and Breakfall are left out."
)
_ALOFT = "A flier's fall is left out, unless the hit itself both knocks him out and throws him."
_CHANGED = (
    "The landing meets his defences as they are now: what the blow does to Ablative armor,"
    " Absorption or an automaton's powers is left out."
)
_HELD = "That knockback ends a grab or a bind is left out."


def _is_changed_by_a_hit(who: Character) -> bool:
    wears = any(armor.has(ABLATIVE) for armor in who.sheet.armor.values())
    return wears or loses_abilities(who) or bool(powers_on(who, ABSORPTION))


def left_out(state: State, swing: Swing) -> list[str]:
    throwing = [
        it for it in [swing, *partners_of(swing)] if it.strikes() and knocks_back(state, it)
    ]
    if not throwing or swing.action.focus:
        return []
    notes = [_NOT_DAMAGE] if any(it.attack.mechanism != DAMAGE for it in throwing) else []
    if all(it.attack.mechanism != DAMAGE for it in throwing):
        return notes
    targets = [state.cast[name] for name in swing.action.targets]
    if can_be_followed(state, swing):
        notes += [_ALOFT] if is_in_the_air(state, targets[0]) else []
    elif any(it.name in state.places for it in targets):
        notes.append(_ON_THE_MAP)
    if any(map(_is_changed_by_a_hit, targets)):
        notes.append(_CHANGED)
    held = any(
        it.standing.grabbed_by or it.standing.grabbing or it.standing.bound_to for it in targets
    )
    is_asked = is_asked_about(state.switches.own_rules, "grabbed", "grabbing", "bound")
    if held and (len(targets) > 1 or is_asked):
        notes.append(_HELD)
    return notes
