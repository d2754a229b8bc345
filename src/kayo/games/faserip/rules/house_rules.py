"""The five house rules and the table options, each declared once."""

from dataclasses import dataclass, field, replace
from typing import Final

from kayo.core.own_rules import OwnRules
from kayo.core.switches import apply_preset, declared_in, option, switch

_HOUSE: Final = "House rules"
_TABLE: Final = "Table options"
_ON: Final = ("house",)


@dataclass
class Switches:
    # They are stored as a record of their own, and so are compared apart.
    own_rules: OwnRules = field(default_factory=OwnRules, compare=False)

    mystic_health: bool = switch(
        "Mystic Health", _HOUSE, _ON,
        "A mage has a pool of twice the sum of Reason, Intuition, Psyche and his magic rank. A "
        "spell costs its rank number, and a sustained one costs that again every round. With the "
        "pool empty, each spell costs an Endurance rank. The pool refills like Health, at half "
        "the speed, and only after Health and then Endurance ranks are whole.",
        off="Spells cost nothing, and Health and Endurance ranks come back together.",
        ruling="Without a magic rank on the sheet, the best spell's serves. Casting takes no "
        "FEAT, and is paid for even if the attack misses. Upkeep is due as each later round "
        "begins. A cost that is more than is left only empties the pool. Spending a rank takes "
        "the word `overcast`: the spell works first, and nobody starts dying of it, but at Shift "
        "0 the mage passes out. Upkeep on an empty pool ends the spell, unless it was overcast. "
        "Rest that one stage does not need goes to the next, and from Shift 0 a rank returns "
        "before any Health. Those with no pool heal as in the base game.",
    )  # fmt: skip
    mystic_health_ranks: str = option(
        "ranks", ("doubled", "book"),
        "Whether a rank lost to casting takes twice as long to return as one lost to wounds.",
    )  # fmt: skip
    gun_strength: bool = switch(
        "Gun Strength", _HOUSE, _ON,
        "Firing a gun takes a Strength FEAT against its damage rank. A shooter who fails must "
        "make an Endurance FEAT or be stunned, and a gun more than 3 ranks above his Strength "
        "also forces a Slam check. This is harsh: a Typical shooter with a Typical handgun is "
        "stunned by 64% of his own shots, or 40% with stun=any-color.",
        off="Guns have no recoil.",
        ruling="The shot comes first, and recoil is checked once a round. Armor is no help. The "
        "gun's rank is the Strength behind the Slam. A `recoilless` or `mounted` gun is exempt.",
    )  # fmt: skip
    gun_strength_stun: str = option(
        "stun", ("column", "any-color"),
        "With column, the Endurance FEAT is a Stun check. With any-color, only white fails, and "
        "it stuns for 1 round.",
    )  # fmt: skip
    noise: bool = switch(
        "Noise", _HOUSE, _ON,
        "Every shot is as loud as twice the gun's damage number, so a Good (10) gun makes "
        "Excellent (20) noise. Its damage is unchanged.",
        off="Shots have no noise rank.",
        ruling="It is heard as far as a power of its rank reaches, so Excellent noise carries 6 "
        "areas. Each wall or floor between makes it a rank less. kayo counts those on a map, and "
        "otherwise the GM does.",
        acts_in_fights=False,
    )  # fmt: skip
    silencer: bool = switch(
        "Silencer", _HOUSE, _ON,
        "A silencer's rank number comes off the noise: Typical (6) leaves Poor (4) of a noise "
        "of 10.",
        off="A silencer does nothing.",
        ruling="It comes off after the doubling, so a Good (10) gun with that silencer makes "
        "Good (14). Noise stops at 0.",
        needs="noise",
        acts_in_fights=False,
    )  # fmt: skip
    judo: bool = switch(
        "Judo", _HOUSE, _ON,
        "With Judo (Martial Arts A), a defender throws an attacker by making a Strength FEAT at "
        "+1CS against the attacker's Strength. Martial Arts Supreme in the Judo style puts its "
        "own rank in place of Strength: give it as a power, with `style=judo`.",
        off="Judo gives no defence.",
        ruling="The +1CS counts once. `judo` is a defence, which meets the round's next melee, "
        "grappling or charging attack before it is rolled. If the FEAT succeeds the attack fails "
        "and its maker takes a Slam check, with the shifted rank behind it.",
    )  # fmt: skip

    slam_needs_strength: bool = switch(
        "Slams need Strength", _TABLE, (),
        "A Slam or a Stun needs a Strength rank at least equal to the target's Endurance, unless "
        "the attacker has Judo. A power that is fired uses its own rank.",
        off="Any attacker can Slam or Stun any target.",
        house_rule=False,
    )  # fmt: skip
    field_totals: bool = switch(
        "Fields total a round's damage", _TABLE, (),
        "A force field falls once all the damage that it has met in one round exceeds its number.",
        off="A force field meets each attack alone.",
        house_rule=False,
    )  # fmt: skip
    karma_after: bool = switch(
        "Karma after the roll", _TABLE, (),
        "Karma is declared once the roll is seen. A player character is asked after each roll that "
        "he can afford to lift to a better result, and `karma=` costs nothing unless it lifts one.",
        off="Karma is declared before the roll, and costs 10 even if it was not needed.",
        ruling="Lifting a roll still costs at least 10. `ask WHO off` stops the questions.",
        house_rule=False,
    )  # fmt: skip
    healing: bool = switch(
        "Natural healing", _TABLE, _ON,
        "Health comes back with time, by the Endurance number at each step.",
        off="Time heals nothing.",
        house_rule=False,
        acts_in_fights=False,
    )  # fmt: skip
    healing_per: str = option("per", ("hour", "day"), "How long one step of healing takes.")


SWITCHES: Final = declared_in(Switches)


def preset(name: str, book: bool = False, edition: str = "") -> Switches:
    switches = Switches()
    apply_preset(switches, SWITCHES, name, book)
    return switches


def with_own_rules(switches: Switches, own: OwnRules) -> Switches:
    return replace(switches, own_rules=own)
