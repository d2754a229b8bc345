"""What a table's own rules can say in Hero."""

from pathlib import Path

from kayo.core.own_rules import TARGET, RuleChange
from kayo.core.sums import NamedSum
from kayo.games.hero.data import catalogue
from kayo.games.hero.data.catalogue import POWERS
from kayo.games.hero.files import own_maneuvers, own_prices
from kayo.games.hero.files.own_maneuvers import effect_of
from kayo.games.hero.rules import sums
from kayo.games.hero.rules.character.condition import CONDITIONS
from kayo.games.hero.rules.circumstances import (
    DAMAGE_KIND,
    LOCATION,
    MANEUVER,
    NATURAL,
    RANGE,
    SFX,
)
from kayo.games.hero.rules.combat.locations import LOCATIONS
from kayo.games.hero.rules.combat.maneuvers import MANEUVERS, Maneuver
from kayo.games.hero.rules.combat.ruled_maneuvers import MANEUVER_ROW, WITHOUT
from kayo.games.hero.rules.points.own_prices import (
    CHARACTERISTIC_ROW,
    COST,
    POWER_ROW,
    TIMES,
    listed_price,
)
from kayo.games.hero.rules.verbs.registry import VERBS
from kayo.games.own_rules.vocabulary import (
    ON_AN_ATTACK,
    ON_ITS_OWNER,
    ConditionTerm,
    RowTerm,
    SumTerm,
    Vocabulary,
    character_terms,
)
from kayo.text.words import spelt

_BEFORE_THE_ROLL = (*ON_AN_ATTACK, RANGE, DAMAGE_KIND, MANEUVER, LOCATION, SFX)
_AFTER_THE_ROLL = (*_BEFORE_THE_ROLL, NATURAL)
_CAST = (
    "npc Ann str=30 dex=18 end=60; give Ann attack pistol 2d6 killing ranged; "
    "give Ann skill stealth; npc Bob dex=18 con=18 pd=8 body=15 rec=8 stun=40"
)
_PUNCH = "Ann: strike Bob hit=9"
_SHOT = "Ann: pistol Bob hit=6"


def _of_an_attack(
    named: NamedSum, title: str, about: str, example: str, needs: str = ""
) -> SumTerm:
    is_late = named in sums.AFTER_THE_HIT or named is sums.DC
    keys: tuple[str, ...] = _AFTER_THE_ROLL if is_late else _BEFORE_THE_ROLL
    if named is sums.END:  # which is paid once, after every target has been dealt with
        keys = tuple(key for key in keys if key != TARGET)
    return SumTerm(named, title, about, keys, example, needs)


_SUMS = [
    _of_an_attack(sums.OCV, "OCV", "OCV, before any halving", "Ann: strike Bob hit=12"),
    _of_an_attack(sums.DCV, "DCV", "DCV, before any halving", "Ann: strike Bob hit=11"),
    _of_an_attack(
        sums.BLOCK, "the chance to Block", "the blocker's number; more is easier",
        "Bob: block; Ann: strike Bob block=12",
    ),
    _of_an_attack(sums.DC, "an attack's Damage Classes", "an attack's Damage Classes", _PUNCH),
    _of_an_attack(
        sums.STUN_MULTIPLIER, "the STUN multiplier",
        "a killing attack's, from its die or its location", f"{_SHOT} dmg=7 mult=6",
    ),
    _of_an_attack(
        sums.DEFENCE, "the target's defence", "PD or ED; what is added is not resistant", _PUNCH
    ),
    _of_an_attack(sums.STUN, "the STUN taken", "the STUN taken, after defences", _PUNCH),
    _of_an_attack(sums.BODY, "the BODY taken", "the BODY taken, after defences", f"{_SHOT} dmg=7"),
    _of_an_attack(
        sums.STUN_THRESHOLD, "the STUN that one can take without being Stunned",
        "the most STUN that does not Stun, which is CON", f"{_PUNCH} dmg=27/7",
    ),
    _of_an_attack(
        sums.KNOCKBACK, "the distance of knockback", "its distance, if there is any",
        f"{_PUNCH} dmg=27/9 kb=3", "knockback",
    ),
    _of_an_attack(sums.END, "an action's END cost", "an action's cost; not upkeep", _PUNCH),
    SumTerm(
        sums.RECOVERY, "every Recovery", "the STUN and END of any Recovery", ON_ITS_OWNER,
        "hurt Bob stun=25; Bob: recover",
    ),
    SumTerm(
        sums.POST_12_RECOVERY, "the Post-Segment 12 Recovery", "those of the free one alone",
        ON_ITS_OWNER, "hurt Bob stun=25; fight; next; next",
    ),
    _of_an_attack(
        sums.RANGE_PENALTY, "the range penalty", "the OCV lost to range; more is harder",
        "Ann: pistol Bob range=16 hit=9",
    ),
    _of_an_attack(
        sums.AIM_PENALTY, "the penalty for aiming", "the OCV lost to `aim=`; more is harder",
        f"{_SHOT} aim=head", "hit-locations",
    ),
    SumTerm(
        sums.ROLL, "skill and characteristic rolls", "a skill's or a characteristic's number",
        ON_ITS_OWNER, "Ann: check stealth roll=14",
    ),
]  # fmt: skip

_WORDED = {
    "out": "knocked out",
    "stunned": "Stunned",
    "grabbing": "holding somebody",
    "bound": "in a weapon bind",
    "desolid": "Desolidified",
    "walled": "behind a wall",
    "holding": "holding an action",
    "aborted": "acting on an abort",
    "holding-breath": "not breathing",
}
_SPECIAL_EFFECTS = ("physical", "energy", "fire", "cold", "electricity", "magic", "poison", "sonic")
_CONDITIONS = character_terms(list(CONDITIONS), _WORDED) | {
    RANGE: ConditionTerm(
        "the attack is {}",
        {"hand-to-hand": "hand to hand", "ranged": "ranged", "mental": "mental"},
        only={
            sums.RANGE_PENALTY.id: ("ranged",),
            **{
                it.id: ("hand-to-hand", "ranged")
                for it in (sums.BLOCK, sums.DEFENCE, sums.KNOCKBACK)
            },
        },
    ),
    DAMAGE_KIND: ConditionTerm(
        "it does {} damage",
        {"normal": "normal", "killing": "killing"},
        only={sums.STUN_MULTIPLIER.id: ("killing",)},
    ),
    MANEUVER: ConditionTerm(
        "the maneuver is {}",
        {name: it.title() for name, it in MANEUVERS.items() if it.attack},
        takes_any=True,
        aliases=VERBS.aliases(),
        objections={
            name: f"maneuver= is the attacker's; `maneuver {name} dcv=N` changes a defence."
            for name, it in MANEUVERS.items()
            if not it.attack
        },
    ),
    LOCATION: ConditionTerm(
        "the location is the {}",
        {name: name for name in LOCATIONS},
        needs="hit-locations",
    ),
    SFX: ConditionTerm(
        "its special effect is {}", {name: name for name in _SPECIAL_EFFECTS}, takes_any=True
    ),
    NATURAL: ConditionTerm("the dice to hit show {}", {str(it): str(it) for it in range(3, 19)}),
}


def _describe_maneuver(change: RuleChange) -> str:
    fields, title = dict(change.fields), Maneuver(change.subject).title()
    usual = MANEUVERS.get(change.subject)
    if usual is None:
        values = [f"{key.upper()} {int(fields.get(key, 0)):+}" for key in ("ocv", "dcv")]
        return f"Anyone can use {title}: {', '.join(values)}; {effect_of(change.fields) or 'STR'}."
    numbers = {"ocv": ("OCV {:+}", usual.ocv), "dcv": ("DCV {:+}", usual.dcv)}
    numbers["dice"] = "{:+}d6", usual.dice
    parts = [
        f"{form.format(int(fields[key]))} instead of {form.format(before)}"
        for key, (form, before) in numbers.items()
        if key in fields
    ]
    parts.append(effect_of(pair for pair in change.fields if pair[0] not in numbers))
    return f"{title} is changed: {'; '.join(filter(None, parts))}."


def _maneuver_example(change: RuleChange) -> str:
    name = change.subject
    usual = MANEUVERS.get(name)
    learnt = f"give Ann,Bob maneuver {name}; " if usual is not None and usual.martial else ""
    keys = dict(change.fields).keys()
    is_defence = not usual.attack if usual else not keys.isdisjoint(("block", "dodge", "abort"))
    if is_defence and change.operation != WITHOUT:
        return f"{learnt}Bob: {name}; Ann: strike Bob hit=8"
    return f"{learnt}Ann: {name}" + ("" if is_defence else " Bob hit=9")


def _describe_power_price(change: RuleChange) -> str:
    fields, row = dict(change.fields), POWERS[change.subject]
    if TIMES in fields:
        return f"{row.title} costs {fields[TIMES]} times its usual price."
    usual = " or ".join(dict.fromkeys(str(listed_price(row, edition)) for edition in row.rates))
    return f"{row.title} costs {fields[COST]} where the book asks {usual}."


def _power_example(change: RuleChange) -> str:
    row = POWERS[change.subject]
    amount = "4d6" if row.dice["5e"] else "10" if any(row.rates.values()) else ""
    return f"give Ann power example {row.id} {amount}"


_ROWS = {
    MANEUVER_ROW: RowTerm(
        "Change or add a maneuver",
        "maneuver NAME ELEMENTS",
        "changes a maneuver, or adds one that anybody can use. The elements are those of a "
        "martial maneuver, such as ocv=-1 dcv=2 dice=2 throw, and half-dcv and phase=half|full.",
        own_maneuvers.read_maneuver_change,
        _describe_maneuver,
        _maneuver_example,
        tuple(own_maneuvers.CHANGEABLE),
        "dodge",
        spelt(own_maneuvers.READERS),
        {"ocv": "", "dcv": "4", "dice": ""},
    ),
    WITHOUT: RowTerm(
        "Take a maneuver away",
        "without MANEUVER",
        "takes a maneuver away from everybody.",
        own_maneuvers.read_removal,
        lambda change: f"Nobody can use {Maneuver(change.subject).title()}.",
        _maneuver_example,
        tuple(own_maneuvers.REMOVABLE),
        "takedown",
    ),
    POWER_ROW: RowTerm(
        "Change a power's price",
        "power KIND cost=N|times=N",
        "changes what is paid for a power. Its Active Points, and so its END, stay the book's.",
        own_prices.read_power_price,
        _describe_power_price,
        _power_example,
        tuple(own_prices.PRICED_POWERS),
        "flight",
        (f"{COST}=", f"{TIMES}="),
        {COST: "", TIMES: "0.5"},
        acts_in_fights=False,
    ),
    CHARACTERISTIC_ROW: RowTerm(
        "Change a characteristic's price",
        "characteristic NAME cost=N",
        "changes what is paid for each point of it.",
        own_prices.read_characteristic_price,
        lambda change: f"Each point of {change.subject.upper()} costs {dict(change.fields)[COST]}.",
        lambda change: f"npc Cy {change.subject}=20",
        tuple(own_prices.PRICED_CHARACTERISTICS),
        "str",
        (f"{COST}=",),
        {COST: "2"},
        acts_in_fights=False,
    ),
}

VOCABULARY = Vocabulary(
    {term.named.id: term for term in _SUMS},
    _CONDITIONS,
    _ROWS,
    lambda sheet: sheet.tags,
    "-knockback +everyman-maneuvers",
    _CAST,
    "add ocv=2 if target=prone",
    Path(catalogue.__file__).with_name("popular_rules.toml"),
)
