"""A character sheet. Every rank on it is held as its number."""

from dataclasses import dataclass, field, replace
from typing import Final

from kayo.games.faserip.data import catalogue
from kayo.games.faserip.data.catalogue import AIMED, ATTACK, KINDS, POWERS, STYLE, PowerRow
from kayo.games.faserip.data.names import row_for
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.ranks import RANKS, shifted_number

PHYSICAL: Final = ("fighting", "agility", "strength", "endurance")
MENTAL: Final = ("reason", "intuition", "psyche")
ABILITIES: Final = [*PHYSICAL, *MENTAL]

GUN: Final = "gun"
WEAPON: Final = "weapon"
SPELL: Final = "spell"
POWER: Final = "power"
ARMOR: Final = "armor"
FIELD: Final = "field"

JUDO: Final = "judo"

# A typed column or shield only adjusts these mechanisms. It takes the place of any other.
_ADJUSTABLE: Final = (ATTACK, ARMOR, FIELD, STYLE)


@dataclass(frozen=True)
class Power:
    """Anything with a rank of its own: a gun, a weapon, a spell, armor, or a power."""

    name: str
    kind: str
    number: int
    row: PowerRow  # given by `typed_as`, its name or its kind, and never stored
    # What was typed in place of the row's own. An empty shield takes the row's away.
    typed_column: str | None = None
    typed_shield: str | None = None
    typed_style: str | None = None
    sustained: bool = False
    material: int = 0
    silencer: int = 0
    recoilless: bool = False
    mounted: bool = False
    typed_as: str = ""
    typed_sfx: tuple[str, ...] = ()
    typed_area: bool = False
    device: bool = False  # a power that is not inborn
    weapon_type: str = ""
    use: str = ""  # which use of the sheet's power this is, if it is not the power itself

    @property
    def mechanism(self) -> str:
        """What it does when it is used. One that attacks may be a shield as well."""
        if self.column:
            return ATTACK
        if self.typed_shield is not None:
            return self.typed_shield or catalogue.RANK
        return self.row.mechanism

    @property
    def sfx(self) -> tuple[str, ...]:
        return self.typed_sfx or self.row.sfx

    @property
    def is_area(self) -> bool:
        return self.typed_area or self.row.area

    @property
    def column(self) -> str:
        """The attack that it makes, if any."""
        return self.row.column if self.typed_column is None else self.typed_column

    @property
    def shield(self) -> str:
        """ARMOR or FIELD, if it protects."""
        if self.typed_shield is not None:
            return self.typed_shield
        mechanism = self.row.mechanism
        return mechanism if mechanism in (ARMOR, FIELD) else ""

    @property
    def style(self) -> str:
        """A martial art is mastered, and cannot be cast."""
        if self.kind == SPELL:
            return ""
        return self.row.style if self.typed_style is None else self.typed_style

    def is_carried(self) -> bool:
        return self.kind in (GUN, WEAPON)

    def material_number(self) -> int:
        """What it is made of, or turns him into. It is 0 if nothing says."""
        named = [rank.standard for rank in RANKS if rank.name == self.row.material]
        return self.material or (named[0] if named else 0)

    def is_inborn(self) -> bool:
        return self.kind == POWER and not self.device

    def is_aimed(self) -> bool:
        return self.mechanism in AIMED

    def has(self, trait: str) -> bool:
        return trait in self.row.traits

    def used_as(self, use: str) -> "Power":
        """One of its row's other uses, as a power in its own right."""
        row = self.row.uses.get(use)
        if row is None:
            return self
        # A fire control's bolt is of fire, but its shield is not good only against fire.
        sfx = row.sfx or (() if row.mechanism in catalogue.DEFENCES else self.sfx)
        number = shifted_number(self.number, row.shift)
        return replace(
            self,
            row=row,
            number=number,
            use=use,
            typed_sfx=sfx,
            typed_column=None,
            typed_shield=None,
        )


def new_power(name: str, kind: str, number: int, typed_as: str = "") -> Power:
    """An item as the catalogue has it, before any options are applied."""
    row = POWERS[typed_as] if typed_as else row_for(name, kind) or KINDS[kind]
    return Power(name, kind, number, row, typed_as=typed_as)


def with_typed_words(usual: Power, column: str | None, shield: str | None) -> Power:
    """`column=`, `armor` and `field` win over what its name says that it does."""
    row = usual.row
    if (column or shield) and row.mechanism not in _ADJUSTABLE:
        row = KINDS[POWER]
    elif column and column != row.column and row.mechanism == ATTACK:
        row = PowerRow(ATTACK, row.column, sfx=row.sfx, area=row.area)
    return replace(usual, row=row, typed_column=column, typed_shield=shield)


@dataclass(frozen=True)
class Sheet:
    abilities: dict[str, int]
    # What a stated Health or Karma has beyond its sum, so that it follows later changes.
    extra_health: int = 0
    extra_karma: int = 0
    magic: int | None = None
    resources: int | None = None
    popularity: int | None = None
    powers: dict[str, Power] = field(default_factory=dict)
    talents: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # such as robot

    def health(self) -> int:
        total = self.extra_health
        for key in PHYSICAL:
            total += self.abilities[key]
        return max(1, total)

    def karma(self) -> int:
        return max(0, self.mental_health() + self.extra_karma)

    def mental_health(self) -> int:
        return sum([self.abilities[key] for key in MENTAL])


def mystic_pool(sheet: Sheet, switches: Switches) -> int | None:
    """Full Mystic Health, for those who have any."""
    magic = magic_number(sheet) if switches.mystic_health else None
    return None if magic is None else 2 * (sheet.mental_health() + magic)


def magic_number(sheet: Sheet) -> int | None:
    """The Magic rank that is stated, or else that of the best spell."""
    spells = [power.number for power in sheet.powers.values() if power.kind == SPELL]
    return max(spells) if sheet.magic is None and spells else sheet.magic
