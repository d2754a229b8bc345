"""FASERIP's share of the table language."""

from kayo.games.faserip.rules.character.overrides import CLEARED_ONLY, SWITCHED
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.rank_names import rank_number
from kayo.games.faserip.rules.state import ROUND
from kayo.games.faserip.views.karma import AWARDS
from kayo.games.language import Language
from kayo.text.words import flag, only_no, whole

_POINTS = whole(0, 10**9)


LANGUAGE = Language[Switches](
    synonyms={
        "strike": "blunt",
        "attack": "blunt",
        "hit": "blunt",
        "check": "feat",
        "heal": "set",
        "buy": "advance",
    },
    dice={
        "roll": "on the universal table",
        "stun": "for a Stun check",
        "slam": "for a Slam check",
        "kill": "for a Kill check",
        "save": "for a save",
        "rounds": "for the time unconscious",
        "init": "for initiative",
        "judo": "for the throw",
        "recoil": "against recoil",
        "recoil-stun": "for the recoil's Stun check",
        "recoil-slam": "for the recoil's Slam check",
    },
    short_dice=("roll",),
    paired_dice=(),
    listed_dice=("init",),
    actors_dice=("roll",),
    roll_dice=lambda typed, generator, switches: "",
    settable={
        **dict.fromkeys(("health", "karma", "banked", "mystic"), _POINTS),
        "endurance": rank_number,
        **dict.fromkeys(SWITCHED, flag),
        **dict.fromkeys(CLEARED_ONLY, only_no),
    },
    hurtable=dict.fromkeys(("health", "mystic"), _POINTS),
    time_units={"round": ROUND, "turn": ROUND, "phase": ROUND, "segment": 1},
    cycles=("round", "side"),
    examples={
        "game": "game faserip -gun-strength",
        "pc": "pc Vesper gd ex ty ex gd ex rm magic=rm",
        "npc": "npc Gunman x3 gd gd gd gd ty ty ty pistol=10/shoot",
        "give": "give Vesper spell bolt rank=rm column=force",
        "edit": "edit Vesper agility=rm",
        "remove": "remove Vesper spell bolt",
        "set": "set Vesper health=20 stunned=no",
        "hurt": "hurt Vesper health=10",
        "wait": "wait 3d care",
        "award": "award pcs 50",
    },
    awards=AWARDS,
    initiative="init",
    reaction_hint="A defence takes `karma=COLOR`; `karma-prompt on` offers Karma on checks too.",
)
