"""The thirty house rules and the five table options, each declared once."""

from dataclasses import dataclass, field
from typing import Final

from kayo.core.own_rules import OwnRules
from kayo.core.switches import apply_preset, declared_in, option, switch
from kayo.games.hero.rules.editions import FIFTH

_ALL: Final = "All campaigns"
_HEROIC: Final = "Heroic campaigns"
_DOWNTIME: Final = "Downtime"
_CHARACTERISTICS: Final = "Characteristics"
_TABLE: Final = "Table options"

_BOTH: Final = ("superheroic", "heroic")
_HEROIC_ONLY: Final = ("heroic",)
_EVERY_PRESET: Final = ("superheroic", "heroic", "book")


@dataclass
class Switches:
    heroic: bool = False
    edition: str = FIFTH
    # They are stored as a record of their own, and so are compared apart.
    own_rules: OwnRules = field(default_factory=OwnRules, compare=False)

    dcv_hit: bool = switch(
        "Announce the DCV hit", _ALL, _BOTH,
        "The attacker calls out the best DCV that he reached, 11 + OCV - 3d6, so OCV 5 and a "
        "roll of 9 reach DCV 7. The chance to hit is unchanged, and players never learn an "
        "NPC's DCV or how close they came.",
        off="The attack is called as the roll that it needs, such as 11 or less.",
        acts_in_fights=False,
    )  # fmt: skip
    zone_of_control: bool = switch(
        "Zone of control", _ALL, _BOTH,
        "If you have not moved or acted in this Segment, you may abort to a hand-to-hand blow "
        "at -2 OCV on an enemy who moves past you (`intercept`).",
        off="Enemies run past freely.",
        ruling="The mover carries on unless the blow Stuns him, knocks him out or down, or "
        "grabs him. `intercept-grab` takes the Grab maneuver's penalties as well. The blow is "
        "a Strike, with any weapon. `move 6 past=WHO` offers it. So does a Move By or a Grab "
        "By, to its target, whose blow comes first. Against a Move Through, type `intercept` on "
        "the line before. A Passing Strike offers it as a Move By does. "
        "An attack that takes Extra Time cannot intercept. "
        "A teleport passes nobody, and a mover who is invisible or in Darkness must first be "
        "located.",
    )  # fmt: skip
    armor_activation: bool = switch(
        "Levels against armor", _ALL, _BOTH,
        "Combat levels can move an armor's activation roll instead of giving CV: down 1 for "
        "each that the attacker spends (`levels weaken=`), up 1 for each that the wearer "
        "spends (`levels armor=`).",
        off="The activation roll is the one on the sheet.",
        ruling="The wearer may spend any combat level, where the author names DCV levels. "
        "Levels move no roll but that of armor, which Ablative armor gains as it wears.",
    )  # fmt: skip
    surprise_con: bool = switch(
        "An ambush halves CON", _ALL, _BOTH,
        "An ambush does its ordinary STUN, but Stuns a target as if he had half his CON.",
        off="An ambush doubles STUN before defences.",
        ruling="The half rounds up, so CON 23 counts as 12. Knockout bands keep the full CON, "
        "and a target who is already out still takes double STUN. Danger Sense that cancels an "
        "ambush leaves him his whole CON. "
        "An attack that comes again is an ambush only the first time.",
    )  # fmt: skip
    pulled_punch: bool = switch(
        "Easier pulled punches", _ALL, _EVERY_PRESET,
        "A pulled punch is at -1 OCV for every 5d6 in it.",
        off="It is -1 for every 3d6, as before 5th edition.",
        ruling="Only full steps of DC count, and the penalty is never less than -1.",
    )  # fmt: skip
    con_knockout: bool = switch(
        "Knockout bands by CON", _ALL, _BOTH,
        "Down to minus his CON, a knocked-out character knows what is going on and Recovers "
        "every Phase. Every 10 STUN below that slows his Recoveries by a step of the time "
        "chart: Post-Segment 12, 1 minute, 5 minutes and onward. CON 23 holds the first band "
        "to -23.",
        off="The bands end at -10, -20 and -30, and below them the GM decides.",
        ruling="The author's -CON+10 is read as -(CON + 10).",
    )  # fmt: skip
    hard_block: bool = switch(
        "Harder Block", _ALL, _BOTH,
        "The attack is rolled first. To stop it, the Block must reach the same DCV that the "
        "attack reached, so a better blow is harder to block.",
        off="The Block is rolled first, against the attacker's OCV.",
        ruling="The Block is still declared before the attack roll. Against a miss it is not "
        "rolled, which neither makes later blocks harder nor lets the blocker go first. "
        "Block's penalties and price are those of the base game. Missile Deflection is a Block, "
        "and is rolled in the same way.",
    )  # fmt: skip
    heavy_move_through: bool = switch(
        "Heavy Move Through", _ALL, _BOTH,
        "In a Move Through, each level of the attacker's Growth and Density Increase adds 1 to "
        "the BODY that counts for knockback. The damage is the same, and other knockback "
        "resistance adds nothing.",
        off="The attacker's mass makes no difference.",
        ruling="Double Knockback multiplies the BODY rolled, and not the attacker's mass.",
    )  # fmt: skip
    everyman_maneuvers: bool = switch(
        "Everyman maneuvers", _ALL, _BOTH,
        "Everyone has ten more maneuvers at no cost, none of them martial, and may abort to a "
        "harmless Move By Grab that snatches someone from danger (`rescue`).",
        off="There are only the standard maneuvers and those on the sheet.",
        ruling="The author's columns are read as time, OCV and DCV. Someone who wants to be "
        "rescued has DCV 0, and the next attack on them in that Segment misses. "
        "A choke-hold is a grab that can be repeated while it holds. A "
        "clothesline uses the closing speed, and a flying-tackle adds no dice for speed. STR "
        "adds to a killing-strike, up to double. A takedown drops both only if it hits. "
        "Prepared arrows are two rolls with a bow, at any targets. A weapon-bind that hits and "
        "wins a STR contest locks both weapons until either side escapes. The author's LOW is "
        "Lack of Weakness.",
    )  # fmt: skip
    delaying: bool = switch(
        "Delaying element", _ALL, _BOTH,
        "A martial maneuver may be built with `delaying`, for 1 point, or for none on a Block. "
        "If it succeeds and the two next act in the same Segment, the target acts after you.",
        off="The element does nothing.",
    )  # fmt: skip
    heroic_interpose: bool = switch(
        "Heroic Interpose", _ALL, _BOTH,
        "Abort, move up to a half move, and lend a victim any amount of your DCV (`interpose`). "
        "An attack that falls short of the victim's raised DCV is tried against your lowered "
        "one. Other attackers meet the better of that and half your DCV. You must be able to "
        "perceive the attack.",
        off="Nobody can take a blow for another.",
        ruling="The victim is covered for one attack, and you are exposed until your next "
        "Phase. It is no use against an ambush, a mental or area attack, or while you are blind. "
        "Nor is it against an attack with invisible effects, or an attacker whom no targeting "
        "sense of yours reaches. Nobody who is enraged interposes.",
    )  # fmt: skip
    held_breath: bool = switch(
        "Holding your breath", _ALL, _BOTH,
        "While you hold your breath, Post-Segment 12 costs 5 END and gives no Recovery. That "
        "replaces the usual drowning rules.",
        off="Every Phase costs at least 1 END, then STUN, and once you are out, 1 BODY.",
        ruling="No other Recovery can be taken either. "
        "Incantations cannot be spoken meanwhile, and an END Reserve still recovers. "
        "Regeneration waits until he breathes. "
        "Whoever has Life Support for it need not hold his breath.",
    )  # fmt: skip
    held_breath_shortfall: str = option(
        "shortfall", ("burn", "none"),
        "With burn, END that you lack burns STUN, and once you are out you lose 1 BODY a Turn. "
        "With none, the rule stands as written and nobody drowns.",
    )  # fmt: skip
    super_push: bool = switch(
        "Pushing at will", _ALL, ("superheroic",),
        "A character pushes when he likes, unless the GM calls for an EGO roll (`check`). If "
        "that fails, he acts without the extra points and pays their END all the same.",
        off="A failed EGO roll costs no extra END.",
        ruling="A push is paid from his own END, never from a reserve, and adds only to the "
        "first roll of an attack that comes again.",
    )  # fmt: skip
    con_recovery: bool = switch(
        "Recovery by CON roll", _ALL, _BOTH,
        "At -21 STUN or worse, a hero may make a CON roll once a Turn to take a Recovery, at -1 "
        "for every 10 STUN below 0. He may not while his BODY is below 0.",
        off="Recoveries come only as the knockout band allows.",
        ruling="The roll is made at Post-Segment 12, unless a Recovery is due then anyway. Only "
        "full tens count, so -21 gives -2. A hero's duplicates, and the beings that obey him, "
        "roll too.",
    )  # fmt: skip
    con_recovery_who: str = option("who", ("pcs", "all"), "Whether NPCs get the roll too.")
    stepped_sweep: bool = switch(
        "Stepped Sweep", _ALL, _BOTH,
        "A Sweep's first blow is at -2 OCV, and each later one at 2 worse than the last.",
        off="Every blow is at -2 for each blow after the first: -6 on all of four.",
        ruling="Everything else about Sweep is unchanged. Two-Weapon Fighting takes 2 off the "
        "penalty of every blow. A spray is no Sweep.",
    )  # fmt: skip
    stepped_sweep_miss: str = option(
        "miss", ("ends", "continues"), "Whether the blows after a miss are still made."
    )

    big_targets: bool = switch(
        "Big targets", _HEROIC, _HEROIC_ONLY,
        "The DCV that a target loses for his size also comes off the penalty for aiming at a "
        "part of him.",
        off="The penalty to aim is the same on any target.",
        ruling="The penalty never becomes a bonus. A placed shot's is lessened too, and penalty "
        "levels come off what is left.",
        needs="hit-locations",
    )  # fmt: skip
    big_targets_loss: str = option(
        "loss", ("size", "any"),
        "With size, only Growth counts, as in the author's example. With any, so does a "
        "maneuver's flat DCV penalty.",
    )  # fmt: skip
    drifting_aim: bool = switch(
        "Drifting aim", _HEROIC, _HEROIC_ONLY,
        "Aim loosely (`drift=`) for -2 OCV, or -3 at the vitals. The location is rolled, then "
        "slides 1 toward your aim for every full 2 by which you hit. Hit by 5 at the head, and "
        "a 9 slides to 7, an arm.",
        off="The only way to aim is at the location's full penalty.",
        ruling="It stops sliding as soon as it is in the location that you wanted.",
        needs="hit-locations",
    )  # fmt: skip
    interposing_block: bool = switch(
        "Interposing Block", _HEROIC, _HEROIC_ONLY,
        "For a half Phase or an abort, and -1 DCV, a block roll lets you choose where a blow "
        "lands. It still does its damage, and you do not go first afterwards.",
        off="The defender has no say in the location.",
        ruling="It is rolled like whichever Block is in force and beats any aim. It may be "
        "declared after the hit, until the location is rolled. It fails if you are ambushed or "
        "cannot perceive the attacker, or if he hides his aim with Sleight of Hand (`masked`).",
        needs="hit-locations",
    )  # fmt: skip
    interposing_block_ocv: str = option(
        "ocv", ("1", "-1"), "The block roll's OCV: the author's table has +1 and his text -1."
    )
    body_saps_stun: bool = switch(
        "Wounds sap STUN", _HEROIC, _HEROIC_ONLY,
        "Until it heals, each point of BODY that you have lost takes 2 off your maximum STUN.",
        off="Maximum STUN ignores wounds.",
        ruling="The damage comes first, and STUN is then cut to the new maximum. The cut never "
        "Stuns, and the maximum never falls below 1. "
        "A change of form, and a duplicate's rejoining, count the cut as STUN lost. "
        "Simplified Healing restores BODY first, and so makes room for its STUN.",
    )  # fmt: skip
    heroic_knockback: bool = switch(
        "Heroic knockback", _HEROIC, _HEROIC_ONLY,
        'A blow that does BODY and rolls knockback knocks its target down, and moves him 1" for '
        'every full 5" rolled.',
        off="The target flies the whole distance.",
        ruling="Knockback resistance comes off before the division, and Double Knockback and "
        "Shrinking count before it. An attack that does no BODY knocks back only with body=rolled.",
        needs="knockback",
    )  # fmt: skip
    heroic_knockback_body: str = option(
        "body", ("taken", "rolled"),
        "Whether the blow must get BODY past the defences, or need only roll some.",
    )  # fmt: skip
    focused_martial_dcv: bool = switch(
        "Focused martial DCV", _HEROIC, _HEROIC_ONLY,
        "A martial maneuver gives its whole DCV bonus against its target and half against all "
        "others, so a Martial Block is +2 against one foe and +1 against his friends.",
        off="The whole bonus counts against everyone.",
        ruling="The half rounds up. Penalties and levels are left whole, and so is the bonus of "
        "a maneuver that has no target. A shield's bonus is never halved by it.",
    )  # fmt: skip
    worsening_wounds: bool = switch(
        "Worsening wounds", _HEROIC, _HEROIC_ONLY,
        "Paramedics closes a wound without healing it, and exertion opens it again. In each "
        "Phase of exertion, rolling under the BODY that you have lost costs 1 BODY and 3 STUN.",
        off="A treated wound stays closed.",
        ruling="Anyone who has lost BODY can be treated. The roll is 3d6, must be strictly "
        "under, and has no automatic result. Exertion is attacking, pushing, using STR or "
        "making a full move. It restarts a loss of BODY that had been stopped, and the rolls "
        "go on until the wound has healed. So treating someone who is not dying can only harm "
        "him, unless he is Bleeding. A wound that tears starts to bleed again. "
        "Healing and Regeneration close no wound for good until all its BODY is back. "
        "Switching a power or keeping it up is no exertion.",
    )  # fmt: skip
    worsening_wounds_when: str = option(
        "when", ("treated", "any"), "Whether a wound that nobody has treated can worsen too."
    )
    heroic_push: bool = switch(
        "Heroic pushing", _HEROIC, _HEROIC_ONLY,
        "Every push needs an EGO roll. It gives 5 points, and 1 more for every full 2 by which "
        "the roll is made, at 1 END a point. This comes before super-push.",
        off="A heroic push gives 5 points, and 1 more for every point of margin.",
        ruling="The base game's limit of 10 points still holds.",
    )  # fmt: skip
    heroic_push_failure_end: str = option(
        "failure-end", ("0", "5"),
        "The END that a failed push costs. The author charges for the points gained here, and "
        "for the points sought in super-push.",
    )  # fmt: skip
    weapon_sweep: bool = switch(
        "Weapon sweeps", _HEROIC, _HEROIC_ONLY,
        "Any plain strike can be swept, but only a weapon can hit the same target twice, and "
        "then its blows lose 5 STR, even to below its STR minimum. A ranged weapon that is "
        "`automatic` can sweep too, and always loses that STR.",
        off="Any hand-to-hand attack may repeat a target at full STR.",
        ruling="The OCV is that of whichever Sweep is in force.",
    )  # fmt: skip
    weapon_sweep_str: str = option(
        "str", ("growing", "flat"), "Whether the blows lose 5, 10, 15 and so on, or 5 each."
    )
    str_minimum_damage: bool = switch(
        "STR minimum costs damage", _HEROIC, _EVERY_PRESET,
        "Every 5 STR that you lack for a hand-to-hand weapon costs 1 DC as well as 1 OCV. With "
        "STR 9, a 1d6+1 sword that needs 10 does 1d6.",
        off="Lacking the STR costs only OCV.",
        ruling="Part of 5 counts as 5, as in the author's example.",
    )  # fmt: skip

    learning: bool = switch(
        "Learning a skill", _DOWNTIME, _BOTH,
        "A new skill takes a month (`learn`). An INT roll makes that a step of the time chart "
        "shorter for every full 2 by which it is made, or a step longer for every full 3 by "
        "which it is missed. A teacher's roll is complementary, and the GM may add for "
        "equipment and setting.",
        off="A new skill can be bought at once.",
        ruling="A language takes a step longer. Without a teacher you lose only his bonus, and "
        "the GM may note a lower price in money. The skill still costs experience. There is no "
        "second roll until the time has passed.",
        acts_in_fights=False,
    )  # fmt: skip
    training: bool = switch(
        "Training a skill", _DOWNTIME, _BOTH,
        "To improve a skill (`train`), roll its number or more on 3d6. Add 1 for every step of "
        "the time chart beyond a day, and the GM's bonus for equipment and setting. A teacher's "
        "roll is complementary, at +1 for every step beyond a Turn that he gives, up to +6. A "
        "skill that has no roll, or a combat level (`train levels`), takes an INT roll with the "
        "same bonuses, unless the GM waives it.",
        off="A skill can be improved at once.",
        ruling="An 18 always succeeds. Success lets you buy +1 with experience when the time "
        "has passed. After a failure, that time must pass before another roll.",
        acts_in_fights=False,
    )  # fmt: skip
    characteristic_cap: bool = switch(
        "Characteristic cap", _DOWNTIME, _HEROIC_ONLY,
        "Experience can take a characteristic at most 5 above where it began, whatever its "
        "maximum.",
        off="Experience can raise it without limit.",
        ruling="Creation ends at the first award of experience. For a figured characteristic, "
        "only the points bought count.",
        acts_in_fights=False,
    )  # fmt: skip

    sellback_floor: bool = switch(
        "Nothing sold below 5", _CHARACTERISTICS, _BOTH,
        "A characteristic cannot be lowered to less than 5.",
        off="It can be lowered to 1.",
        ruling="A figured base may be under 5 by itself. It just cannot be sold.",
        acts_in_fights=False,
    )  # fmt: skip
    slow_dying: bool = switch(
        "Slow dying", _CHARACTERISTICS, _BOTH,
        "Outside a fight, a dying character loses 1 BODY a minute.",
        off="He loses 1 BODY a Turn, in a fight or out of one.",
        acts_in_fights=False,
    )  # fmt: skip

    hit_locations: bool = switch(
        "Hit locations", _TABLE, _HEROIC_ONLY,
        "Each blow lands on a part of the body, which multiplies its STUN and BODY.",
        off="Killing STUN is multiplied by a die, and nobody can aim.",
        house_rule=False,
    )  # fmt: skip
    knockback: bool = switch(
        "Knockback", _TABLE, _BOTH,
        "A blow can knock its target down or send him flying.",
        off="Only maneuvers knock a target down.",
        house_rule=False,
    )  # fmt: skip
    maxima: bool = switch(
        "Characteristic maxima", _TABLE, _HEROIC_ONLY,
        "Points bought above a characteristic's maximum cost double.",
        off="Every point costs the same.",
        house_rule=False,
        acts_in_fights=False,
    )  # fmt: skip
    bleeding: bool = switch(
        "Bleeding", _TABLE, (),
        "Whoever loses BODY bleeds. At each Post-Segment 12 he rolls 1d6 for every 5 BODY lost or "
        "part of 5, up to 6d6, and loses the total in STUN, and 1 BODY if any die shows 6. "
        "Paramedics stops it. So does a low roll, if he is resting or knocked out.",
        off="Only the dying lose more BODY.",
        ruling="Resting is being outside the fight. A wound from before the option was switched "
        "on does not bleed. The rolls come every Turn, even with slow-dying.",
        house_rule=False,
    )  # fmt: skip
    str_end: bool = switch(
        "END for STR", _TABLE, _BOTH,
        "Using STR costs END.",
        off="Using STR is free.",
        house_rule=False,
    )  # fmt: skip
    str_end_per: str = option(
        "per", ("10", "5"), "The STR that 1 END pays for. Heroic games start at 5."
    )


SWITCHES: Final = declared_in(Switches)


def preset(genre: str, book: bool = False, edition: str = "") -> Switches:
    """The switches of a superheroic or heroic game."""
    heroic = genre == "heroic"
    switches = Switches(heroic, edition or FIFTH, str_end_per="5" if heroic else "10")
    apply_preset(switches, SWITCHES, genre, book)
    return switches
