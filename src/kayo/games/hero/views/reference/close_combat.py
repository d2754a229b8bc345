"""Topics on the three maneuvers that players ask about most: Block, Dodge and Grab."""

from kayo.games.hero.rules.combat.maneuvers import MARTIAL, STANDARD
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.views.reference.maneuvers import chart
from kayo.games.hero.views.reference.wording import house_rule, length
from kayo.games.topics import page
from kayo.text.documents import Grid
from kayo.text.help_files import Topic


def topics(switches: Switches) -> list[Topic]:
    return [_block(switches), _dodge(switches), _grab(switches)]


def _rows(switches: Switches, *names: str) -> Grid:
    return chart([(STANDARD | MARTIAL)[name] for name in names], switches)


def _block(switches: Switches) -> Topic:
    return page(
        ("block",),
        "Block",
        "A Block stops a hand-to-hand attack, but not a ranged one. You can declare it in your "
        "Phase, or abort to it when you are attacked.",
        _rows(switches, "block", "martial-block"),
        house_rule(
            switches,
            "hard-block",
            "Roll it before the attack, as if your OCV were trying to hit a DCV equal to the "
            "attacker's OCV.",
        ),
        "Each block after the first is at a further -2, and a failed one is your last. Succeed, "
        "and you act before the attacker if your next Phases share a Segment.",
        see=("dodge", "abort", "maneuvers", "deflect"),
    )


def _dodge(switches: Switches) -> Topic:
    return page(
        ("dodge", "dive"),
        "Dodge",
        "A Dodge raises your DCV against every attack, near or far, until your next Phase. It "
        "needs no roll. You can declare it in your Phase, or abort to it when you are attacked.",
        _rows(switches, "dodge", "martial-dodge", "dive"),
        "It is no help against an area attack, which is aimed at a hex. To get out of one, Dive "
        f"for Cover: make a DEX roll at -1 for each {length(switches, 1)}, and land prone.",
        see=("block", "abort", "maneuvers"),
    )


def _grab(switches: Switches) -> Topic:
    return page(
        ("grab", "escape"),
        "Grab",
        "A Grab is an attack that holds its target. It can squeeze or throw for STR damage "
        "straight away, with no second roll.",
        _rows(switches, "grab", "grab-by", "martial-grab", "martial-escape"),
        "While it lasts both are at half DCV, and the victim is at -3 OCV against the holder.",
        "To escape, disarm or bind, beat the other side's BODY count on STR dice; a tie is not "
        "enough.",
        see=("maneuvers", "martial maneuvers"),
    )
