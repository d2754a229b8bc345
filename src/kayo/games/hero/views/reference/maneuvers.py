"""Topics on maneuvers: the standard ones, the martial ones and the everyman ones."""

from collections.abc import Iterable
from dataclasses import replace

from kayo.games.hero.rules.combat.maneuvers import (
    EVERYMAN,
    MARTIAL,
    NO_TIME,
    REACTIONS,
    STANDARD,
    STRIKE,
    Maneuver,
    price,
)
from kayo.games.hero.rules.combat.ruled_maneuvers import added_maneuvers, as_ruled
from kayo.games.hero.rules.dice_pools import Pool, killing_pool
from kayo.games.hero.rules.editions import EDITIONS, SIXTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.powers.attacks import KILLING, NND, Attack
from kayo.games.hero.views.language import in_own_units
from kayo.games.hero.views.reference.wording import halves, house_rule, signed
from kayo.games.topics import page, table
from kayo.text.documents import Grid
from kayo.text.help_files import Topic

_WITH_OWN_TOPICS = ("block", "dodge", "dive", "grab")


def topics(switches: Switches) -> list[Topic]:
    return [_standard(switches), _martial(switches), _everyman(switches)]


def chart(maneuvers: Iterable[Maneuver], switches: Switches, priced: bool = False) -> Grid:
    ruled = [as_ruled(switches.own_rules, each) for each in maneuvers]
    rows = [
        (
            each.id,
            each.cost if priced else "none" if each.time == NO_TIME else halves(each.time),
            signed(each.ocv),
            "half" if each.half_dcv else signed(each.dcv),
            _effect(each, switches),
        )
        for each in ruled
        if not each.barred
    ]
    heading = ("Maneuver", "Cost" if priced else "Phase", "OCV", "DCV", "Effect")
    return table([heading, *rows], " rrr")


def _effect(maneuver: Maneuver, switches: Switches) -> str:
    parts = [in_own_units(maneuver.effect, switches)]
    if maneuver.damage is not None and maneuver.damage.stopped_by:
        parts.append(f"stopped by {' or '.join(maneuver.damage.stopped_by)}")
    if maneuver.abort:
        parts.append("abort")
    if maneuver.edition not in ("", switches.edition):
        parts.append(f"{maneuver.edition} only")
    if maneuver.ruled_by:
        parts.append(f"see {', '.join(maneuver.own_rules())}")
    return "; ".join(parts)


def _reactions(switches: Switches) -> list[Maneuver]:
    """Those that are switched on. The Interposing Block takes its OCV from an option."""
    guard = replace(REACTIONS["interposing-block"], ocv=int(switches.interposing_block_ocv))
    every = (REACTIONS | {guard.id: guard}).values()
    return [each for each in every if house_rule(switches, each.switch)]


def _standard(switches: Switches) -> Topic:
    reactions = _reactions(switches)
    multiple = ["multiple attack"] if EDITIONS[switches.edition].multiple_attack else []
    unit = "metres" if switches.edition == SIXTH else "inches"
    return page(
        (
            "maneuvers",
            *(name for name in STANDARD if name not in _WITH_OWN_TOPICS),
            "pull",
            *multiple,
        ),
        "Maneuvers",
        f"Anyone can use these. v is velocity in {unit}, and only full steps of "
        f"{in_own_units('v/5 or v/3', switches)} give a die. You may abort to those marked so.",
        chart([*STANDARD.values(), *added_maneuvers(switches.own_rules)], switches),
        "The house rules that are on add these:" if reactions else "",
        chart(reactions, switches) if reactions else "",
        "A Haymaker arrives as the next Segment ends. It is wasted if the target moves first, or "
        "if you abort or are Stunned. A Move Through hurts you by half its damage, or by all of "
        "it when there is no knockback. Roll-with can be declared after the hit.",
        "A Multiple Attack (`multiple-attack`) is called a Sweep when it is made hand to hand, and "
        "Rapid Fire when it is made at range."
        if multiple
        else "",
        f"Sweep and Rapid Fire pay END for each blow{_after_a_miss(switches)} Rapid Fire"
        + ("" if switches.stepped_sweep else " or Sweep")
        + " takes 2 OCV off all of its blows for each one beyond the first.",
        house_rule(switches, "stepped-sweep"),
        house_rule(switches, "weapon-sweep", "The same target may be hit more than once."),
        "Pulling a punch (`pull`) halves its BODY and leaves its STUN, unless it hits with "
        "nothing to spare.",
        house_rule(switches, "pulled-punch", "It costs 1 OCV for each full 3d6, and 1 at least."),
        see=(
            "block",
            "dodge",
            "grab",
            "optional maneuvers",
            "martial maneuvers",
            "everyman maneuvers",
            "to hit",
            "combat",
        ),
    )


def _after_a_miss(switches: Switches) -> str:
    if switches.stepped_sweep and switches.stepped_sweep_miss == "continues":
        return ". A miss stops Rapid Fire, but a Sweep goes on."
    return ", and stop at the first miss."


def _martial(switches: Switches) -> Topic:
    return page(
        ("martial maneuvers", "martial arts", *MARTIAL),
        "Martial maneuvers",
        "These are bought with Character Points. Each takes a half Phase, and costs no END beyond "
        "that of any STR used. Their added dice count "
        + ("half" if EDITIONS[switches.edition].limits_added else "in full")
        + " on a killing attack.",
        chart(MARTIAL.values(), switches, priced=True),
        house_rule(switches, "focused-martial-dcv"),
        "A maneuver of your own costs the sum of its elements:",
        table([("Cost", "Element"), *_elements(switches)], "r"),
        house_rule(switches, "delaying"),
        see=("maneuvers", "everyman maneuvers", "knockback"),
    )


def _elements(switches: Switches) -> list[tuple[int, str]]:
    """Each price is that of a plain Strike with the one element added."""
    third_step = price(replace(STRIKE, ocv=3)) - price(replace(STRIKE, ocv=2))
    samples = {
        "a full move": replace(STRIKE, full_move=True),
        "grab": replace(STRIKE, grab=True),
        "each DC of killing damage": replace(STRIKE, damage=Attack("", killing_pool(1), KILLING)),
        "disarm": replace(STRIKE, disarm=True),
        "each half die of NND": replace(STRIKE, damage=Attack("", Pool(half=True), NND)),
        "the target falls": replace(STRIKE, throw=True),
        in_own_units("v/5 dice", switches): replace(STRIKE, velocity=5),
        "shove": replace(STRIKE, shoves=True),
        "each +2 against range": replace(STRIKE, range_bonus=2),
        "bind": replace(STRIKE, bind=True),
        "abort": replace(STRIKE, abort=True),
        "block, with its abort": replace(STRIKE, block=True, abort=True),
        "you fall": replace(STRIKE, fall=True),
        "each -1 OCV or -1 DCV": replace(STRIKE, ocv=-1),
    }
    return [
        (price(replace(STRIKE, ocv=1)), "+1 OCV, +1 DCV, +1d6 or +5 STR, up to two of a kind"),
        (third_step, "each further one of that kind"),
        *((price(sample), name) for name, sample in samples.items()),
    ]


def _everyman(switches: Switches) -> Topic:
    return page(
        ("everyman maneuvers", "everyman-maneuvers", *EVERYMAN, "rescue"),
        "The everyman maneuver chart",
        "Every character at this table has these."
        if switches.everyman_maneuvers
        else "These are not in the base game, and this table does not use them.",
        chart(EVERYMAN.values(), switches),
        see=("maneuvers", "martial maneuvers"),
    )
