"""`why`: each sum that a command did, and what it would have come to without each house rule."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kayo.core.answers import Answers, Waiting
from kayo.core.trace import SILENT, STEP, TERM, TOTAL, Row
from kayo.errors import KayoError
from kayo.games.registry import GAMES
from kayo.store.journal import Journal
from kayo.table.execution.performing import afresh, perform, recall
from kayo.table.history.changes import ChangeTracker
from kayo.table.history.entries import RULES_REVISION, ChangeInForce, Played
from kayo.table.settings import change_settings, settings_in_force
from kayo.table.views.narration import narrate, paragraphs_of, sentences_of
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph, Sum, Sums
from kayo.text.spans import Inline, Span, Style, Text, authored, joined, link
from kayo.text.spelling import listed

_MOST_DIFFERENCES = 4


def explain(change: ChangeInForce, journal: Journal, viewer: Viewer) -> Document:
    played = change.played
    rows, game = played.rows_for(viewer), GAMES[played.game]
    parts: list[Document | Paragraph | Sums] = []
    if not viewer.player:
        parts.append(Paragraph(played.line, number=played.number))
    for paragraph in paragraphs_of(rows, game.views.wording):
        sums = [each for each in sums_in(paragraph) if each.value or each.working]
        parts += [narrate(paragraph, game.views.wording), Sums(sums)]
    cited = list(dict.fromkeys(row.switch for row in rows if row.switch))
    if not viewer.player:
        # What would have happened instead can give away an NPC's numbers.
        parts += _otherwise(cited, change, journal)
    if cited:
        *most, last = map(link, cited)
        rules = joined(" and ", [joined(", ", most), last])
        lookup = Span(f"rules {cited[0]}", Style.COMMAND, topic=cited[0])
        parts.append(Paragraph(Text("House rules at work: ", rules, ". ", lookup, " explains.")))
    return Document(*parts)


def sums_in(rows: list[Row]) -> Iterator[Sum]:
    terms: list[Row] = []
    for row in rows:
        if row.kind in (TERM, STEP):
            terms.append(row)
        elif row.kind == TOTAL:
            title = f"{row.owner}'s {row.label}" if row.owner else row.label
            yield Sum(title, row.value, _working(terms))
            terms = []


def _working(terms: list[Row]) -> Text:
    # A sum's first term is kept even when it is 0, in case a step follows it.
    if terms and not terms[0].value and not terms[0].switch and terms[0].label != "rolled":
        terms = terms[1:] if all(term.kind == TERM for term in terms[1:2]) else terms
    if len(terms) == 1 and not terms[0].switch:
        return Text(f"({terms[0].label})")
    parts: list[Inline] = []
    for term in terms:
        label = Text(term.label, ": ", link(term.switch)) if term.switch else Text(term.label)
        if term.kind == STEP:
            so_far = "" if term is terms[-1] else f" = {term.value}"
            parts += [", then " if parts else "", label, so_far]
        elif parts:
            parts += [f" {'-' if term.value < 0 else '+'} {abs(term.value)} (", label, ")"]
        elif term.label == "base" and not term.switch:
            parts.append(f"= {term.value}")
        else:
            parts += [f"= {term.value} (", label, ")"]
    return Text(*parts)


def revision_note(change: ChangeInForce, journal: Journal) -> Paragraph | None:
    """What today's rules would make of a ruling, if an earlier revision made it otherwise."""
    if change.played.revision >= RULES_REVISION:
        return None
    return _under_todays_rules(change.played, ChangeTracker(change.records_before(journal)))[1]


def _under_todays_rules(played: Played, tracker: ChangeTracker) -> tuple[Played, Paragraph | None]:
    today, stopped = _played_without("", played, tracker)
    differences = _differences(played, today, stopped)
    if not differences:
        return played, None
    cause = "An earlier kayo made this ruling, and a rule has been corrected since. By today's: "
    return today, Paragraph(Text(cause, differences))


def _otherwise(switches: list[str], change: ChangeInForce, journal: Journal) -> list[Paragraph]:
    """How it differs under today's rules, and then without each of those house rules."""
    played, is_old = change.played, change.played.revision < RULES_REVISION
    if not switches and not is_old:
        return []
    tracker = ChangeTracker(change.records_before(journal))
    paragraphs, idle = [], []
    if is_old:
        played, note = _under_todays_rules(played, tracker)
        paragraphs += [note] if note else []
    for switch in switches:
        other, stopped = _played_without(switch, change.played, tracker)
        if differences := _differences(played, other, stopped):
            is_built_in = switch in GAMES[played.game].house_rules.switches
            opening = "In the base game, without " if is_built_in else "Without this table's rule "
            text = Text(opening, link(switch), ": ", differences)
            paragraphs.append(Paragraph(text))
        else:
            idle.append(switch)
    if idle:
        paragraphs.append(Paragraph(f"It comes out the same without {listed(idle)}."))
    return paragraphs


def _played_without(switch: str, played: Played, tracker: ChangeTracker) -> tuple[Played, str]:
    """The same line with the same dice, as far as it gets, and why it gets no further."""
    campaign, other = tracker.campaign, replace(played, steps=[])
    answers = Answers(0, {})
    try:
        for step in played.steps:
            answers = Answers(0, {})
            answers.recorded_only = True
            if campaign.setup.game and switch in settings_in_force(campaign):
                change_settings(campaign, {switch: False})
                campaign.game.referee.table_changed(campaign.state, answers, SILENT)
            if campaign.setup.game:
                recall(campaign, answers, [step])
            other.steps.append(afresh(step))
            perform(campaign, other.steps[-1], answers, Viewer())
    except Waiting:
        asked = answers.question
        purpose = campaign.game.language.dice[asked.purpose]
        return other, f"The rest needs a roll that was never made: {asked.dice} {purpose}."
    except KayoError as error:
        return other, f"It is refused. {error}"
    finally:
        tracker.restore()
    return other, ""


def _differences(played: Played, other: Played, stopped: str) -> Text:
    gm = Viewer()
    real, instead = _by_title(played.rows_for(gm)), _by_title(other.rows_for(gm))
    numbers = [
        f"{title} is {value}, not {real[title, place]}"
        for (title, place), value in instead.items()
        if real.get((title, place), value) != value
    ]
    told, retold = _sentences(played), _sentences(other)
    events = [each for each in retold if each not in told]
    lost = [each for each in told if each not in retold]
    if lost and not events and not stopped:
        events = [Text("This would not happen:"), *lost]
    elif events and len(events) == len(lost) < len(told) and not stopped:
        events.append(Text("The rest is the same."))
    first = "; ".join(numbers[:_MOST_DIFFERENCES]) + "." if numbers else ""
    return joined(" ", [first, *events, authored(stopped)])


def _sentences(played: Played) -> list[Text]:
    wording = played.wording()
    paragraphs = paragraphs_of(played.rows_for(Viewer()), wording)
    return [sentence for each in paragraphs for sentence in sentences_of(each, wording)]


def _by_title(rows: list[Row]) -> dict[tuple[str, int], int]:
    seen: Counter[str] = Counter()
    values = {}
    for each in sums_in(rows):
        seen[each.title] += 1
        values[each.title, seen[each.title]] = each.value
    return values
