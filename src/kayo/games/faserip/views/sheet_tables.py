"""A FASERIP sheet, and `+CHA`, as tables."""

from kayo.games.faserip.data.catalogue import TALENTS
from kayo.games.faserip.files.items import power_words
from kayo.games.faserip.rules.character.condition import mystic_health, number
from kayo.games.faserip.rules.character.sheet import ABILITIES, Power, Sheet, mystic_pool
from kayo.games.faserip.rules.house_rules import Switches
from kayo.games.faserip.rules.powers.describing import describe_power
from kayo.games.faserip.rules.rank_names import name_rank, spell_rank
from kayo.games.faserip.rules.ranks import RANKS, rank_of
from kayo.games.faserip.rules.state import Character, State
from kayo.games.faserip.views import karma
from kayo.games.views import now_and_usual
from kayo.text.sections import Section

_THRESHOLDS = ("Green", "Yellow", "Red")
_DESCRIBED = ("as=", "column=", "sfx=", "area", "armor", "field", "style=")


def talent_effects() -> dict[str, str]:
    """What each talent that kayo applies does, in words."""
    return {
        name: row.summary or ", ".join(f"{use} {shift:+}CS" for use, shift in row.shifts.items())
        for name, row in sorted(TALENTS.items())
    }


def summary(sheet: Sheet, switches: Switches) -> str:
    ranks = " ".join(spell_rank(sheet.abilities[key]) for key in ABILITIES)
    return ", ".join([ranks, *(f"{key} {full}" for key, full in tallies(sheet, switches).items())])


def tallies(sheet: Sheet, switches: Switches) -> dict[str, int]:
    pool = mystic_pool(sheet, switches)
    mystic = {} if pool is None else {"Mystic Health": pool}
    return {"Health": sheet.health(), "Karma": sheet.karma(), **mystic}


def _rank_row(title: str, now: int, usual: int) -> tuple[object, ...]:
    shown = name_rank(now) if now == usual else f"{name_rank(now)}, from {name_rank(usual)}"
    return title, shown, *RANKS[rank_of(now)].from_roll


def _power_row(power: Power) -> tuple[object, ...]:
    options = [word for word in power_words(power).split()[1:] if not word.startswith(_DESCRIBED)]
    kind = " ".join([power.kind, *options])
    return power.name, name_rank(power.number), f"{kind}: {describe_power(power)}"


def card(sheet: Sheet, switches: Switches) -> list[Section]:
    totals: list[tuple[object, ...]] = [
        ("Starting Karma" if key == "Karma" else key, full)
        for key, full in tallies(sheet, switches).items()
    ]
    return _card(sheet, sheet.abilities, totals)


def card_now(who: Character, state: State) -> list[Section]:
    sheet, standing = who.sheet, who.standing
    totals: list[tuple[object, ...]] = [
        ("Health", now_and_usual(standing.health, sheet.health())),
        ("Karma", standing.karma),
        *karma.totals(who),
        ("Starting Karma", sheet.karma()),
    ]
    pool = mystic_pool(sheet, state.switches)
    if pool is not None:
        totals.append(("Mystic Health", now_and_usual(mystic_health(who, state.switches), pool)))
    return _card(sheet, {key: number(who, key) for key in ABILITIES}, totals) + karma.sections(who)


def _card(sheet: Sheet, now: dict[str, int], totals: list[tuple[object, ...]]) -> list[Section]:
    ranks = [_rank_row(key.title(), now[key], sheet.abilities[key]) for key in ABILITIES]
    others = {"Magic": sheet.magic, "Resources": sheet.resources}
    ranks += [_rank_row(title, it, it) for title, it in others.items() if it is not None]
    if sheet.popularity is not None:
        totals.append(("Popularity", sheet.popularity))
    effects = talent_effects()
    sections = [
        Section("Abilities", ("Rank", *_THRESHOLDS), ranks, "  rrr"),
        Section("Totals", ("",), totals),
        Section("Powers and gear", ("Rank", ""), [_power_row(it) for it in sheet.powers.values()]),
        Section(
            "Talents",
            ("",),
            [(name, effects.get(name, "")) for name in sheet.talents],
            lists_ids=True,
        ),
    ]
    return [section for section in sections if section.rows]


def characteristics_now(who: Character, state: State) -> Section:
    sheet, standing = who.sheet, who.standing
    rows: list[tuple[object, ...]] = [
        (key.title(), name_rank(number(who, key)), name_rank(sheet.abilities[key]))
        for key in ABILITIES
    ]
    now = (standing.health, standing.karma, mystic_health(who, state.switches))
    full = tallies(sheet, state.switches).items()
    rows += [(key, left, most) for (key, most), left in zip(full, now, strict=False)]
    return Section(who.name, ("Now", "Sheet"), rows)
