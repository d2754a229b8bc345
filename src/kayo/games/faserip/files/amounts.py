"""The rank of each power on a sheet, for the lab to turn up or down."""

from dataclasses import replace

from kayo.games.faserip.data.catalogue import ATTACK
from kayo.games.faserip.rules.character.sheet import Power, Sheet
from kayo.games.faserip.rules.rank_names import rank_number, spell_rank
from kayo.games.faserip.rules.ranks import RANKS, SHIFT_Z
from kayo.games.sheets import Amount
from kayo.text.words import read_value


def _amount(power: Power) -> Amount:
    numbers = sorted({power.number, *(rank.standard for rank in RANKS[1 : SHIFT_Z + 1])})
    force = power.number if power.mechanism == ATTACK else 0
    return Amount(spell_rank(power.number), tuple(map(spell_rank, numbers)), force)


def amounts(sheet: Sheet) -> dict[str, Amount]:
    return {name: _amount(power) for name, power in sheet.powers.items()}


def with_amount(sheet: Sheet, name: str, typed: str) -> Sheet:
    changed = replace(sheet.powers[name], number=read_value(name, typed, rank_number))
    return replace(sheet, powers=sheet.powers | {name: changed})
