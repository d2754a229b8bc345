"""Which of the powers on a sheet the tactics can weigh."""

from kayo.games.hero.data.catalogue import POWERS
from kayo.games.hero.rules.character.sheet import MOVEMENT_POWERS, Sheet
from kayo.games.hero.rules.maneuvers.variations.ranges import can_be_sent
from kayo.games.hero.rules.points.coverage import is_run
from kayo.games.hero.rules.powers.attacks import ADJUST, DAMAGE, RESTRAIN, SENSE, Attack
from kayo.games.hero.rules.powers.mental.levels import MIND_CONTROL
from kayo.games.hero.rules.powers.mental.transform import TRANSFORM
from kayo.games.hero.rules.powers.power import Power

# A trial shows what an attack with one of these does. Of the rest, the GM says what follows.
_TRIED_MECHANISMS = (DAMAGE, ADJUST, RESTRAIN, SENSE)
_TRIED_KINDS = (MIND_CONTROL, TRANSFORM)
# Each of these is used with a verb or an option that no trial covers.
_UNTRIED_KINDS = (
    "summon", "duplication", "multiform", "extra-dimensional-movement", "desolidification",
    "find-weakness", "luck", "naked-advantage", "power-pool", "clairsentience", "mind-link",
    "shape-shift", "tunneling", "swinging", "gliding",
)  # fmt: skip


def can_be_weighed(attack: Attack) -> bool:
    return attack.mechanism in _TRIED_MECHANISMS or attack.kind in _TRIED_KINDS


def _is_unused(power: Power) -> bool:
    if power.attack is not None:
        return not can_be_weighed(power.attack) or not is_run(power)
    is_left_to_the_gm = POWERS[power.kind].mechanism != "none" and not is_run(power)
    return is_left_to_the_gm or power.kind in _UNTRIED_KINDS or power.has("usable-by-other")


def unused_powers(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys(it.name for it in sheet.powers if it.section and _is_unused(it)))


def needs_ground(sheet: Sheet) -> bool:
    strikes_far = any(can_be_sent(it) or it.mental or it.area for it in sheet.attacks.values())
    return strikes_far or any(sheet.power(way) or way in sheet.of_kind for way in MOVEMENT_POWERS)
