"""Topics on running out of END, STUN or BODY, and on getting them back."""

from itertools import groupby

from kayo.core.durations import MONTH, spoken
from kayo.games.hero.rules.character.condition import knockout_band, recovery_interval
from kayo.games.hero.rules.character.endurance import (
    MOST_PUSHED,
    push_needs_roll,
    push_result,
    str_end,
)
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.moving.speeds import movement_end
from kayo.games.hero.rules.state import Action
from kayo.games.hero.views.reference.wording import house_rule, length
from kayo.games.topics import Passage, page, table
from kayo.text.help_files import Topic

_SAMPLE_CON = 18
_DEEPEST_SHOWN = -60
_MARGINS = range(7)
_INTERVALS = {
    "phase": "every Phase, and at Post-Segment 12",
    "turn": "at Post-Segment 12 only",
    "gm": "when the GM says",
}


def topics(switches: Switches) -> list[Topic]:
    return [_endurance(switches), _knockout(switches), _dying(switches), _hit_points()]


def recovering(switches: Switches) -> list[Passage]:
    """The text of `recovery`, which is also the name of the characteristic."""
    return [
        "Each Recovery gives back your REC in STUN and again in END. One comes free at "
        "Post-Segment 12. Another can be taken as a full Phase at half DCV (`recover`); it counts "
        "when the Segment ends, unless you have been hurt by then.",
        f"BODY is slower. Your REC in BODY returns over {spoken(MONTH)}, a point at a time.",
        house_rule(switches, "con-recovery"),
    ]


def healing(switches: Switches) -> Topic:
    """It heads the page of the power that has this name."""
    return page(
        ("healing",),
        "Getting STUN, END and BODY back",
        *recovering(switches),
        "First aid stops a dying character's loss of BODY, but gives none back. Only a power "
        "heals faster than rest does: Regeneration, or Healing, which is below.",
        see=("dying", "stunning and knockout", "regeneration"),
    )


def _hit_points() -> Topic:
    return page(
        ("hit points",),
        "STUN, BODY and END",
        "A character has three totals in place of hit points. A hit can take both STUN and BODY.",
        table(
            [
                ("STUN", "keeps him awake; at 0 he is knocked out"),
                ("BODY", "keeps him alive; at 0 he is dying"),
                ("END", "pays for effort; at 0 effort costs STUN"),
            ],
            headed=False,
        ),
        see=("damage", "healing", "stunning and knockout", "dying", "end and pushing"),
    )


def bleeding(switches: Switches) -> str:
    outside = "a minute (slow-dying)" if switches.slow_dying else "a Turn as well"
    return (
        "In a fight, a dying character loses 1 BODY at each Post-Segment 12. Outside one he "
        f"loses 1 BODY {outside}."
    )


def _endurance(switches: Switches) -> Topic:
    strength = "nothing (str-end is off)"
    if switches.str_end:
        strength = (
            f"1 for each {switches.str_end_per} used, so STR 30 costs {str_end(30, switches)}"
        )
    moving = (
        f"1 for each {length(switches, 5)}, so {length(switches, 15)} costs {movement_end(15, 1)}"
    )
    return page(
        ("end and pushing", "pushing", "drowning", "holding breath"),
        "END and pushing",
        "Whatever costs END costs at least 1.",
        table(
            [
                ("A power", "1 for each 10 Active Points; nothing if it uses charges"),
                ("STR", strength),
                ("Moving", moving),
                ("A maneuver without STR", "1; nothing if it is martial"),
            ],
            headed=False,
        ),
        "You can spend END that you lack. Every 2 of it, or part, burns 1d6 STUN, and no defence "
        "helps.",
        f"A push (`push`) adds up to {MOST_PUSHED} points to STR or an attack, at 1 END a point. "
        "What costs no END, such as an attack on charges, cannot be pushed.",
        *_pushing(switches),
        house_rule(
            switches,
            "held-breath",
            "While you hold your breath you cannot Recover, and every Phase costs 1 END or more. "
            "When END runs out STUN burns, and once you are knocked out each Phase costs 1 BODY.",
        ),
        see=("cha end", "recovery", "str-end", "held-breath"),
    )


def _pushing(switches: Switches) -> list[Passage]:
    if not push_needs_roll(Action("strike", ""), switches):
        return [house_rule(switches, "super-push", "It needs no roll unless the GM asks for one.")]
    roll = 10
    gained = [push_result(MOST_PUSHED, roll, roll + margin, switches)[0] for margin in _MARGINS]
    return [
        house_rule(switches, "heroic-push", "In a heroic game it needs an EGO roll."),
        table([("EGO roll made by", *_MARGINS), ("Points gained", *gained)], " rrrrrrr"),
    ]


def _knockout(switches: Switches) -> Topic:
    whose = f", as they are with CON {_SAMPLE_CON}" if switches.con_knockout else ""
    return page(
        ("stunning and knockout", "stunning", "stunned", "knockout", "knocked out"),
        "Stunning and knockout",
        "You are Stunned when a single attack gets more STUN through than you have CON. You are "
        "then at half DCV, and your next Phase goes on clearing your head. You keep the free "
        "Recovery of Post-Segment 12.",
        "If you have been hurt earlier in that Phase's Segment, you stay Stunned for another."
        if EDITIONS[switches.edition].hits_prolong_stunning
        else "",
        house_rule(switches, "surprise-con"),
        "With STUN at 0 or below you are knocked out: prone, at DCV 0, and taking double STUN.",
        house_rule(switches, "con-knockout"),
        f"Recoveries depend on how far down you are{whose}:",
        table([("STUN", "A Recovery"), *_bands(switches)]),
        "None comes in a Phase of the Segment in which you fell, and a slow one is timed from "
        "when you entered its band. You wake as soon as STUN is above 0, with as much END as STUN.",
        house_rule(switches, "con-recovery"),
        see=("recovery", "time chart", "con-knockout"),
    )


def _bands(switches: Switches) -> list[tuple[str, str]]:
    def interval(stun: int) -> str:
        return recovery_interval(knockout_band(stun, _SAMPLE_CON, switches), switches)[0]

    *bands, (last, rest) = [
        (name, list(run)) for name, run in groupby(range(0, _DEEPEST_SHOWN - 1, -1), interval)
    ]
    rows = [(f"{run[0]} to {run[-1]}", _how_often(name)) for name, run in bands]
    slower = "" if last == "gm" else ", and on down the time chart"
    return [*rows, (f"{rest[0]} or less", _how_often(last) + slower)]


def _how_often(interval: str) -> str:
    return _INTERVALS.get(interval, f"every {interval.removeprefix('1 ')}")


def _dying(switches: Switches) -> Topic:
    return page(
        ("dying", "death", "bleeding", "paramedics"),
        "Dying",
        "A character whose BODY is 0 or below is dying, even if he is still on his feet. He is "
        "dead at minus his full BODY: -12 for someone with 12.",
        bleeding(switches),
        "First aid is a Paramedics roll (`paramedics`). It stops the loss, but gives nothing back. "
        "It is at -1 for every full 2 BODY that he is below 0.",
        house_rule(switches, "worsening-wounds"),
        see=("cha body", "recovery", "slow-dying"),
    )
