"""Hero's share of the table language."""

from kayo.core.generator import Generator
from kayo.core.trace import SILENT
from kayo.games.hero.files.dice import pool
from kayo.games.hero.rules.character.overrides import CLEARED_ONLY, SWITCHED
from kayo.games.hero.rules.damage.arithmetic import killing_stun, stun_multiplier
from kayo.games.hero.rules.dice_pools import STUN_AND_BODY, SUM, PoolThrow
from kayo.games.hero.rules.editions import EDITIONS
from kayo.games.hero.rules.house_rules import Switches
from kayo.games.hero.rules.rolls import ONE_DIE
from kayo.games.hero.rules.senses.perception_rolls import DARKEST_NIGHT
from kayo.games.hero.rules.verbs.downtime import TIME_UNITS
from kayo.games.language import Language
from kayo.text.words import flag, one_of, only_no, read_value, whole

_MOST = 100_000


def _roll_dice(typed: str, generator: Generator, switches: Switches | None) -> str:
    if "d6" not in typed and not typed.endswith(("d3k", "d3n")):
        return ""
    dice = read_value("The dice", typed.removesuffix("n").removesuffix("k"), pool)
    if typed.endswith("n"):
        stun, body = PoolThrow(dice, STUN_AND_BODY).roll(generator)
        return f"{stun} STUN and {body} BODY"
    total, _ = PoolThrow(dice, SUM).roll(generator)
    if not typed.endswith("k"):
        return str(total)
    times = stun_multiplier(ONE_DIE.roll(generator)[0], switches or Switches())
    return f"{total} BODY and {killing_stun(total, times, '', SILENT)} STUN (x{times})"


def in_own_units(summary: str, switches: Switches) -> str:
    return EDITIONS[switches.edition].in_own_units(summary)


LANGUAGE = Language[Switches](
    in_own_units=in_own_units,
    synonyms={"attack": "strike", "hit": "strike", "feat": "check", "heal": "set"},
    dice={
        "hit": "to hit",
        "dmg": "for effect",
        "faces": "for effect, die by die",
        "shield": "for a Damage Shield",
        "bleed": "for Bleeding",
        "loss": "for what an automaton loses",
        "mult": "for the STUN multiplier",
        "loc": "for the location",
        "act": "for an activation roll",
        "kb": "against knockback",
        "scatter": "for the way that it scatters",
        "impact": "for the landing",
        "self": "for the attacker's share",
        "block": "to block",
        "contest": "in a contest of STR",
        "ego": "to push",
        "con": "to Recover",
        "side": "for Side Effects",
        "burn": "for burnt STUN",
        "wound": "for the wound",
        "roll": "for the attempt",
        "teacher-roll": "for the teacher",
        "teamwork": "to coordinate",
        "danger": "for Danger Sense",
        "hurry": "to Hurry",
        "will": "in a contest of EGO",
        "luck": "for Luck",
        "unluck": "for Unluck",
        "rage": "for a rage",
        "suffer": "for a Susceptibility",
        "breakout": "to break out",
        "absorb": "for Absorption's limit",
        "per": "to see through an image",
        "forced": "for the roll that the surroundings force",
        "tie": "to settle a tie in DEX",
    },
    short_dice=("hit", "dmg"),
    paired_dice=("dmg", "impact", "self", "shield", "side", "suffer"),
    listed_dice=("hit", "faces", "kb", "loc", "mult"),
    actors_dice=(
        "hit",
        "dmg",
        "faces",
        "mult",
        "loc",
        "kb",
        "impact",
        "self",
        "ego",
        "roll",
        "scatter",
    ),
    roll_dice=_roll_dice,
    settable={
        "stun": whole(-_MOST, _MOST),
        "body": whole(-_MOST, _MOST),
        "end": whole(0, _MOST),
        "dark": whole(0, DARKEST_NIGHT),
        "xp": whole(0, 10**9),
        "reserves": lambda value: bool(one_of(["full"])(value)),
        "charges": lambda value: bool(one_of(["full"])(value)),
        **dict.fromkeys(SWITCHED, flag),
        **dict.fromkeys(CLEARED_ONLY, only_no),
    },
    hurtable=dict.fromkeys(("stun", "body", "end"), whole(0, _MOST)),
    time_units=TIME_UNITS,
    cycles=("turn",),
    examples={
        "game": "game hero superheroic -knockback",
        "pc": "pc Anvil str=50 dex=18 con=28 pd=20 ed=16 spd=4",
        "npc": "npc Agent x6 dex=14 spd=3 blaster=8d6e",
        "give": "give Anvil attack blaster 8d6 energy ranged",
        "edit": "edit Anvil str=55",
        "remove": "remove Anvil attack blaster",
        "set": "set Anvil stun=10 prone=no",
        "hurt": "hurt Anvil stun=10 body=3",
        "wait": "wait 90min",
        "award": "award pcs 3",
    },
)
