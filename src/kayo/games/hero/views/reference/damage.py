"""Topics on what a hit does: damage, its location, knockback, and the other kinds of attack."""

from kayo.games.hero.rules.combat.locations import LOCATIONS
from kayo.games.hero.rules.combat.to_hit import HEX_DCV, autofire_hits
from kayo.games.hero.rules.damage.arithmetic import stun_multiplier
from kayo.games.hero.rules.damage.knockback import impact_dice
from kayo.games.hero.rules.dice_pools import Pool, body_of, killing_pool
from kayo.games.hero.rules.editions import EDITIONS, FIFTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.powers.adjusting.fading import FADE
from kayo.games.hero.rules.powers.attacks import EGO, NORMAL, points_per_die
from kayo.games.hero.views.reference.wording import halves, house_rule, length
from kayo.games.topics import page, table
from kayo.text.help_files import Topic

_FACES = range(1, 7)
_CLASSES = range(1, 13)


def topics(switches: Switches) -> list[Topic]:
    return [_damage(switches), _locations(switches), _knockback(switches), _presence(switches)]


def _damage(switches: Switches) -> Topic:
    edition = EDITIONS[switches.edition]
    faces: list[tuple[object, ...]] = [("Face", *_FACES), ("Normal BODY", *map(body_of, _FACES))]
    if not switches.hit_locations:
        faces.append(("Killing STUN x", *(stun_multiplier(it, switches) for it in _FACES)))
    ladder = [
        (dc, dc * points_per_die(NORMAL), Pool(dc).label(), killing_pool(dc).label())
        for dc in _CLASSES
    ]
    return page(
        ("damage", "killing damage", "damage classes", "armor", "nnd"),
        "Damage",
        "Normal dice are added up for STUN, and each gives BODY by its face. A half die gives "
        "half its face as STUN, rounded up, and 1 BODY on a 4 or more. PD or ED reduces both.",
        _killing_dice(switches),
        table(faces),
        "Attacks are measured in damage classes (DC):",
        table([("DC", "Active Points", "Normal", "Killing"), *ladder], "rrr"),
        "Hand to hand, every full 5 STR over the weapon's STR minimum adds a DC. "
        + _limit_on_additions(switches)
        + " Being under the minimum costs 1 OCV for each 5 STR or part.",
        house_rule(switches, "str-minimum-damage"),
        "Advantages such as armor piercing, penetrating, area and autofire make an added DC buy "
        "less: 6 DC come to 4 at +1/2, and to 3 at +1."
        + (
            ""
            if edition.advantages_reduce_all
            else " That is only so for STR and velocity on a killing attack."
        )
        + " Extra DCs for martial arts are part of a maneuver's base"
        + (", and count half on a killing one." if edition.limits_added else "."),
        table(
            [
                ("Armor piercing", "meets half of any defence that is not hardened"),
                (
                    "Penetrating",
                    "gets at least the dice's normal BODY count through: STUN for a normal "
                    "attack, BODY for a killing one. "
                    + ("Hardened" if edition.hardened_stops_penetrating else "Impenetrable")
                    + " armor cancels it",
                ),
                (
                    "NND",
                    "STUN that passes PD and ED, but does nothing against its named defence; no "
                    "location and no knockback",
                ),
                ("Activation roll", "armor that fails it on 3d6 is no help against that hit"),
                ("Sectional armor", "protects only the locations that it covers"),
            ],
            headed=False,
        ),
        house_rule(switches, "armor-activation"),
        "The steps, in order: roll; multiply killing STUN; double the STUN if the target is "
        + ("knocked out" if switches.surprise_con else "knocked out or ambushed")
        + "; take off defences; "
        + ("multiply for the location; " if switches.hit_locations else "")
        + "apply damage reduction; apply penetrating. STUN taken is never less than BODY taken.",
        see=("hit locations", "knockback", "stunning and knockout", "other attacks"),
    )


def killing(switches: Switches) -> Topic:
    """It heads the page of the power that has this name."""
    multipliers = [stun_multiplier(face, switches) for face in _FACES]
    return page(
        ("killing attack",),
        "How a killing attack does damage",
        _killing_dice(switches),
        "" if switches.hit_locations else table([("Face", *_FACES), ("STUN x", *multipliers)]),
        f"Three damage classes make {killing_pool(3).label()}. Hand to hand, every full 5 STR over "
        f"the weapon's STR minimum adds a class. {_limit_on_additions(switches)}",
        see=("damage", "hit locations", "dying"),
    )


def _killing_dice(switches: Switches) -> str:
    multiplier = (
        "the location's multiplier" if switches.hit_locations else "one more die's number below"
    )
    against_stun = (
        "A target who has some takes his whole defence off the STUN, and one who has none takes "
        "all of the STUN."
        if EDITIONS[switches.edition].needs_resistant
        else "The whole defence, resistant or not, comes off the STUN."
    )
    return (
        f"Killing dice are added up for BODY, and STUN is that times {multiplier}. Resistant "
        f"defence alone reduces the BODY. {against_stun}"
    )


def _limit_on_additions(switches: Switches) -> str:
    if EDITIONS[switches.edition].limits_added:
        return "Additions can no more than double a killing attack, or a weapon that has a minimum."
    return "There is no limit on what can be added."


def _locations(switches: Switches) -> Topic:
    rows = [
        (
            each.first if each.first == each.last else f"{each.first}-{each.last}",
            each.name,
            each.killing_stun,
            halves(each.normal_stun_halves),
            halves(each.body_halves),
            each.to_aim,
        )
        for each in LOCATIONS.values()
    ]
    heading = ("3d6", "Location", "Killing STUN x", "Normal STUN x", "BODY x", "To aim")
    return page(
        ("hit locations", "hit-locations", "chart locations", "aiming"),
        "The hit location chart",
        "Roll 3d6 after a hit, or name a location (`aim=`) and take its OCV penalty. That is "
        "halved against someone who is ambushed, Stunned or knocked out."
        if switches.hit_locations
        else "This table does not use hit locations, except to see whether sectional armor is "
        "in the way.",
        table([heading, *rows], "r rrrr"),
        "Killing STUN is multiplied before defences, in place of the multiplier die. Normal STUN "
        "and all BODY are multiplied after them.",
        house_rule(switches, "big-targets"),
        house_rule(switches, "drifting-aim"),
        house_rule(switches, "interposing-block"),
        see=("damage", "to hit"),
    )


def _knockback(switches: Switches) -> Topic:
    growth = (
        "so does a level of Growth"
        if switches.edition == FIFTH
        else f"each size of Growth resists {length(switches, 3)}"
    )
    return page(
        ("knockback",),
        "Working out knockback",
        "" if switches.knockback else "This table does not use knockback. If it did:",
        "Start from the BODY rolled, and take off 2d6 and the target's knockback resistance. He "
        f"flies {length(switches, 1)} for each point that is left, and lands prone. On exactly 0 "
        "he drops where he is, and on less he keeps his feet.",
        "Add a die to the 2d6 for each of a killing attack, a martial maneuver, Clinging and "
        "being under water, and drop one if he is flying. A level of Density Increase resists "
        f"{length(switches, 1)}, and {growth}. A level of Shrinking adds {length(switches, 3)} to "
        "the distance, and nothing to the damage.",
        f"The landing is normal damage, by the distance: {length(switches, 6)} does "
        f"{impact_dice(6, False)}d6 on open ground, and {impact_dice(6, True)}d6 into a wall "
        "(`wall`).",
        house_rule(switches, "heroic-knockback"),
        house_rule(switches, "heavy-move-through") if switches.knockback else "",
        see=("damage", "maneuvers"),
    )


def _presence(switches: Switches) -> Topic:
    fifth = switches.edition == FIFTH
    mental = "mental CV, EGO/3, on both sides" if fifth else "OMCV against DMCV"
    tough = "1 DEF" if fifth else "1 PD and ED"
    halved = "a defence" if fifth else "a defence, CON, DCV, DMCV, REC, END, BODY or STUN"
    leaping = " A change of STR carries into Leaping." if fifth else ""
    return page(
        (
            "other attacks", "ego attack", "area attack",
            "autofire", "presence attack",
        ),
        "Other attacks",
        "A Flash blinds for a Segment for each BODY counted, less Flash Defense. The blind have "
        "half DCV, half OCV hand to hand, and OCV 0 at range.",
        f"An Entangle has the BODY counted on its dice, and {tough} for each die. Its captive is "
        "at DCV 0, but blows strike the Entangle first. BODY that gets past that wears it away. "
        "A second Entangle leaves the better defence, and the better BODY plus 1. Breaking out "
        "leaves him a half Phase, or a full one if he did twice the BODY that was left.",
        f"An Ego attack costs {points_per_die(EGO)} points a die and is rolled with {mental}. "
        "It does only STUN, which only Mental Defense reduces.",
        "A Drain takes away its roll in Character Points of a characteristic or a power, less "
        "Power Defense. An Aid adds them, up to the most that its dice could show. Both are "
        f"halved on {halved}, and wear off at {FADE} points a Turn.{leaping}",
        f"An area attack aims at a hex, DCV {HEX_DCV}, and rolls its damage once for everyone "
        "whom the GM says is there.",
        "Autofire lands another shot for each 2 of margin, so five shots that hit by 4 land "
        f"{autofire_hits(5, 4)} times. Every shot costs END. The hits land at once, so a "
        "knockout by one does not double the next, and only the furthest knockback applies.",
        "A Presence attack rolls 1d6 for each 5 PRE, and is compared with the target's PRE or "
        "EGO, whichever is more:",
        table(
            [
                ("Over by", "The target"),
                (0, "acts after the attacker"),
                (10, "has only a half Phase"),
                (20, "loses a Phase, and is at half DCV"),
                (30, "loses a Phase, and is at DCV 0"),
            ],
            "r",
        ),
        see=("damage", "to hit"),
    )  # fmt: skip
