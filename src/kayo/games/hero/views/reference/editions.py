"""The topics on how 6th edition differs, and on powers that stay on."""

from fractions import Fraction

from kayo.games.hero.rules.character.characteristics import CHARACTER, TEMPLATES, abbreviation
from kayo.games.hero.rules.editions import EDITIONS, SIXTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.views.descriptions import mixed
from kayo.games.topics import OUR_RULING, page, table
from kayo.text.help_files import Topic


def topics(switches: Switches) -> list[Topic]:
    return [_sixth(switches), _powers()]


def _sixth(switches: Switches) -> Topic:
    in_force = switches.edition == SIXTH
    multipliers = EDITIONS[SIXTH].stun_multipliers
    rows = [
        (abbreviation(key), each.base, mixed(Fraction(each.tenths, 10)), each.maximum)
        for key, each in TEMPLATES[SIXTH][CHARACTER].items()
    ]
    return page(
        ("6th edition", "6e", "sixth edition", *([] if in_force else ["multiple attack"])),
        "6th edition",
        "This table plays 6th edition, and every page follows it. It differs from 5th as follows."
        if in_force
        else "This table plays 5th edition. `game hero superheroic 6e` changes the following.",
        "Nothing is figured, there is no COM, and the four combat values are bought.",
        table([("", "Base", "Cost of +1", "Maximum"), *rows], " rrr"),
        "Distances are typed and told in metres: each inch of 5th edition is 2m. So v/5 "
        "is v/10, range is free up to 8m, 10m of movement costs 1 END, and knockback is "
        "2m a point.",
        f"The killing STUN multiplier runs from {min(multipliers)} to {max(multipliers)}, and all "
        "defence stops killing STUN. Added DCs count in full and have no cap. Sweep and Rapid Fire "
        "are one maneuver, `multiple-attack`. A Stunned character who has been hurt in this "
        "Segment does not recover in it.",
        f"{OUR_RULING} The house rules on Sweeps apply to a Multiple Attack made hand to hand. "
        "The floor on selling applies only to what starts above it.",
        see=("cha", "damage", "maneuvers"),
    )


def _powers() -> Topic:
    return page(
        ("sustained powers", "multipower", "power"),
        "Sustained powers and Multipowers",
        "`power NAME on` takes no time, but needs your Phase or a held one. Out of turn, a defence "
        "can be switched on by an abort. `off` is allowed at any moment. A power that is used on "
        "a target is switched on by its first hit.",
        "A power costs its END at once, and in a fight again as each of your later Phases ends. A "
        "`sustained` line that the GM has typed pays only as each Phase ends. Either goes off if "
        "you lack the END. One that is not persistent also goes off at the end of a Segment in "
        "which you are Stunned or knocked out.",
        "A Multipower's slots share its reserve. A sustained slot holds its points while it is on, "
        "and an attack holds them until your next Phase. A variable slot takes only what `dice=` "
        "or `points=` uses.",
        see=("end and pushing", "damage"),
    )
