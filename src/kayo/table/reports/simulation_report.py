"""What a simulation found, as tables for a terminal and as one page with charts."""

from dataclasses import dataclass

from kayo.core.json_data import Json
from kayo.table.reports.experiments.findings import Simulation, first_side
from kayo.table.reports.experiments.rows import Row, rows_of
from kayo.table.reports.experiments.verdicts import fair_answers, length_sentence
from kayo.text.documents import Document, Paragraph, spaced
from kayo.text.sections import Section
from kayo.text.spans import Span, Style

UNUSED = "The tactics cannot weigh these powers, so their owners may do better than this:"
_MOST_DEEDS = 4
_RARE_DEED = 0.03


@dataclass(frozen=True)
class Part:
    heading: str
    caption: str
    table: Section


@dataclass(frozen=True)
class Report:
    """All the words and tables, in the order in which every kind of page has them."""

    summary: str
    answers: dict[str, str]  # to "Is it fair?", by their headings
    notes: list[str]
    unused: dict[str, str]  # by the title of a character or a squad
    parts: dict[str, Part]
    assumed: list[str]
    unused_caption: str = UNUSED


def report_of(simulation: Simulation) -> Report:
    rows = rows_of(simulation)
    parts = {
        "balance": _balance(simulation),
        "compare": _compare(simulation),
        "vary": _vary(simulation),
        "wins": _wins(simulation),
        "fates": _fates(rows),
        "deeds": _deeds(rows),
    }
    return Report(
        simulation.summary,
        fair_answers(simulation) if simulation.fair else {},
        _notes(simulation),
        {row.title: ", ".join(row.unused) for row in rows if row.unused},
        {key: part for key, part in parts.items() if part.table.rows},
        simulation.assumed,
    )


def _share(value: float) -> str:
    return f"{value:.1%}"


def _change(found: Json) -> tuple[str, str]:
    low, high = found["interval"]
    return f"{100 * found['difference']:+.1f}", f"{100 * low:+.1f} to {100 * high:+.1f}"


def _tested_rules(simulation: Simulation) -> dict[str, Json]:
    """The greatest difference first."""
    tested = [(rule, found) for rule, found in simulation.compare.items() if found["tested"]]
    return dict(sorted(tested, key=lambda it: -abs(it[1]["difference"])))


def _they(rules: list[str]) -> str:
    return "they" if rules[1:] else "it"


def _notes(simulation: Simulation) -> list[str]:
    untested = {rule: it for rule, it in simulation.compare.items() if not it["tested"]}
    idle = [rule for rule, it in untested.items() if it["acts_in_fights"]]
    unable = [rule for rule in untested if rule not in idle]
    kept_off = [it.title for it in rows_of(simulation) if it.seldom_attacks]
    notes = [
        kept_off
        and f"Hardly ever able to attack: {', '.join(kept_off)}. No foe is in reach, or can be "
        "hurt. Nobody here leaps at a flier, throws scenery or breaks a wall, so try a ranged "
        "attack or another map before you change any number.",
        simulation.interrupted and "It was stopped early, so this is only what was done by then.",
        idle and f"Not tested, because {_they(idle)} never came into play: {', '.join(idle)}.",
        unable
        and f"Not compared, because {_they(unable)} cannot act in a fight: {', '.join(unable)}.",
    ]
    return [it for it in notes if isinstance(it, str)]


def _wins(simulation: Simulation) -> Part:
    rows: list[tuple[object, ...]] = [
        (side, _share(share), " to ".join(map(_share, simulation.interval[side])))
        for side, share in simulation.wins.items()
    ]
    return Part(
        "Who wins",
        f"{simulation.fights:,} fights of the encounter as it stands, with seed {simulation.seed}. "
        f"The run took {simulation.seconds:.1f} s. {length_sentence(simulation)}",
        Section("Side", ("Fights won", "95% interval"), rows, " rr"),
    )


def _fates(rows: list[Row]) -> Part:
    headings = {"out": "Knocked out", "killed": "Killed"} | {
        fate: heading
        for fate, heading in (("fled", "Fled"), ("controlled", "Mind-controlled"))
        if any(row.fates[fate] for row in rows)
    }
    cells: list[tuple[object, ...]] = [
        (row.title, *(_share(row.fates[fate]) for fate in headings)) for row in rows
    ]
    squads = any(len(row.members) > 1 for row in rows)
    return Part(
        "Who falls",
        "The share of fights in which each thing befalls a character"
        + (", or any one member of a squad." if squads else "."),
        Section("Character", tuple(headings.values()), cells, " rrrr"),
    )


def _deeds(rows: list[Row]) -> Part:
    def mostly(row: Row) -> str:
        common = [f"{deed} {share:.0%}" for deed, share in row.did.items() if share >= _RARE_DEED]
        return ", ".join(common[:_MOST_DEEDS]) or (
            "a little of everything" if row.did else "nothing"
        )

    return Part(
        "What each one does",
        "The commonest deeds, as shares of all that he did.",
        Section("Character", ("Mostly did",), [(row.title, mostly(row)) for row in rows]),
    )


def _compare(simulation: Simulation) -> Part:
    rows: list[tuple[object, ...]] = [
        (
            rule,
            _share(it["on"]),
            _share(it["off"]),
            *_change(it),
            f"{it['length_on'] - it['length_off']:+.2f}",
            f"{it['in_play']:.0%}" if it["in_play"] >= 0.01 else "<1%",
        )
        for rule, it in _tested_rules(simulation).items()
    ]
    unit = simulation.unit
    headings = ("Wins on", "Wins off", "Change", "95% interval", f"Added {unit}", "Came up")
    return Part(
        "What each rule does",
        f"How often the {first_side(simulation)} win with each rule on and off, on the same dice. "
        f"The change and its interval are in percentage points. Added {unit} is how much longer a "
        "fight lasts with it on. Came up is the share of fights in which it was used or changed "
        "anything.",
        Section("Rule", headings, rows, " rrrrrr"),
    )


def _vary(simulation: Simulation) -> Part:
    rows: list[tuple[object, ...]] = [
        (
            value,
            _share(it["wins"]),
            *(_change(it) if it["tested"] else ("", "no fight differs")),
            f"{it['mean_length']:.2f}",
        )
        for value, it in simulation.vary.items()
    ]
    headings = ("Fights won", "Change", "95% interval", f"Mean {simulation.unit}")
    return Part(
        "What each value does",
        f"How often the {first_side(simulation)} win with each value. The change and its interval "
        "are in percentage points, against the encounter as it stands and on the same dice.",
        Section("Value", headings, rows, " rrrr"),
    )


def _balance(simulation: Simulation) -> Part:
    found = simulation.balance
    if not found:
        return Part("", "", Section("", (), []))
    rows: list[tuple[object, ...]] = [
        (it["value"], f"{it['wins']:.0%}", f"{it['fights']:,}") for it in found["tried"]
    ]
    return Part(
        "What the search tried",
        f"At {found['value']}, the {first_side(simulation)} win {_share(found['wins'])} of "
        f"{found['fights']:,} fresh fights, with a 95% interval of "
        f"{' to '.join(map(_share, found['interval']))}. The search's own figures are rougher.",
        Section(found["what"], ("Fights won", "Fights tried"), rows, " rr"),
    )


def report_document(simulation: Simulation) -> Document:
    def indented(lines: list[str]) -> Document:
        return Document(*(Paragraph(line, 2, filled=True) for line in lines))

    report = report_of(simulation)
    unused = indented([f"{who}: {powers}" for who, powers in report.unused.items()])
    return spaced(
        Paragraph(Span(report.summary, Style.BOLD), filled=True),
        indented([f"{heading}: {answer}" for heading, answer in report.answers.items()]),
        Document(Paragraph(UNUSED, filled=True), unused) if unused else None,
        *(Paragraph(note, filled=True) for note in report.notes),
        *(
            spaced(Paragraph(part.caption, filled=True), part.table.grid())
            for part in report.parts.values()
        ),
        Document(Paragraph("Assumed:"), indented(report.assumed)),
    )


def charts_of(simulation: Simulation) -> dict[str, list[str]]:
    """As SVG, for each of its parts that has any."""
    from kayo.table.reports import charts  # matplotlib is slow to import

    side, unit = first_side(simulation), simulation.unit
    wins = {name: (share, *simulation.interval[name]) for name, share in simulation.wins.items()}
    down = {row.title: [row.fates["out"]] * 3 for row in rows_of(simulation)}
    changes = {"compare": _tested_rules(simulation), "vary": simulation.vary}
    return {
        "wins": [
            charts.shares(wins, "Share of fights won"),
            charts.lengths(simulation.lengths, unit),
        ],
        "fates": [charts.shares(down, "Share of fights in which they are knocked out")],
        **{key: [charts.changes(found, side)] for key, found in changes.items() if found},
    }


def report_page(
    simulation: Simulation, title: str, charts: dict[str, list[str]], is_old: bool = False
) -> str:
    from kayo.table.views.pages import render  # Jinja is slow to import

    report = report_of(simulation)
    return render("report.html", title=title, report=report, charts=charts, is_old=is_old)
