"""Writing topics of kayo's own, and those that a game's switches make."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from kayo.core.switches import Switch
from kayo.text.documents import Grid, Heading, Paragraph, prose, spaced
from kayo.text.help_files import LONGEST_NAME, Topic
from kayo.text.spans import Span, Text, authored, joined, link
from kayo.text.spelling import listed

HOW_TO_LOOK_UP = (
    "Type `rules` and a topic's name, or ask in your own words, such as: how do I run away. The "
    "start of a name is enough, and * stands for any letters."
)
OUR_RULING = "Ruling (kayo's own, not the author's):"
_INDENT = 2

# A string is a paragraph in which backticks mark commands. An empty one is left out.
Passage = str | Text | Grid


def page(names: Iterable[str], title: str, *passages: Passage, see: Sequence[str] = ()) -> Topic:
    """A topic of kayo's own. `see` names the topics that it links to at its end."""
    also = Text("See also: ", joined(", ", map(link, see)), ".") if see else ""
    return Topic.of(names, spaced(Heading(title), *map(_block, (*passages, also))))


def _block(passage: Passage) -> Paragraph | Grid:
    if isinstance(passage, Grid):
        return passage
    return prose(passage) if isinstance(passage, str) else Paragraph(passage, filled=True)


def table(rows: Iterable[Sequence[object]], right: str = "", headed: bool = True) -> Grid:
    """The first row holds the headings, unless `headed` is false."""
    return Grid(list(rows), right, _INDENT, heading_rows=(0,) if headed else ())


def contents(summaries: Iterable[tuple[str, str]], prefix: str = "") -> Grid:
    """Links to topics, each beside its summary. `prefix` begins the full name of every one."""
    rows = [(Span(name, topic=prefix + name.lower()), summary) for name, summary in summaries]
    return table(rows, headed=False)


def switch_topics(declared: Mapping[str, Switch], switches: object) -> list[Topic]:
    """An index, then a topic for each switch as it is now set."""
    each = [_switch_topic(switch, declared, switches) for switch in declared.values()]
    return [_switch_index(declared, switches), *each]


def with_switches(topics: Sequence[Topic], of_switches: Sequence[Topic]) -> list[Topic]:
    """Both lists as one. A topic that has a switch's name takes in that switch's text."""
    left = {topic.names[0]: topic for topic in of_switches}
    merged = []
    for topic in topics:
        added = [left.pop(name).document() for name in topic.names if name in left]
        merged.append(Topic.of(topic.names, spaced(topic.document(), *added)) if added else topic)
    return [*merged, *left.values()]


def with_spare_names(topics: Sequence[Topic], more: Sequence[Topic]) -> list[Topic]:
    """Both lists as one. Each of `more` keeps only the names that no earlier topic has."""
    taken = {name for topic in topics for name in topic.names}
    merged = list(topics)
    for topic in more:
        fitting = [name for name in topic.names if len(name) <= LONGEST_NAME]
        names = tuple(dict.fromkeys(name for name in fitting if name not in taken))
        taken.update(names)
        merged.append(replace(topic, names=names or (f"{topic.names[0]} power",)))
    return merged


def with_synonyms(topics: Sequence[Topic], package: str) -> list[Topic]:
    """The topics, with the players' words for them from the package's synonyms.toml."""
    synonyms = _synonyms_in(package)
    return [
        replace(topic, synonyms=tuple(words))
        if (words := [word for name in topic.names for word in synonyms.get(name, ())])
        else topic
        for topic in topics
    ]


@cache
def _synonyms_in(package: str) -> dict[str, list[str]]:
    return tomllib.loads((files(package) / "synonyms.toml").read_text(encoding="utf-8"))


def explanation_of(switch: Switch) -> Text:
    """A table's own is taken to the letter, because a GM wrote it."""
    return authored(switch.explanation) if switch.own is None else Text(switch.explanation)


def _summary(switch: Switch) -> str:
    return switch.title if switch.own is None or switch.own.title else switch.explanation


def _setting(switch: Switch, switches: object) -> str:
    return "on" if switch.is_on(switches) else "off"


def _switch_index(declared: Mapping[str, Switch], switches: object) -> Topic:
    groups: dict[str, list[tuple[Text, str, str]]] = {}
    width = max(map(len, declared), default=0)
    for switch in declared.values():
        # The padding lines up the tables of all the groups.
        name = Text(link(switch.id), " " * (width - len(switch.id)))
        row = (name, _setting(switch, switches).ljust(3), _summary(switch))
        groups.setdefault(switch.group, []).append(row)
    passages: list[Passage] = []
    for group, rows in groups.items():
        passages += [group, table(rows, headed=False)]
    return page(
        ("house rules", "house-rules"),
        "House rules",
        "Each is a switch, and one that is off leaves the base game as it is. `rules ID` "
        "explains a switch, and the GM sets it with `rule ID on` or `rule ID off`.",
        *passages,
        see=["own rules"],
    )


def _switch_topic(switch: Switch, declared: Mapping[str, Switch], switches: object) -> Topic:
    kind = "House rule" if switch.house_rule else "Table option"
    needed = declared.get(switch.needs)
    idle = needed is not None and not needed.is_on(switches)
    is_idle = f"It needs {switch.needs}, which is off, so for now it does nothing." if idle else ""
    if switch.own is not None:
        return page(
            [switch.id],
            switch.title,
            f"This table's own rule {switch.id} is {_setting(switch, switches)}.",
            is_idle,
            Text("When on: ", explanation_of(switch)),
            see=["own rules", "house rules"],
        )
    options = [
        f"Option {option.key}={getattr(switches, option.attribute)} "
        f"({listed(option.choices)}): {option.explanation}"
        for option in switch.options
    ]
    return page(
        [switch.id],
        switch.title,
        f"{kind} {switch.id} is {_setting(switch, switches)}.",
        is_idle,
        f"When on: {switch.explanation}",
        f"When off: {switch.off or 'The base game applies.'}",
        f"{OUR_RULING} {switch.ruling}" if switch.ruling else "",
        *options,
        f"Presets that turn it on: {', '.join(switch.presets) or 'none'}.",
        see=[switch.needs, "house rules"] if switch.needs else ["house rules"],
    )
