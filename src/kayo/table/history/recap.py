"""A campaign's story as Markdown, for the GM or for the players."""

import re

from kayo.store.journal import Journal
from kayo.table.history.entries import story
from kayo.table.views.visibility import Viewer

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|^[#+=-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


def _escaped(text: str) -> str:
    """Whatever people typed stays text."""
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", text)


def recap(journal: Journal, title: str, viewer: Viewer) -> str:
    """What was undone is left out, and what was fixed is told as it now stands."""
    passages: list[str] = []
    for entry, played in story(journal):
        told = _escaped(played.told_in_full(viewer)).replace("\n", "  \n")
        if not viewer.player:
            told = f"**{entry.number}** · *{_escaped(played.typed())}*  \n{told}".strip()
        verbs = {step.terms.get("verb") for step in played.steps if viewer.witnesses(step.secret)}
        # The story comes newest first, so a heading goes in after what it will stand above.
        if "end" in verbs:
            passages.append("## Afterwards")
        if told:
            passages.append(told)
        if "fight" in verbs:
            passages.append("## A fight")
    audience = "For the players." if viewer.player else "For the GM alone: this holds every secret."
    if passages[:1] == ["## Afterwards"]:
        del passages[0]
    return "\n\n".join([f"# {_escaped(title)}", audience, *reversed(passages)]) + "\n"
