"""The topics on objects, and on falling."""

from kayo.games.hero.data.materials import MATERIALS
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.tools.falling import time_and_velocity
from kayo.games.hero.views.reference.wording import length
from kayo.games.topics import page, table
from kayo.text.help_files import Topic

_HEIGHTS = (15, 30, 50, 75, 105)


def topics(switches: Switches) -> list[Topic]:
    materials = [(name, row["pd"], row["ed"], row["body"]) for name, row in MATERIALS.items()]
    objects = page(
        ("objects", "object", "materials", "breaking things", "hurl", "throwing"),
        "Objects",
        "The GM adds one with `object Door def=4 body=3`, or with `material=`. It has DCV 0 within "
        "reach and 3 beyond. It takes the BODY that passes its defence, and no STUN, and at 0 BODY "
        "it breaks: a wall then has a hole one hex wide. It has no hit locations or knockback.",
        table([("Material", "PD", "ED", "BODY"), *materials], " rrr"),
        ""
        if EDITIONS[switches.edition].objects_have_ed
        else "The PD is its DEF against everything.",
        "All but glass are resistant.",
        "`hurl OBJECT TARGET` does STR damage, up to the object's PD and remaining BODY in dice. "
        "It takes the range modifier, -2 if the object is `unbalanced`, and -2 if it is "
        "`unaerodynamic`. One that is `large` attacks a hex.",
        f"A running throw goes {length(switches, 4)} for each 5 STR beyond what it takes to lift "
        "its `kg=`. A standing one goes half as far, and a prone one a quarter. In a fight, a "
        "throw is a running one after a half move. The object is not harmed by being thrown.",
        see=("chart str", "falling"),
    )
    rows = [(length(switches, inches), *time_and_velocity(inches)) for inches in _HEIGHTS]
    hex_long = length(switches, 1)
    falling = page(
        ("falling", "fall"),
        "Falling",
        f"A fall of up to {length(switches, 10)} does 1d6 of normal damage for each {hex_long} "
        f"(`fall WHO 6`). A longer one does 1d6 for each {hex_long} of velocity, which gains "
        f"{length(switches, 5)} a Segment up to {length(switches, 30)}. He lands prone.",
        table([("Up to", "Segments", "Dice"), *rows], "rrr"),
        "kayo resolves the landing at once, and says how long the fall took. To let someone catch "
        "him, type `fall` when that many Segments have passed.",
        see=("objects", "knockback"),
    )
    return [objects, falling]
