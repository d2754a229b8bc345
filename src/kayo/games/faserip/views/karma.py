"""Karma at the table: the words of `award`, the ledger's lines, and how its events are told."""

from collections.abc import Callable

from kayo.core.trace import Row
from kayo.errors import UnreadableError
from kayo.games.awards import Awards, Ledger, LedgerLine
from kayo.games.faserip.data.awards import REASONS, Reason
from kayo.games.faserip.rules.karma import pools
from kayo.games.faserip.rules.karma.ledger import ENTRY
from kayo.games.faserip.rules.karma.stunts import TRIES_TO_MASTER, color_needed
from kayo.games.faserip.rules.ranks import COLORS, RANKS, rank_of
from kayo.games.faserip.rules.state import Action, Character, Standing, State
from kayo.games.views import Wording
from kayo.text.sections import Section
from kayo.text.spelling import pick
from kayo.text.words import Words, as_typed, name, read_value, whole

WORDING: Wording = {
    ENTRY: "",
    "awarded-for": ("\n{who} gains {0} Karma for {2}, and has {1}", ""),
    "awarded-for-foe": ("\n{who} gains {0} Karma for {2} {3}, and has {1}", ""),
    "award-for-invulnerability": (
        "\nThat is {2} in all, for {0}'s {1}",
        "",
    ),
    "penalised": ("\n{who} *loses {0} Karma* for {2}, and has {1}", ""),
    "pool-emptied": ("The team's pool loses all its {0}", ""),
    "pool-pays": ("The pool pays {0} of it, and has {1}", ""),
    "joins-pool": ("\n{who} joins the pool {0}, which has {1} Karma", ""),
    "gives-pool": ("\n{who} gives {0} Karma to the pool, and has {1}. The pool has {2}", ""),
    "leaves-pool": ("\n{who} leaves the pool {0} with {1} Karma, and has {2}. It keeps {3}", ""),
    "karma-follows": (
        "\n{who}'s Starting Karma goes from {0} to {1}, and the Karma to spend follows it, to {2}",
        "",
    ),
    "karma-stays": (
        "\n{who}'s Starting Karma goes from {0} to {1}, but play has begun, so the Karma to spend "
        "stays at {2}",
        "",
    ),
    "banks": ("\n{who} banks {0} Karma, and has {1}, with {2} in the bank", ""),
    "advances": ("\n{who} buys {0} for {1} Karma, and has {2} in the bank", ""),
    "tries-stunt": (
        "\n{who} pays {1} Karma for try {2} of {3} at a stunt ({0})",
        "\n{who} tries a stunt ({0})",
    ),
    "knows-stunt": (
        "\n{who} has mastered that stunt ({0}), which takes no FEAT and no Karma",
        "\n{who} does a stunt ({0})",
    ),
    "sets-stunt": ("\n{who} has made {1} of the {2} tries that master a stunt ({0})", ""),
    "masters-stunt": ("From now on it takes no FEAT and no Karma", ""),
    "stunt-works": ("What the stunt does is up to the GM", ""),
    "karma-prompt-on": ("\n{who} will be asked about Karma before each check and save", ""),
    "karma-prompt-off": ("\n{who}'s checks and saves will be rolled without asking", ""),
    "keeps-karma": ("{who} keeps the Karma", ""),
}

_POINTS = whole(1, 1_000_000)
# An earlier kayo left no entries, but told these. Each has a reason and a sign.
_OLDER_EVENTS = {
    "awarded": ("an award", 1),
    "spent": ("spent", -1),
    "hangs-on": ("hanging on", -1),
    "spends-karma": ("a roll", -1),
    "wastes-karma": ("a roll", -1),
}


def worth(reason: Reason) -> str:
    if reason.everything:
        return "all Karma, and the pool"
    if reason.foe_from:
        return f"a foe's highest rank number, from {RANKS[rank_of(reason.foe_from)].name}"
    each = f" for each {reason.per}" if reason.per else ""
    return f"{reason.karma:+}{each}" + (f", up to {reason.most}" if reason.most else "")


def _read_award(words: Words, character: Callable[[str], str]) -> Action:
    action, options = Action("award"), words.take({"for": name, "foe": as_typed, "note": name})
    number = next((word for word in words.loose if not word.startswith('"')), None)
    if number is None and words.loose and "for" not in options:
        number = words.loose[0]
    if number is not None:
        words.loose.remove(number)
        action.amount = read_value("The amount", number, _POINTS)
    action.text = options.get("note", "")
    if words.loose and words.loose[0].startswith('"'):
        action.text = read_value("The note", words.loose.pop(0), name)
    if "for" in options:
        action.subject = pick(options["for"], REASONS, "reason")
    elif "foe" in options:
        action.subject = next(key for key, reason in REASONS.items() if reason.foe_from)
    elif number is None:
        words.finish("`award`", ["for", "foe", "note"])
        raise UnreadableError(
            "That needs the amount or a reason, as in `award pcs 50` or `award pcs for=rescue`."
        )
    if "foe" in options:
        action.foe = character(options["foe"])
    if action.subject:
        _check_award(action, REASONS[action.subject])
    return action


def _check_award(action: Action, reason: Reason) -> None:
    if bool(action.foe) != bool(reason.foe_from):
        raise UnreadableError("`for=beating` and `foe=NAME` go together.")
    if action.amount and not reason.per:
        raise UnreadableError(
            f"{action.subject} is worth {worth(reason)}, and takes no number. For an amount of "
            'your own, type `award WHO N "NOTE"`.'
        )


def _lines(events: list[Row]) -> list[LedgerLine]:
    entries = [row.facts for row in events if row.label == ENTRY]
    if entries:
        return [
            LedgerLine(f"{reason} {other}".strip(), int(change), int(balance))
            for reason, other, change, balance in entries
        ]
    return [
        LedgerLine(reason, sign * int(row.facts[0]), int(row.facts[1]) if row.facts[1:] else None)
        for row in events
        if row.label in _OLDER_EVENTS
        for reason, sign in [_OLDER_EVENTS[row.label]]
    ]


def _holdings(who: Character, state: State) -> str:
    standing = who.standing
    own = f"{who.name} has {standing.karma} Karma, and {standing.banked} in the bank."
    return f"{own} {pools.description(state, who)}" if standing.pool else own


def totals(who: Character) -> list[tuple[object, ...]]:
    """The rows of a sheet for whatever he has besides his own Karma."""
    standing, rows = who.standing, list[tuple[object, ...]]()
    if standing.banked:
        rows.append(("Banked Karma", standing.banked))
    if standing.pool:
        rows.append(("Team pool", f"{standing.pool_karma} ({standing.pool})"))
    return rows


def not_saved(standing: Standing) -> list[str]:
    kept = {
        "banked Karma": standing.banked,
        "the team's pool": standing.pool,
        "stunts": standing.stunts,
        "contacts": standing.contacts,
    }
    return [title for title, has in kept.items() if has]


def sections(who: Character) -> list[Section]:
    stunts: list[tuple[object, ...]] = [
        (title, tries, "mastered" if tries >= TRIES_TO_MASTER else COLORS[color_needed(tries)])
        for title, tries in who.standing.stunts.items()
    ]
    found = [
        Section("Power stunts", ("Tries", "Needs"), stunts, " r"),
        Section("Contacts", (), [(contact,) for contact in who.standing.contacts]),
    ]
    return [section for section in found if section.rows]


AWARDS = Awards({key: worth(reason) for key, reason in REASONS.items()}, _read_award)
LEDGER = Ledger(_lines, _holdings, ("bank", "advance", "pool"))
