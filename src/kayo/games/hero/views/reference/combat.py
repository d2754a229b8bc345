"""Topics on the clock, and on the roll to hit."""

from kayo.core.durations import WEEK, YEAR, spoken
from kayo.games.hero.rules.editions import FIFTH
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.maneuvers.variations.ranges import range_penalty
from kayo.games.hero.rules.rolls import needed_to_hit
from kayo.games.hero.rules.turns.time_chart import PHASES, TIME_CHART, TURN
from kayo.games.hero.views.reference.wording import house_rule, length, signed
from kayo.games.topics import page, table
from kayo.text.help_files import Topic

_RANGES = (4, 8, 16, 32, 64, 128)


def topics(switches: Switches) -> list[Topic]:
    return [_combat(switches), _speed_chart(), _to_hit(switches), _time_chart()]


def _combat(switches: Switches) -> Topic:
    return page(
        ("combat", "phases", "hold", "abort"),
        "Combat",
        f"A Turn has {TURN} Segments of a second each, and your SPD says which of them are your "
        f"Phases. Fights start on Segment {TURN}, with a Phase for everyone. After every Segment "
        f"{TURN} comes Post-Segment {TURN}, which gives a free Recovery.",
        "Within a Segment, play runs from high DEX to low. A tie is settled by dice once for the "
        "whole fight, and copies of an NPC share their place. A new DEX applies from the next "
        "Segment, and a new SPD from the next Turn.",
        "A Phase has two halves. Standing up takes one, and so does moving up to half your "
        "distance; going further takes both. An attack needs a half, and nothing can follow it.",
        "Holding (`hold`) saves a Phase, or half of one, for a moment of your choosing. It is "
        "gone when the Segment of your next Phase starts.",
        "Aborting trades your next Phase for a defence now, declared before the attack roll. You "
        "cannot abort while Stunned, in a Segment in which you have acted, or a second time "
        "before the traded Phase has gone by. A held action is spent instead if you have one.",
        house_rule(switches, "zone-of-control"),
        house_rule(switches, "heroic-interpose"),
        see=("chart spd", "to hit", "maneuvers", "damage", "recovery"),
    )


def _speed_chart() -> Topic:
    segments = range(1, TURN + 1)
    rows = [
        (speed, *(segment if segment in phases else "." for segment in segments))
        for speed, phases in enumerate(PHASES)
        if phases
    ]
    return page(
        ("chart spd", "speed chart"),
        "SPD chart",
        "Each row shows the Segments in which that SPD has a Phase. SPD 0 has none.",
        table([("SPD", *(f"{segment:2}" for segment in segments)), *rows], "r" * (TURN + 1)),
        see=("cha spd", "combat"),
    )


def _to_hit(switches: Switches) -> Topic:
    fifth = switches.edition == FIFTH
    return page(
        ("to hit", "combat value", "ocv", "dcv", "range", "levels", "surprise", "ambush"),
        "Rolling to hit",
        "OCV and DCV both start at DEX/3."
        if fifth
        else "OCV and DCV are characteristics, which are bought and owe nothing to DEX. A mental "
        "attack uses OMCV and DMCV in their place.",
        "An attack hits on 3d6 at or under 11 + OCV - DCV, so OCV 7 against DCV 5 needs "
        f"{needed_to_hit(7, 5)} or less. A 3 always hits and an 18 always misses, but the base "
        "game has no critical hit or fumble. The margin is how much the roll had to spare.",
        house_rule(switches, "dcv-hit"),
        "Apply every bonus and penalty first, and then halve, once at most. A maneuver's "
        "modifiers stay until your next Phase starts.",
        table(
            [
                ("Half DCV", "prone, Stunned, surprised, blind, Recovering, or in a grab"),
                ("An unseen foe", "as if blind, against him alone; `locate` eases that"),
                ("Noncombat speed", "OCV 0 and half DCV"),
                ("DCV 0", "knocked out or entangled"),
                ("Growth", "-2 DCV for " + ("every 3 levels" if fifth else "each size")),
                ("A combat level", "+1 OCV or +1 DCV; a pair can give +1 DC instead"),
            ],
            headed=False,
        ),
        "Range costs OCV, and the steps go on with each doubling:",
        table(
            [
                ("Up to", *(length(switches, inches) for inches in _RANGES)),
                ("OCV", *(signed(-range_penalty(inches)) for inches in _RANGES)),
            ],
            " " + "r" * len(_RANGES),
        ),
        "An ambush is surprise outside a fight.",
        house_rule(switches, "surprise-con", "It also doubles the STUN rolled, before defences."),
        see=("maneuvers", "damage", "hit locations", "longest range"),
    )


def _time_chart() -> Topic:
    rows = [
        (step, name, _length(name, seconds)) for step, (name, seconds) in enumerate(TIME_CHART, 1)
    ]
    return page(
        ("time chart", "chart time"),
        "Time chart",
        "A rule that makes something a step quicker or slower moves it along this list.",
        table(rows, "r", headed=False),
        see=("skills", "stunning and knockout"),
    )


def _length(name: str, seconds: int) -> str:
    """Only where the name leaves it in doubt. A Phase has no set length."""
    unclear = name in ("segment", "turn") or WEEK < seconds < YEAR
    return spoken(seconds) if unclear else ""
