"""Topics on characteristics: each one, their prices and limits, and the STR chart."""

from fractions import Fraction

from kayo.games.hero.rules.character.characteristics import (
    CHARACTER,
    CHARACTERISTICS,
    FIGURED,
    MOVEMENT,
    PRIMARY,
    TEMPLATES,
    Template,
    abbreviation,
    bases,
    combat_value,
    costs,
    lift,
    sellback_floor,
)
from kayo.games.hero.rules.character.endurance import str_end
from kayo.games.hero.rules.character.sheet import new_sheet
from kayo.games.hero.rules.dice_pools import points_pool
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.rolls import characteristic_roll
from kayo.games.hero.views.descriptions import mixed
from kayo.games.hero.views.reference.health import bleeding, recovering
from kayo.games.hero.views.reference.wording import house_rule
from kayo.games.hero.views.weights import weight
from kayo.games.topics import OUR_RULING, Passage, contents, page, table
from kayo.text.documents import Grid
from kayo.text.help_files import Topic

_FIGURED_PRICE_LISTS = (
    ("PRIMARY", "those that start the same for everyone"),
    ("FIGURED", "those that start from the primaries, and movement"),
)
_SUB_TOPICS = (
    ("ROUND-OFFS", "what becomes of fractions"),
    ("MAXIMUMS", "where the price can double"),
    ("LOWERING", "selling a characteristic for points"),
)
_CHARTED = sorted([*range(0, 101, 5), *range(8, 30, 5)])


def topics(switches: Switches) -> list[Topic]:
    return [
        _introduction(switches),
        *([_primary(), _figured()] if _has_figured(switches) else [_independent(switches)]),
        _round_offs(switches),
        _maximums(switches),
        _lowering(switches),
        *(_characteristic(key, switches) for key in _without_movement(switches)),
        _strength_chart(switches),
    ]


def _has_figured(switches: Switches) -> bool:
    return EDITIONS[switches.edition].figured


def _template(switches: Switches) -> Template:
    return TEMPLATES[switches.edition][CHARACTER]


def _without_movement(switches: Switches) -> list[str]:
    return [key for key in _template(switches) if key not in MOVEMENT]


def _price_lists(switches: Switches) -> tuple[str, ...]:
    return ("cha primary", "cha figured") if _has_figured(switches) else ("cha costs",)


def _price(tenths: int) -> str:
    return mixed(Fraction(tenths, 10))


def _prices(keys: list[str], template: Template = CHARACTERISTICS) -> Grid:
    rows = [
        (abbreviation(key), template[key].title, template[key].base, _price(template[key].tenths))
        for key in keys
    ]
    return table([("", "Name", "Base", "Cost of +1"), *rows])


def _movement_prices(template: Template, unit: str) -> Grid:
    rows = [(key.title(), template[key].base, _price(template[key].tenths)) for key in MOVEMENT]
    return table([("Movement", "Base", f"Cost of +1{unit}"), *rows])


def _introduction(switches: Switches) -> Topic:
    prices = _FIGURED_PRICE_LISTS if _has_figured(switches) else (("COSTS", "bases and prices"),)
    abbreviations = ", ".join(map(abbreviation, _without_movement(switches)))
    return page(
        ("cha", "cha introduction", "characteristics"),
        "Characteristics",
        "Characteristics are the numbers that every character has, whatever his skills and "
        "powers. Character Points raise them, and `cha` shows yours as they stand. To test one, "
        f"roll 3d6 at or under 9 + a fifth of it: {characteristic_roll(20)} or less at 20.",
        "For more, follow `rules cha` with one of these:",
        contents([("INTRODUCTION", "this page"), *prices, *_SUB_TOPICS], "cha "),
        f"An abbreviation works there too: {abbreviations}.",
        see=("chart str", "chart spd"),
    )


def _independent(switches: Switches) -> Topic:
    """It also answers to the names of the topics that only 5th edition has."""
    template = _template(switches)
    cost = costs(bases({}, template) | {"dex": 18}, 0, False, template)["dex"]
    return page(
        (
            "cha costs", "cha primary", "primary characteristics", "cha figured",
            "figured characteristics", "cha com", "comeliness", "com",
        ),
        "The cost of characteristics",
        "No characteristic is figured from another, and there is no COM. Costs are in Character "
        f"Points, so going from the base to DEX 18 takes {cost}.",
        _prices(_without_movement(switches), template),
        "Movement is bought likewise, in metres a Phase. A hex is 2m.",
        _movement_prices(template, "m"),
        see=("cha maximums", "cha lowering", "cha round-offs"),
    )  # fmt: skip


def _primary() -> Topic:
    return page(
        ("cha primary", "primary characteristics"),
        "Primary characteristics",
        f"These {len(PRIMARY)} depend on nothing else. Costs are in Character Points, so going "
        f"from the base to DEX 18 takes {costs(new_sheet({'dex': 18}).values, 0, False)['dex']}.",
        _prices(PRIMARY),
        see=("cha figured", "cha maximums", "cha lowering"),
    )


def _figured() -> Topic:
    return page(
        ("cha figured", "figured characteristics"),
        "Figured characteristics",
        f"These {len(FIGURED)} take their bases from the primaries, and points are spent on top. "
        "Raise a primary later and they rise with it, keeping what was bought. A Drain or an Aid "
        "does not carry over in that way.",
        _prices(FIGURED),
        'Movement is bought likewise, in inches a Phase. 1" is one hex, or 2 m.',
        _movement_prices(CHARACTERISTICS, '"'),
        see=("cha primary", "cha round-offs", "cha lowering"),
    )


def _round_offs(switches: Switches) -> Topic:
    of_formulas = (
        "Each term of a formula is rounded separately, so STR 15 and CON 15 give "
        f"STUN {bases({'str': 15, 'con': 15})['stun']}.",
        f"SPD alone drops its fraction: DEX 19 still gives SPD {bases({'dex': 19})['spd']}.",
    )
    return page(
        ("cha round-offs", "round-offs", "rounding"),
        "Round-offs",
        "Take the closest whole number. An exact half goes the way that its owner would like: "
        "up for a value, down for a cost or for damage that he takes.",
        *(of_formulas if _has_figured(switches) else ()),
        "Character Points do not split. Within each characteristic, part of a point is charged in "
        "full when buying and lost when selling.",
        f"{OUR_RULING} Halves favour NPCs just as they do players, and a rule that says how it "
        "rounds is followed instead.",
        see=(*_price_lists(switches), "cha spd"),
    )


def _maximums(switches: Switches) -> Topic:
    template = _template(switches)
    rows = [
        (abbreviation(key), _maximum(key, switches), _price(each.tenths), _price(2 * each.tenths))
        for key, each in template.items()
        if each.maximum is not None
    ]
    unlimited = [each.title for each in template.values() if each.maximum is None]
    return page(
        ("cha maximums", "maximums", "maxima"),
        "Maximums",
        "At this table a point bought above the maximum costs double."
        + (
            " A figured base that is over it already costs nothing."
            if _has_figured(switches)
            else ""
        )
        if switches.maxima
        else "This table does not use maximums, so the price never rises. With maxima on, these "
        "would apply.",
        table([("", "Maximum", "Cost of +1", "Above the maximum"), *rows]),
        f"No maximum: {', '.join(unlimited)}." if unlimited else "",
        house_rule(switches, "characteristic-cap"),
        see=_price_lists(switches),
    )


def _maximum(key: str, switches: Switches) -> str:
    unit = EDITIONS[switches.edition].unit if key in MOVEMENT else ""
    return f"{_template(switches)[key].maximum}{unit}"


def _lowering(switches: Switches) -> Topic:
    floor = sellback_floor(switches)
    if _has_figured(switches):
        how_many = "Sell as many of the primaries as you like, but just one figured characteristic."
        exception = "A figured base may be lower than that by itself."
    else:
        how_many = "Sell as many as you like."
        exception = (
            f"One whose base is {floor} or less can still go down to 1." if floor > 1 else ""
        )
    return page(
        ("cha lowering", "lowering characteristics"),
        "Lowering a characteristic",
        "Going under a base pays back what the same rise would have cost, to spend on anything "
        f"else. {how_many}",
        f"At this table nothing can be sold to less than {floor}. {exception}".strip(),
        see=("sellback-floor", *_price_lists(switches)),
    )


def _characteristic(key: str, switches: Switches) -> Topic:
    template = _template(switches)
    each, short = template[key], abbreviation(key)
    figures = f"Base {each.base}. Cost of +1: {_price(each.tenths)}."
    if switches.maxima:
        figures += f" The cost doubles above {_maximum(key, switches)}."
    feeds = [
        abbreviation(other)
        for other in FIGURED + MOVEMENT
        if short in template[other].base.replace("/", " ").split()
    ]
    if feeds:
        figures += f" Figured from it: {', '.join(feeds)}."
    blocks, see = _uses(switches)[key]
    # `Body` and `Stun` are their own abbreviations, and `ocv` and `dcv` name the roll to hit.
    bare = [] if key in ("ocv", "dcv") else [key]
    names = dict.fromkeys((f"cha {key}", each.title.lower(), *bare))
    return page(names, f"{each.title} ({short})", *blocks, figures, see=see)


def _uses(switches: Switches) -> dict[str, tuple[list[Passage], tuple[str, ...]]]:
    """What each characteristic is for, and where to read on."""
    figured = _has_figured(switches)
    # fmt: off
    return {
        "str": ([
            "Muscle. It gives the dice of a blow, settles grabs and disarms, and sets what you "
            f"can pick up: {weight(lift(10))} at STR 10.",
        ], ("chart str", "damage")),
        "dex": ([
            "Quickness and coordination. The highest DEX acts first in a Segment, and agile "
            "skills roll on it.",
            f"A third of it is both OCV and DCV: {combat_value(20)} at DEX 20."
            if figured else "It adds nothing to OCV, DCV or SPD, which are bought by themselves.",
        ], ("to hit", "combat", "skills")),
        "con": ([
            "Toughness and health. An attack Stuns you only if more STUN than your CON gets "
            "through.",
            house_rule(switches, "con-knockout"),
        ], ("stunning and knockout",)),
        "body": ([
            "The injury that you can survive. With none left you are dying, and you are dead "
            "once you are as far below 0 as you began above it.",
            bleeding(switches),
            house_rule(switches, "body-saps-stun"),
        ], ("dying", "recovery")),
        "int": ([
            "How fast you notice and reason, which is not the same as how much you know. "
            "Perception is an INT roll, and many skills start from one.",
        ], ("skills",)),
        "ego": ([
            "Willpower. Roll it to stand up to pain, questioning or your own flaws, and when a "
            "push needs a roll. It resists a Presence attack if it is above your PRE.",
            "A third of it is your mental CV."
            if figured else "It adds nothing to OMCV or DMCV, which are bought by themselves.",
        ], ("other attacks", "end and pushing")),
        "ocv": (["Your accuracy. An attack hits on 11 + OCV - DCV or less."], ("to hit",)),
        "dcv": (["How hard you are to hit. It lowers the number that a foe needs."], ("to hit",)),
        "omcv": (["Your accuracy with mental powers, in place of OCV."], ("to hit", "cha dmcv")),
        "dmcv": ([
            "How hard you are to hit with mental powers, in place of DCV.",
        ], ("to hit", "cha omcv")),
        "pre": ([
            "Force of personality. It gives the dice of a Presence attack, steadies you against "
            "one, and lies behind the social skills.",
        ], ("other attacks", "skills")),
        "com": ([
            "Good looks. No formula uses it, though the GM may let it sway a skill roll or a "
            "Presence attack. It is cheapest in pairs, since half a point is charged as one.",
        ], ("cha round-offs",)),
        "pd": ([
            "What you shrug off from fists, clubs and falls. It comes off both the STUN and the "
            "BODY of normal physical damage. Killing damage calls for resistant defence.",
        ], ("damage", "cha ed")),
        "ed": ([
            "What you shrug off from heat, shocks and rays. It comes off both the STUN and the "
            "BODY of normal energy damage. Killing damage calls for resistant defence.",
        ], ("damage", "cha pd")),
        "spd": ([
            "The number of Phases that you have in a Turn.",
            "A fraction in the base gives no Phase and cannot be sold, but it counts toward the "
            "next point: with DEX 14, SPD 3 costs "
            f"{costs(new_sheet({'dex': 14, 'spd': 3}).values, 0, False)['spd']}."
            if figured else "",
        ], ("chart spd", "combat")),
        "rec": (recovering(switches), ("stunning and knockout", "dying", "combat")),
        "end": ([
            "Your store of effort. Powers and movement draw on it"
            + (", and so does STR" if switches.str_end else "")
            + ". A Recovery refills it, and spending what you do not have costs STUN.",
        ], ("end and pushing", "recovery")),
        "stun": ([
            "The punishment that you can take and stay awake. You are knocked out when none is "
            "left, and the lower it goes, the slower you come round.",
            house_rule(switches, "body-saps-stun"),
        ], ("stunning and knockout", "recovery")),
    }
    # fmt: on


def _strength_chart(switches: Switches) -> Topic:
    rows = [
        (value, weight(lift(value)), points_pool(value).label(), str_end(value, switches))
        for value in _CHARTED
    ]
    return page(
        ("chart str", "strength chart", "lifting"),
        "STR chart",
        "Every 5 STR doubles the lift and adds a die of normal damage. A remainder of 3 or 4 "
        "lifts half as much again and adds a half die. END is for using all of the STR.",
        table([("STR", "Lifts", "Damage", "END"), *rows], "rrrr"),
        see=("cha str", "damage", "str-end"),
    )
