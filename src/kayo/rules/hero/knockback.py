"""How far a blow throws its target, and what the landing does."""

from kayo.rules.hero.attacks import KILLING
from kayo.rules.hero.condition import mass
from kayo.rules.hero.state import Character
from kayo.rules.hero.swing import Swing
from kayo.rules.hero.switches import Switches
from kayo.rules.trace import Trace


def can_knock_back(rolled_body: int, taken_body: int, switches: Switches) -> bool:
    if not switches.heroic_knockback:
        return True
    return (taken_body if switches.heroic_knockback_body == "taken" else rolled_body) > 0


def knockback_dice(swing: Swing, target: Character) -> int:
    more = int(swing.attack.kind == KILLING) + int(swing.maneuver.martial)
    return 2 + more + int(target.standing.underwater) - int(target.standing.flying)


def knockback_inches(
    swing: Swing, target: Character, body: int, roll: int, switches: Switches, trace: Trace
) -> int | None:
    """None is no knockback, and 0 is knocked down on the spot."""
    attacker = swing.attacker
    inches = trace.term("BODY rolled", body)
    if switches.heavy_move_through and swing.maneuver.id == "move-through" and mass(attacker):
        inches += trace.term(
            "the attacker's mass", mass(attacker), "heavy-move-through", attacker.name
        )
    inches += trace.term("roll", -roll)
    inches += trace.term("resistance", -mass(target) - target.sheet.power("kb-resistance"))
    if inches > 0 and switches.heroic_knockback:
        inches = trace.step("divided by 5", inches // 5, "heroic-knockback")
    trace.total("knockback", inches, target.name)
    return inches if inches >= 0 else None


def impact_dice(inches: int, wall: bool) -> int:
    return inches if wall else inches // 2
