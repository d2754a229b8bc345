"""Topics on the optional maneuvers, and on the ways in which an attack can be varied."""

from kayo.games.hero.rules.combat.maneuvers import OPTIONAL
from kayo.games.hero.rules.editions import FIFTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.variations.placed_shots import PLACED_SHOTS
from kayo.games.hero.rules.powers.presence import CIRCUMSTANCES
from kayo.games.hero.views.reference.maneuvers import chart
from kayo.games.hero.views.reference.wording import length, signed
from kayo.games.topics import page, table
from kayo.text.help_files import Topic


def topics(switches: Switches) -> list[Topic]:
    return [
        _maneuvers(switches),
        _spreading(),
        _together(),
        _placed_shots(),
        _presence_dice(),
        _range(switches),
    ]


def _maneuvers(switches: Switches) -> Topic:
    return page(
        ("optional maneuvers", *OPTIONAL),
        "Optional maneuvers",
        chart(OPTIONAL.values(), switches),
        "Cover rolls to hit now. `fire` then does the damage at any moment, in no time, and only "
        "then costs END or a charge. It ends if you move, do anything else, are Stunned, or are "
        "impressed by a Presence attack.",
        "Suppression Fire lasts until your next Phase, and you pay for a burst in each Segment "
        "before that one. `fire` attacks whoever enters, once for each hex. A burst can hit only "
        "as often as it has shots.",
        "Hipshot and Hurry are declared while you wait for your Phase in a Segment. You pass "
        "those whose DEX is now lower, but nobody whose Phase is half used. Their modifiers "
        "replace those of your last maneuver at once, and add to those of the next.",
        "After a Snap Shot, only an area or an Indirect attack can be aimed at you from a "
        "distance, from the next Segment until your Phase.",
        "Deflect is rolled as a Block is, at a further -2 each time. It is useless against areas, "
        "mental powers and what you cannot perceive, and does not let you act first. It stops a "
        "whole burst of autofire, of which Reflection returns one shot.",
        see=("maneuvers", "spreading", "combined attacks"),
    )


def _spreading() -> Topic:
    return page(
        ("spreading", "part strength", "spraying"),
        "Spreading, spraying and part strength",
        "A ranged attack can be spread (`spread=`). Each DC given up is +1 OCV, or fills one more "
        "hex, with a roll against each occupant. Its END is paid in full, so 10d6 spread by 2 is "
        "8d6 at +2 OCV for 5 END. An area, a mental attack and a beam cannot be spread.",
        "Autofire that is sprayed fires one shot for each hex that it crosses, and is at -1 OCV "
        "for each. Every target is rolled for, and is hit once at most.",
        "A power can be used with fewer dice (`dice=`), and then costs the END of those.",
        see=("optional maneuvers", "end and pushing"),
    )


def _together() -> Topic:
    return page(
        ("combined attacks", "coordinating"),
        "Combined and coordinated attacks",
        "Several powers can go at one target on one roll, with no penalty (`and=`). Each pays its "
        "END and meets defences alone, and only the furthest knockback applies. The OCV, the "
        "maneuver and any push are those of the first. A Linked attack joins in by itself, at "
        "the same share of its dice.",
        "Attackers who coordinate (`coordinate`) each roll Teamwork, or 8 or less without it. The "
        "STUN that the successful ones get through in one Segment is added up against CON: hits "
        "of 12 and 11 Stun CON 20. Only the worst hit of each attacker is carried forward. To "
        "act at the same moment, the quicker ones hold.",
        "If the number of attackers is given, the target is also at -1 DCV against each "
        "successful one for every attacker past the first, down to half.",
        see=("optional maneuvers", "stunning and knockout"),
    )


def _placed_shots() -> Topic:
    rows = [(name, signed(it.ocv), it.pool().label()) for name, it in PLACED_SHOTS.items()]
    return page(
        ("placed shots",),
        "Placed shots",
        "With hit locations, `aim=` can name a part of the body. The location is then rolled on "
        "other dice, and 19 is the feet.",
        table([("Aim", "OCV", "Location"), *rows], " r"),
        see=("hit locations",),
    )


def _presence_dice() -> Topic:
    rows = [
        (
            key if most == 1 else f"{key}=",
            signed(each) + (f" to +{most}" if most > 1 else ""),
            title,
        )
        for key, (title, each, most) in CIRCUMSTANCES.items()
    ]
    return page(
        ("presence dice",),
        "The dice of a Presence attack",
        "The GM says which of these apply, as in `presence Agent combat violence=2`.",
        table([("Word", "Dice", "Circumstance"), *rows], " r"),
        see=("other attacks",),
    )


def _range(switches: Switches) -> Topic:
    if switches.edition == FIFTH:
        ranged, growth = '5" for each Active Point', "Every three levels of Growth double that."
    else:
        ranged, growth = "10m for each base point", "The sizes of Growth add 1m, 3m, 7m and so on."
    return page(
        ("longest range", "reach"),
        "Longest range, and reach",
        f"A ranged power reaches {ranged}. A mental one reaches whatever its user can see, and a "
        f"thrown one {length(switches, 4)} for each 5 STR.",
        f"Hand to hand, a character reaches the next hex. {growth} Stretching adds its length.",
        see=("to hit",),
    )
