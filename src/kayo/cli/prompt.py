"""`kayo play`: the GM's prompt."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from kayo.cli.console import show
from kayo.cli.line_input import Reader, reader
from kayo.cli.progress import progress_bar
from kayo.errors import StorageError
from kayo.games.registry import GAMES
from kayo.table.campaign import Campaign
from kayo.table.execution.pending import PENDING
from kayo.table.execution.progress import reporting_to
from kayo.table.history.entries import recent_lines
from kayo.table.language.completion import completions
from kayo.table.language.line import is_blank
from kayo.table.reply import document_of
from kayo.table.table import Table, campaign_of, open_campaign_of
from kayo.table.views.status import clock_json
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Grid, Paragraph
from kayo.text.spelling import listed
from kayo.text.tables import shortened

_LINES_REMEMBERED = 200
_WIDEST_PROMPT, _WIDEST_NAMES = 40, 20
_GOODBYES = ("quit", "exit")


def play(campaign: Path, seed: int | None) -> None:
    with Table.open(campaign, seed) as table:
        open_campaign = open_campaign_of(table)
        open_campaign.live, open_campaign.folder = True, campaign.parent
        with open_campaign.transaction(writing=False):
            history = list(islice(recent_lines(open_campaign.journal), _LINES_REMEMBERED))[::-1]
        read = reader(lambda line: completions(open_campaign.tracker.campaign, line), history)
        show(f"Playing {campaign}, saved as you go. Tab completes, `help` helps, `quit` leaves.")
        with suppress(EOFError):
            if open_campaign.tracker.campaign.setup.game:
                show(document_of(table.do("status")))
            else:
                _set_up(table, read)
            while True:
                _answer(table, read(_prompt(table)))
    show(f"Saved. `kayo play {campaign}` carries on from here.")


def _answer(table: Table, typed: str) -> None:
    """Pasted lines are run in turn, as far as the first refusal."""
    if not typed.strip() and open_campaign_of(table).tracker.campaign.waiting:
        typed = _meaning_of_enter(table)
    lines = [line for line in typed.splitlines() if not is_blank(line)]
    for place, line in enumerate(lines, 1):
        if line.strip().lower() in _GOODBYES:
            raise EOFError
        try:
            with reporting_to(progress_bar):
                reply = table.do(line)
        except KeyboardInterrupt:
            show("Stopped.")
            return
        show(document_of(reply))
        if not reply.ok and place < len(lines):
            show(f"That was line {place} of {len(lines)}, and the rest were not run.")
            return


def _meaning_of_enter(table: Table) -> str:
    """If a player has answered meanwhile, `pass` would throw away somebody's turn instead."""
    asked = _situation(open_campaign_of(table).tracker.campaign)
    with suppress(StorageError):
        if _situation(campaign_of(table)) != asked:
            return "status"
    return "pass"


def _prompt(table: Table) -> str:
    campaign = open_campaign_of(table).tracker.campaign
    # If the file is locked the prompt may be stale, and the next command will say why.
    with suppress(StorageError):
        campaign = campaign_of(table)
    return f"{shortened(_situation(campaign), _WIDEST_PROMPT)}> "


def _situation(campaign: Campaign) -> str:
    if campaign.waiting:
        pending = PENDING.read(campaign.waiting)
        if pending.question["roller"]:
            return f"{pending.question['roller']} {pending.question['purpose']}"
        asked = pending.asked()
        who = listed(asked, "and")
        if len(who) > _WIDEST_NAMES:
            who = shortened(who, _WIDEST_NAMES) if len(asked) == 1 else f"{len(asked)} characters"
        return f"{who} {'reacts' if len(asked) == 1 else 'react'}? (Enter: no)"
    clock = clock_json(campaign, Viewer())
    return "kayo" if clock is None else campaign.game.views.prompt(clock)


def _set_up(table: Table, read: Reader) -> None:
    """Any line but a number is a command, so whoever knows the way can simply begin."""
    choices = [(game, preset) for game in GAMES.values() for preset in game.house_rules.presets]
    menu = [
        (number, f"{game.title}, {preset}" if len(game.house_rules.presets) > 1 else game.title)
        for number, (game, preset) in enumerate(choices, 1)
    ]
    show(Document(Paragraph("This is a new campaign. Which game is it?"), Grid(menu, "r", 2)))
    while (typed := read(f"1 to {len(choices)}> ").strip()) not in [str(n) for n, _ in menu]:
        if typed and not typed.isdigit():
            _answer(table, f"game {typed}" if typed.lower().split()[0] in GAMES else typed)
        if open_campaign_of(table).tracker.campaign.setup.game:
            return
    game, preset = choices[int(typed) - 1]
    house_rules = _agrees(read, "Play with the house rules on? [Y/n] ", usually=True)
    _answer(table, f"game {game.id} {preset}" if house_rules else f"game {game.id} {preset} book")
    if _agrees(read, "Load the sample cast? [y/N] ", usually=False):
        _answer(table, game.sample_casts[preset])
        show("`status` shows them, `sheet NAME` shows one, and `fight` begins.")
    else:
        show(f"Add characters with `load FILE`, or like this: {game.language.examples['pc']}")


def _agrees(read: Reader, question: str, usually: bool) -> bool:
    while (answer := read(question).strip().lower()) not in ("", "y", "yes", "n", "no"):
        if answer in _GOODBYES:
            raise EOFError
    return answer.startswith("y") if answer else usually
