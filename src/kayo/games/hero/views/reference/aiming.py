"""The topics on attacks that are made on a map."""

from kayo.games.hero.rules.combat.preparation import HALF_COVER
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.topics import page, table
from kayo.text.help_files import Topic

_SIZES_BY_POINTS = (
    ("hex", "1 hex"),
    ("radius", 'AP/10", counting the centre as 1'),
    ("cone", "AP/5 + 1 rows"),
    ("line", "2 x AP/5 hexes"),
    ("any", "AP/10 hexes"),
)
_SIZES_BOUGHT = (
    ("hex", "1 hex"),
    ("radius", "8m: within 4 hexes"),
    ("cone", "16m: 8 rows"),
    ("line", "32m: 16 hexes"),
    ("any", "4 hexes"),
)


def topics(switches: Switches) -> list[Topic]:
    by_points = EDITIONS[switches.edition].areas_by_points
    sight = page(
        ("sight and cover", "line of sight", "concealment", "hand-to-hand reach"),
        "Reach, sight and cover on a map",
        "Hand to hand reaches the next hex, and not through a wall or a window. Growth and "
        "Stretching add to that, and a `polearm` adds a hex. Stretching goes round obstacles.",
        "A wall, a shut door or a Darkness on the line between two hexes' centres blocks sight, "
        "and a line along an edge is clear if either side is. With no line, only an Indirect "
        "attack, an area or a Mind Scan's lock can get at him. After `locate`, he can be shot at "
        "through Darkness as any unseen foe can.",
        f"A low obstacle or a standing figure, next to the target and on the line, is {HALF_COVER} "
        "OCV, and a shot that misses only because of it hits it. Smoke and foliage give the same "
        "penalty and stop nothing. Mental powers take no range modifier and no cover.",
        "`ATTACK at=C5` strikes a wall or a door that has a material. A typed `range=` wins over "
        "the map, and `!` overrules reach and sight.",
        see=("areas on a map", "to hit", "objects"),
    )
    areas = page(
        ("areas on a map", "scatter", "templates"),
        "Areas on a map",
        "`nova at=F6` aims at a hex, and `nova Bob` at Bob's. The hex has DCV 3, or 0 if it is "
        "adjacent. Everyone inside is hit by one roll, friends too. A wall shelters those behind "
        "it unless the roll breaks it, and then takes off its defence and BODY.",
        table([("area=", "Size"), *(_SIZES_BY_POINTS if by_points else _SIZES_BOUGHT)]),
        ("AP is the Active Points without the area. " if by_points else "")
        + "Each level of `area-doubled` doubles a size. "
        "`over=` lists the other hexes of any shape. An Explosion reaches as far as a die is left.",
        "A radius is a sphere. A cone or a line starts at its hex and leads away from the "
        "attacker. With no range it starts in front of him, and a radius is centred on him.",
        "A miss lands a hex away for each point that it missed by, up to half the range. On the "
        "`scatter=` die 1 is straight on, and the rest run clockwise. A wall stops it.",
        "Darkness and other lasting areas hold whoever is in their hexes. A wall of force that is "
        "raised `at=` a hex stands across the line to its maker.",
        see=("sight and cover", "other attacks"),
    )
    return [sight, areas]
