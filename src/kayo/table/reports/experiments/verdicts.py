"""The plain sentences with which a result opens."""

from itertools import accumulate

from kayo.core.json_data import Json
from kayo.core.rounding import clamp
from kayo.table.reports.experiments.fairness import EVEN, FAVOURED, STALEMATE
from kayo.table.reports.experiments.findings import Simulation, first_side
from kayo.table.reports.experiments.rows import rows_of
from kayo.text.spelling import listed

_LIKELY = 0.25  # the least chance of dropping that is worth a mention
_POSSIBLE = 0.02  # and that of dying
_NEARLY_EVEN = 0.15
_MOST_NAMED = 6


def summary(simulation: Simulation) -> str:
    """An answer to each question that was asked."""
    side = first_side(simulation)
    if simulation.fair:
        return f"{fair_verdict(simulation)} {chance(simulation)}"
    answers = [
        balance_sentence(simulation.balance, side) if simulation.balance else "",
        _of_rules(simulation.compare, side) if simulation.compare else "",
        _of_changes(simulation.vary, side, "values", "with {}") if simulation.vary else "",
    ]
    return " ".join(filter(None, answers)) or chance(simulation)


def _fights(count: int, more: str = "") -> str:
    return f"{count} {more}fight{'' if count == 1 else 's'} in 100"


def _in_100(share: float) -> str:
    return f"about {_fights(clamp(round(100 * share), 1, 99))}"


def _wins(side: str, share: float, fights: int) -> str:
    if share in (0, 1):
        return f"the {side} win {'every one' if share else 'none'} of {fights:,} fights"
    return f"the {side} win {_in_100(share)}"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def chance(simulation: Simulation) -> str:
    side, draws = first_side(simulation), simulation.wins["draw"]
    if draws == 1:
        return "Nobody wins: every fight is a draw."
    drawn = f", and {_in_100(draws)} are draws" if draws >= 0.05 else ""
    return f"{_capitalised(_wins(side, simulation.wins[side], simulation.fights))}{drawn}."


def is_clear(found: Json) -> bool:
    low, high = found["interval"]
    return not low <= 0 <= high


def _of_rules(rules: dict[str, Json], side: str) -> str:
    able = {rule: it for rule, it in rules.items() if it["acts_in_fights"]}
    if not able:
        return f"There is nothing to compare: {listed(rules, 'and')} cannot act in a fight."
    if not any(it["tested"] for it in able.values()):
        return f"Nothing was tested: {listed(able, 'and')} never came into play."
    return _of_changes(
        {it: able[it] for it in able if able[it]["tested"]}, side, "rules", "with {} on"
    )


def _of_changes(changes: dict[str, Json], side: str, kind: str, phrase: str) -> str:
    clear = [name for name, it in changes.items() if is_clear(it)]
    if not clear:
        reach = max(abs(end) for it in changes.values() for end in it["interval"])
        opening = f". {_capitalised(phrase.format(*changes))},"
        opening = opening if len(changes) == 1 else f" from any of these {kind}:"
        return (
            f"No clear effect{opening} the {side} win within "
            f"{_fights(max(1, round(100 * reach + 0.499)))} of what they otherwise would."
        )
    greatest = max(clear, key=lambda it: abs(changes[it]["difference"]))
    difference = changes[greatest]["difference"]
    by = _fights(max(1, round(100 * abs(difference))), "more " if difference > 0 else "fewer ")
    told = f"The {side} win about {by} {phrase.format(greatest)}."
    if len(changes) == 1:
        return told
    if len(clear) == 1:
        return f"{told} None of the other {kind} has a clear effect."
    return f"{told} That is the greatest of {len(clear)} clear effects among {len(changes)} {kind}."


def balance_sentence(found: Json, side: str, aim: str = "") -> str:
    """`aim` completes "No value ...", and by default names the target."""
    title, value, was = found["title"], found["value"], found["was"]
    aim = aim or f"gives the {side} {round(100 * found['target'])} wins in 100"
    wins = _wins(side, found["wins"], found["fights"])
    span = f"from {found['tried'][0]['value']} to {found['tried'][-1]['value']}"
    if not found["matters"]:
        short = "" if found["reached"] else f", and no value {aim}"
        return f"{_capitalised(title)} barely matters {span}{short}. At {value}, {wins}."
    if found["reached"] and value == was:
        return f"Leave {title} at {was}: {wins}."
    if found["reached"]:
        return f"Change {title} from {was} to {value}, and {wins}."
    nearest = f"The nearest is {value}, at which {wins}."
    if found["in_range"]:
        return f"No value for {title} quite {aim}. {nearest}"
    if len(found["tried"]) == 1:
        return f"No value for {title} {aim}. It can go no further than {was}, at which {wins}."
    return f"No value for {title} {span} {aim}. {nearest}"


def fair_verdict(simulation: Simulation) -> str:
    side, verdict = first_side(simulation), simulation.fair["verdict"]
    if verdict == STALEMATE:
        return "It is mostly a stalemate."
    if verdict == EVEN:
        return "Yes, it is about even." if simulation.fair["sure"] else "So far it looks even."
    odds = f"the odds {'favour' if verdict == FAVOURED else 'are against'} the {side}"
    if not simulation.fair["sure"]:
        return f"So far {odds}, but that may be luck."
    lead = simulation.wins[side] / (1 - simulation.wins["draw"]) - simulation.fair["target"]
    return f"Nearly: {odds} a little." if abs(lead) <= _NEARLY_EVEN else f"No: {odds}."


def length_sentence(simulation: Simulation) -> str:
    usual = next(at for at, over in enumerate(accumulate(simulation.lengths), 1) if over >= 0.9)
    return (
        f"A fight lasts {simulation.mean_length:.1f} {simulation.unit} on average, "
        f"and nine in ten are over within {usual}."
    )


def _likeliest(simulation: Simulation, fate: str, least: float) -> str:
    """Side by side, so that a crowd of foes cannot hide the danger to a hero."""
    sides: dict[str, list[str]] = {}
    for row in sorted(rows_of(simulation), key=lambda it: -it.fates[fate]):
        if row.fates[fate] >= least:
            each = " each" if len(row.members) > 1 else ""
            sides.setdefault(row.side, []).append(f"{row.title} ({row.fates[fate]:.0%}{each})")
    told = []
    for side in filter(sides.__contains__, simulation.wins):
        named, more = sides[side][:_MOST_NAMED], len(sides[side][_MOST_NAMED:])
        told.append(f"Of the {side}, {listed([*named, *[f'{more} more'][:more]], 'and')}.")
    return " ".join(told)


def fair_answers(simulation: Simulation) -> dict[str, str]:
    """By their headings."""
    side, fair = first_side(simulation), simulation.fair
    low, high = simulation.interval[side]
    answers = {
        "Chance to win": f"{simulation.wins[side]:.0%} for the {side}. After "
        f"{simulation.fights:,} fights, it is very likely between {low:.0%} and {high:.0%}.",
        "Length": length_sentence(simulation),
        "Likely to drop": _likeliest(simulation, "out", _LIKELY)
        or "Nobody drops in as many as a quarter of the fights.",
        "Could die": _likeliest(simulation, "killed", _POSSIBLE)
        or "Nobody dies in as many as 2 fights in 100.",
    }
    if simulation.balance:
        change = balance_sentence(simulation.balance, side, "makes it even")
        others = [it for it in fair["levers"] if it != simulation.balance["title"]]
        if others and not simulation.balance["reached"]:
            change += f" Changing {listed(others)} does no better."
        answers["To make it even"] = change
    elif fair["verdict"] == STALEMATE:
        answers["To make it even"] = "First give one side a way to reach and hurt the other."
    elif fair["verdict"] == EVEN and fair["sure"]:
        answers["To make it even"] = "It needs no change."
    else:
        answers["To make it even"] = "That is not known yet."
    return answers
