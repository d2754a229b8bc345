"""What a table's own rules can say in FASERIP."""

from pathlib import Path

from kayo.core.own_rules import RuleChange
from kayo.errors import UnreadableError
from kayo.games.faserip.data import catalogue
from kayo.games.faserip.rules import sums
from kayo.games.faserip.rules.character.condition import CONDITION_NAMES
from kayo.games.faserip.rules.circumstances import COLOR, COLUMN, POWER_ROW, SFX, STUNT_COST_KEY
from kayo.games.faserip.rules.combat.columns import ATTACKS, CHECKS, DEFENCES, ESCAPE
from kayo.games.faserip.rules.ranks import COLORS
from kayo.games.own_rules.vocabulary import (
    ON_AN_ATTACK,
    ON_ITS_OWNER,
    ConditionTerm,
    RowTerm,
    SumTerm,
    Vocabulary,
    character_terms,
)
from kayo.text.spelling import advice, exact, quoted
from kayo.text.words import Words, whole

_BEFORE_THE_ROLL = (*ON_AN_ATTACK, COLUMN, SFX)
_AFTER_THE_ROLL = (*_BEFORE_THE_ROLL, COLOR)
_CAST = (
    "pc Ann ex ex rm ex gd gd ex magic=rm; give Ann gun pistol damage=10; "
    "give Ann spell bolt rank=rm column=force; npc Bob gd gd gd rm ty ty ty; give Bob armor hide 10"
)
_PUNCH = "Ann: blunt Bob roll=50"
_COLUMNS = (*ATTACKS, "missile", "touch")
_ROLLS = (*DEFENCES, ESCAPE.id, *CHECKS)

_SUMS = [
    SumTerm(
        sums.SHIFT, "an attack's column shift", "an attack's column shift", _BEFORE_THE_ROLL,
        "Ann: blunt Bob roll=38",
    ),
    SumTerm(
        sums.FEAT_SHIFT, "the column shift of a FEAT", "that of any other roll",
        (*ON_ITS_OWNER, COLUMN), "Ann: feat agility roll=38",
    ),
    SumTerm(sums.DAMAGE, "the damage done", "the points, before armor", _AFTER_THE_ROLL, _PUNCH),
    SumTerm(
        sums.ARMOR, "the target's armor", "all that armor, a field or a block takes off a blow",
        _AFTER_THE_ROLL, _PUNCH,
    ),
    SumTerm(
        sums.INITIATIVE, "a side's initiative", "a side's total, if it holds for anybody on it",
        ON_ITS_OWNER, "fight init=5,6",
    ),
    SumTerm(
        sums.SPELL_COST, "a spell's cost", "the Mystic Health to cast it, or keep it for a round",
        (*ON_ITS_OWNER, COLUMN, SFX), "Ann: bolt Bob roll=50", "mystic-health",
    ),
    SumTerm(
        sums.NOISE, "a gun's noise", "a shot's noise number", ON_ITS_OWNER,
        "Ann: pistol Bob roll=50", "noise", acts_in_fights=False,
    ),
    SumTerm(
        sums.HEALING, "natural healing", "the points that one step of rest gives", ON_ITS_OWNER,
        "hurt Ann health=70; wait 1h", "healing", acts_in_fights=False,
    ),
    SumTerm(
        sums.KARMA_MINIMUM, "the least Karma that a roll costs", "the 10 for declaring Karma",
        ON_ITS_OWNER, "Ann: feat agility karma=green roll=38",
    ),
]  # fmt: skip

_WORDED = {
    "out": "unconscious",
    "partial-hold": "in a partial hold",
    "holding": "holding an action",
    "field-down": "without a field that has fallen",
    "armor-ruined": "in ruined armor",
}
_CONDITIONS = character_terms(list(CONDITION_NAMES), _WORDED) | {
    COLUMN: ConditionTerm(
        "the column is {}",
        {name: name for name in (*_COLUMNS, *_ROLLS)},
        only={named: _ROLLS if named == sums.FEAT_SHIFT.id else _COLUMNS for named in sums.SUMS},
    ),
    COLOR: ConditionTerm("the result is {}", {name: name for name in COLORS[1:]}),
    SFX: ConditionTerm(
        "its special effect is {}", {name: name for name in catalogue.SFX}, takes_any=True
    ),
}


def _read_power(typed: str, words: Words, verbs: list[str]) -> RuleChange:
    name = exact(typed, catalogue.POWERS)
    if name is None:
        hint = advice(typed, catalogue.POWERS, "rules powers")
        raise UnreadableError(f"There is no power {quoted(typed)}. {hint}")
    found = words.take_all({STUNT_COST_KEY: whole(0, 10_000)}, "A power")
    if not found:
        raise UnreadableError(f"That needs a price, as in `power {name} {STUNT_COST_KEY}=50`.")
    return RuleChange(POWER_ROW, name, fields=((STUNT_COST_KEY, str(found[STUNT_COST_KEY])),))


_POWER = RowTerm(
    "Change the price of a power's stunts",
    f"power KIND {STUNT_COST_KEY}=N",
    "changes the Karma that each try at a stunt of that power costs.",
    _read_power,
    lambda it: f"A stunt with {it.subject} costs {dict(it.fields)[STUNT_COST_KEY]} Karma.",
    lambda it: (
        f"give Ann power example as={it.subject} rank=rm; set Ann karma=500; "
        'Ann: stunt example "a new trick" roll=50'
    ),
    tuple(catalogue.POWERS),
    "flight",
    (f"{STUNT_COST_KEY}=",),
    {STUNT_COST_KEY: "50"},
    acts_in_fights=False,
)

VOCABULARY = Vocabulary(
    {term.named.id: term for term in _SUMS},
    _CONDITIONS,
    {POWER_ROW: _POWER},
    lambda sheet: sheet.tags,
    "",
    _CAST,
    "add damage=10 if color=red",
    Path(catalogue.__file__).with_name("popular_rules.toml"),
)
