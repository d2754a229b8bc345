"""`kayo rules`: kayo's reference, or anybody's help file."""

from pathlib import Path

from kayo.cli.console import complain
from kayo.errors import UnreadableError
from kayo.formats.helpfile import Topic, read_help, write_help
from kayo.formats.text import is_file, read_text
from kayo.table.reference import look_up
from kayo.table.table import Table, desk_of


def rules(
    topic: list[str], file: Path | None, export: bool, game: str, campaign: Path | None
) -> None:
    if export and topic:
        raise UnreadableError("--export writes every topic; leave the topic out.")
    if file is None:
        topics = _our_topics(game, campaign)
    else:
        helpfile = read_help(read_text(file), str(file))
        topics = list(helpfile.topics)
        for warning in helpfile.warnings:
            complain(f"Warning: {warning}")
    # Whoever has the file can read its staff topics anyway.
    print(
        write_help(topics).rstrip("\n") if export else look_up(topics, " ".join(topic), staff=True)
    )


def _our_topics(game: str, campaign: Path | None) -> list[Topic]:
    if campaign is not None and not is_file(campaign):
        raise UnreadableError(f"There is no campaign {campaign}; check the name and folder.")
    with Table() if campaign is None else Table.open(campaign) as table:
        reply = table.do("status" if campaign else f"game {game}")
        if not reply.ok:
            raise UnreadableError(reply.text)
        played = desk_of(table).ledger.campaign
        return played.game.views.topics(played.state.switches)
