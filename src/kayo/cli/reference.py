"""`kayo rules`: kayo's reference, or anybody's help file."""

import math
from pathlib import Path

from kayo.cli.console import complain, show
from kayo.errors import UnreadableError
from kayo.games.registry import GAMES
from kayo.table.table import Table, campaign_of, open_existing
from kayo.table.views.reference import by_name, look_up
from kayo.table.views.topic_search import search
from kayo.text.files import read_text
from kayo.text.help_files import Topic, read_help, write_help


def rules(
    topic: list[str], file: Path | None, export: bool, game: str, campaign: Path | None
) -> None:
    if export and topic:
        raise UnreadableError("--export writes every topic; leave the topic out.")
    if file is None:
        topics = _our_topics(game or _game_with(" ".join(topic)), campaign)
    else:
        topics = topics_in(file)
    if export:
        print(write_help(topics), end="")
    else:
        # Whoever has the file can read its staff topics anyway.
        show(look_up(topics, " ".join(topic), staff=True))


def topics_in(file: Path) -> list[Topic]:
    helpfile = read_help(read_text(file), str(file))
    for warning in helpfile.warnings:
        complain(f"Warning: {warning}")
    return list(helpfile.topics)


def _game_with(topic: str) -> str:
    """The first game that has such a topic, or else the one in which a search does best."""
    references = {name: _our_topics(name, None) for name in GAMES}
    for name, topics in references.items():
        if by_name(topics, topic):
            return name
    return max(references, key=lambda name: _best_score(references[name], topic))


def _best_score(topics: list[Topic], wanted: str) -> float:
    scores = [math.inf if hit.is_labelled else hit.score for hit in search(topics, wanted)]
    return max(scores, default=0)


def _our_topics(game: str, campaign: Path | None) -> list[Topic]:
    with Table() if campaign is None else open_existing(campaign) as table:
        if campaign is None and not (reply := table.do(f"game {game}")).ok:
            raise UnreadableError(reply.text)
        return campaign_of(table).topics()
