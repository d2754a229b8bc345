"""Odds as JSON, and as the figures and bars that are made from that once it is filtered."""

from dataclasses import dataclass
from fractions import Fraction

from kayo.core.json_data import Json
from kayo.core.rounding import ceil_div
from kayo.games.restricted import restricted_to
from kayo.lab.odds import Odds, Ranking
from kayo.text.documents import Document, Grid, Paragraph, spaced
from kayo.text.quoting import as_word
from kayo.text.spans import Span, Style, Text, command

_BEST_SHOWN = 5
_MOST_BARS = 14
_LONGEST_BAR = 40
_LONGEST_FRACTION = 11
_LONGEST_SIMPLE_FRACTION = 7
_TITLES = {
    "hit": "Hit",
    "success": "Success",
    "takes_effect": "Takes effect",
    "holds": "Outlasts the first breakout",
    "level_0": "Reaches EGO",
    "level_10": "Reaches EGO +10",
    "level_20": "Reaches EGO +20",
    "level_30": "Reaches EGO +30",
    "mean_effect": "Mean effect",
    "thrown": "Thrown",
    "stunned": "Stun",
    "out": "Knockout",
    "dying": "Dying",
    "broken": "Broken",
    "mean_stun": "Mean STUN",
    "mean_body": "Mean BODY",
    "mean_damage": "Mean damage",
    "shooter_stunned": "Shooter stunned",
    "shooter_out": "Shooter out",
}
# The columns of a ranking, whose headings have to be short.
_RANKED = {
    "hit": "Hit",
    "takes_effect": "Works",
    "stunned": "Stun",
    "out": "Knockout",
    "dying": "Dying",
    "mean_stun": "STUN",
    "mean_body": "BODY",
    "mean_damage": "damage",
    "shooter_stunned": "Shooter",
}
_MEANS = ("mean_stun", "mean_body", "mean_damage", "mean_effect")  # the others are chances


@dataclass(frozen=True)
class Statistic:
    title: str
    value: str
    exactly: str  # as a fraction, unless that is too long to read
    is_simple_chance: bool  # such as 5/8, which is worth showing beside its percentage


def odds_json(odds: Odds, owner: str) -> Json:
    """`owner` is whoever's numbers the harm would give away."""
    shown: Json = {key: str(value) for key, value in odds.own.items()}
    shown |= restricted_to(owner, **{key: str(value) for key, value in odds.harm.items()})
    if odds.distribution:
        chances = {str(value): str(chance) for value, chance in odds.distribution.items()}
        shown |= restricted_to(
            owner if odds.harm else "", measure=odds.measure, distribution=chances
        )
    if odds.left_out:
        shown |= restricted_to(owner, left_out=odds.left_out)
    return shown


def ranking_json(ranking: Ranking) -> Json:
    def rows(choices: dict[str, Odds]) -> list[Json]:
        return [
            {"command": words}
            | {key: str(value) for key, value in (odds.own | odds.harm).items()}
            | ({"left_out": odds.left_out} if odds.left_out else {})
            for words, odds in choices.items()
        ]

    threat = ranking.threat or None
    return {"choices": rows(ranking.attacks), "threat": threat, "defences": rows(ranking.defences)}


def _percent(chance: Fraction) -> str:
    """What can happen is never 0%, and what can fail is never 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    return ">99.9%" if Fraction(999, 1000) < chance < 1 else f"{float(chance):.1%}"


def _figure(key: str, value: str) -> str:
    return f"{float(Fraction(value)):.1f}" if key in _MEANS else _percent(Fraction(value))


def figures(shown: Json) -> list[Statistic]:
    found = []
    for key, title in _TITLES.items():
        exact = shown.get(key)
        if exact is None or (
            exact == "0"
            and not key.startswith(("hit", "success", "takes_effect", "broken", "level_"))
        ):
            continue
        is_chance = key not in _MEANS and Fraction(exact).denominator > 1
        found.append(
            Statistic(
                title,
                _figure(key, exact),
                exact if len(exact) <= _LONGEST_FRACTION else "",
                is_chance and len(exact) <= _LONGEST_SIMPLE_FRACTION,
            )
        )
    return found


def bars(shown: Json) -> list[tuple[str, str, Fraction]]:
    """Each band of the distribution, its chance, and its length against the longest."""
    if len(shown.get("distribution", ())) < 2:
        return []
    chances = _grouped({value: Fraction(p) for value, p in shown["distribution"].items()})
    most = max(chances.values())
    return [(at, _percent(p), p / most) for at, p in chances.items()]


def odds_document(shown: Json) -> Document:
    summary = Grid([(each.title, each.value, each.exactly) for each in figures(shown)], " r")
    chart = [
        (band, chance, Span("#" * round(_LONGEST_BAR * length), Style.BAR))
        for band, chance, length in bars(shown)
    ]
    figured = Document(summary, *map(Paragraph, shown.get("left_out", [])))
    if not chart:
        return figured
    title = Text(shown["measure"]).capitalised()
    return spaced(figured, Grid([(title, "", ""), *chart], "rr", heading_rows=(0,)))


def _grouped(chances: dict[str, Fraction]) -> dict[str, Fraction]:
    """Many numbers become a few even bands, with 0 by itself and the far tail in the last."""
    if len(chances) <= _MOST_BARS:
        return chances
    numbers = {int(value): chance for value, chance in chances.items()}
    least = max(numbers.values()) / 10_000
    likely = [value for value, chance in numbers.items() if chance >= least]
    width = ceil_div(max([1, *likely]), _MOST_BARS - 1)
    last = ceil_div(max([1, *likely]), width)
    bands: dict[str, Fraction] = {}
    for value, chance in numbers.items():
        band = min(last, ceil_div(value, width))
        first = (band - 1) * width + 1
        label = f"{first}+" if band == last else f"{first}-{band * width}"
        label = str(value) if not band or (width == 1 and band < last) else label
        bands[label] = bands.get(label, 0) + chance
    return bands


def ranking_document(shown: Json, who: str, foe: str, whole: bool) -> Document:
    threat, most = command(shown["threat"] or ""), None if whole else _BEST_SHOWN
    attacks, defences = shown["choices"][:most], shown["defences"][:most]
    left_out = len(shown["choices"]) + len(shown["defences"]) - len(attacks) - len(defences)
    every = command(f"odds all {as_word(who)} vs {as_word(foe)}")
    return Document(
        _ranked(Text(f"{who}'s attacks"), attacks),
        _ranked(Text(f"{who}'s defences against {foe}'s ", threat), defences),
        Paragraph(Text(every, f" shows the other {left_out} too.")) if left_out else None,
    ) or Document(Paragraph(f"Neither {who} nor {foe} can attack the other just now."))


def _ranked(title: Text, choices: list[Json]) -> Document:
    if not choices:
        return Document()
    keys = [key for key in _RANKED if any(key in choice for choice in choices)]
    rows = [[*(_RANKED[key] for key in keys), ""]]
    notes = list(dict.fromkeys(it for choice in choices for it in choice.get("left_out", [])))
    for choice in choices:
        cells = [_figure(key, choice[key]) if key in choice else "" for key in keys]
        note = " (too many outcomes to count here)" if len(choice) == 1 else ""
        marks = "".join(f" [{notes.index(it) + 1}]" for it in choice.get("left_out", []))
        rows.append([*cells, choice["command"] + note + marks])
    grid = Grid(rows, "r" * len(keys), indent=2, heading_rows=(0,))
    footnotes = [Paragraph(f"[{number}] {it}") for number, it in enumerate(notes, 1)]
    return Document(Paragraph(Text(title, ", the best first:")), grid, *footnotes)
