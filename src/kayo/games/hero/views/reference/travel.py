"""The topics on movement, with a map and without, and on being knocked across one."""

from kayo.games.hero.rules.character.characteristics import CHARACTER, MOVEMENT, TEMPLATES, bases
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.views.reference.wording import house_rule, length
from kayo.games.topics import page, table
from kayo.text.help_files import Topic


def topics(switches: Switches) -> list[Topic]:
    return [_movement(switches), *_on_a_map(switches)]


def _movement(switches: Switches) -> Topic:
    edition = EDITIONS[switches.edition]
    usual = bases({}, TEMPLATES[edition.id][CHARACTER])
    running, swimming, leaping = (edition.spoken(usual[way]) for way in MOVEMENT)
    return page(
        ("movement", "running", "half move", "noncombat speed"),
        "Movement",
        f"In a Phase an ordinary character runs {running}, swims {swimming} or leaps {leaping} "
        f"(`move`), at 1 END for each {length(switches, 5)}. Going up to half as far is a half "
        "move, after which he can still attack. Going further takes the whole Phase.",
        "To run away or give chase, he can go at noncombat speed (`noncombat`), which is twice as "
        "far. He is then at OCV 0 and half DCV.",
        house_rule(switches, "zone-of-control"),
        see=("moving on a map", "combat", "flight"),
    )


def _on_a_map(switches: Switches) -> list[Topic]:
    one, two, five = (length(switches, hexes) for hexes in (1, 2, 5))
    terrain = [
        ("Terrain", "What it does"),
        ("rubble, brush, shallow-water, stairs, cover", f"each hex costs {two}"),
        ("ice, ledge", "-1 DCV; a DEX roll after a full move, or he falls"),
        ("deep-water", "takes Swimming; -2 DCV without a skill for it"),
        ("climb", f"a Climbing roll for {one} a Phase, at half OCV and DCV"),
        ("door", "a half Phase to open"),
    ]
    moving = page(
        ("moving on a map", "terrain", "velocity"),
        "Moving on a map",
        "`move to=C9` goes by the cheapest way, and `via=D4` makes a detour. `move toward=WHO` "
        "stops within reach, or after a half move. A half move is half the distance, rounded up. "
        "Allies can be passed, and nobody ends in the hex of someone who is standing.",
        table(terrain, "  "),
        f"A flier pays {two} for each {one} gained, and {one} for each {two} dropped; `up=` is the "
        "height at which he ends. A leap is straight, and goes half as far upward. A teleport "
        "needs a hex in sight, or a fixed location. Each of those two, and Tunneling, takes `by=`.",
        f"The velocity of a Move By or a Move Through is {five} for each hex run before contact, "
        "up to the full move. A Clothesline adds the target's velocity toward him. A typed `v=` "
        "wins.",
        see=("maneuvers", "walls and drops"),
    )
    knockback = page(
        ("walls and drops", "collisions"),
        "Knockback on a map",
        "It runs straight away from the attacker or from an Explosion's centre, or along a Move "
        f"Through. A wall does 1d6 for each {one}, up to its PD and BODY in dice. With more dice "
        "than that it breaks, and he flies on for the difference.",
        "Someone in the way is attacked at OCV 0. On a hit both take 1d6 for each "
        f"{one}, and fall there. "
        "Past an edge he falls to the ground below.",
        "A flier in the air follows the line up or down too. He takes nothing unless he hits "
        "something, and the ground is a wall that does not break.",
        f"`brace` cancels {one} for each 5 STR. A Breakfall roll, at -1 for each {two}, avoids the "
        "landing's damage but not a wall's.",
        see=("knockback", "falling", "objects"),
    )
    return [moving, knockback]
