"""Searching the reference in a player's own words."""

import tomllib
from functools import cache
from importlib.resources import files
from pathlib import Path

import pytest

from kayo.cli.reference import rules
from kayo.errors import UnreadableError
from kayo.table.table import Table, campaign_of
from kayo.table.views.reference import look_up, look_up_widely
from kayo.table.views.topic_search import search
from kayo.text.help_files import Topic
from kayo.text.layout import plain

QUESTIONS = tomllib.loads(Path(__file__).with_name("reference_questions.toml").read_text())
GAMES = ("hero superheroic", "hero heroic 6e", "faserip")
FRUIT = [
    Topic(("apples",), "They keep well. Pickers drop them near the gate. Nobody minds."),
    Topic(("pears",), "They are not picked until autumn."),
    Topic(("plums",), "They bruise.", synonyms=("damson",)),
    Topic(("&cider",), "The butler brews it from windfalls."),
]


@cache
def topics_of(game):
    with Table() as table:
        assert table.do(f"game {game}").ok
        return campaign_of(table).topics()


def found(topics, wanted):
    return [hit.topic.names[0] for hit in search(topics, wanted)]


def answers(game, question, name):
    """Whether that topic is the one shown, or the first of those listed."""
    topics = topics_of(game)
    (topic,) = [each for each in topics if name in each.names]
    text = plain(look_up(topics, question))
    is_listed = text.startswith("The best topics") and text.split("\n")[1].strip() in topic.names
    return is_listed or text.startswith(topic.body)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("tuned", ["first", "second"])
def test_players_questions_lead_first_to_their_topics(game, tuned):
    questions = QUESTIONS[tuned][game.split()[0]]
    assert [it for it, name in questions.items() if not answers(game, it, name)] == []


@pytest.mark.parametrize("game", GAMES)
def test_most_questions_that_were_not_tuned_on_do_too(game):
    questions = QUESTIONS["fresh"][game.split()[0]]
    assert sum(answers(game, it, name) for it, name in questions.items()) > len(questions) / 2


@pytest.mark.parametrize("game", GAMES)
def test_synonyms_belong_to_topics(game):
    source = files(f"kayo.games.{game.split()[0]}.data") / "synonyms.toml"
    names = {name for topic in topics_of(game) for name in topic.names}
    assert set(tomllib.loads(source.read_text())) <= names


def test_words_are_found_by_their_stems_and_synonyms():
    assert found(FRUIT, "bruising") == found(FRUIT, "damsons") == ["plums"]


def test_a_name_counts_for_more_than_a_mention():
    topics = [Topic(("a",), "Gates."), Topic(("old gate latch",), "It sticks in the wet."), *FRUIT]
    assert found(topics, "gates")[0] == "old gate latch"


def test_with_no_clear_answer_each_topic_comes_with_its_sentence():
    lines = [line.strip() for line in plain(look_up(FRUIT, "gate autumn")).split("\n")]
    assert lines[0] == 'The best topics for "gate autumn":'
    assert dict(zip(lines[1::2], lines[2::2], strict=True)) == {
        "apples": "Pickers drop them near the gate.",
        "pears": "They are not picked until autumn.",
    }


def test_a_clear_answer_is_shown_with_the_others_after_it():
    text = plain(look_up(topics_of(GAMES[0]), "blocking"))
    assert text.startswith("Block\n")
    assert "  hard-block\n" in text.partition('See also, for "blocking":')[2]


def test_the_web_adds_mentions_to_a_topic_that_is_named():
    topics = topics_of(GAMES[0])
    assert "  walls and drops\n" not in plain(look_up(topics, "knockback"))
    assert "See also, for" in plain(look_up_widely(topics, "knockback"))


@pytest.mark.parametrize(
    "typed",
    [
        '"bruise', "bruise*", "-bruise", "^bruise", "title:bruise", "{title}: (bruise", "bruise'",
        "[bruise]", "NEAR(bruise, 2)", "bruise AND", "xyzzy NOT bruise", "bruise\x00\udcff",
        "bruise; DROP TABLE topics", "bruise " * 5000,
    ],
    ids=lambda typed: ascii(typed[:30]),
)  # fmt: skip
def test_what_is_typed_is_never_query_syntax(typed):
    assert "plums" in found(FRUIT, typed)


def test_operators_are_ordinary_words():
    assert found(FRUIT, "NEAR") == ["apples"]
    assert found(FRUIT, "NOT") == ["pears"]
    assert found(FRUIT, "bru*") == []


@pytest.mark.parametrize("typed", ['"', "()", "-", ":", "_", "how do I", "½", "火", "xyzzy"])
def test_finding_nothing_is_a_plain_refusal(typed):
    with pytest.raises(UnreadableError, match="There is no topic"):
        look_up(FRUIT, typed)


def test_only_staff_find_a_staff_topic():
    assert "butler" in plain(look_up(FRUIT, "windfall", staff=True))
    with pytest.raises(UnreadableError):
        look_up(FRUIT, "windfall")


def test_a_name_needs_no_index(monkeypatch):
    topics = topics_of("faserip")
    monkeypatch.delattr("sqlite3.connect")
    assert plain(look_up(topics, "karma")).startswith("Karma")


def test_house_rules_powers_modifiers_and_the_tables_own_rules_are_searched():
    with Table() as table:
        table.do("game hero heroic")
        assert table.do('rule new kick-him add ocv=2 if target=prone "Unsporting but legal"').ok
        for words, name in [
            ("unsporting", "kick-him"),
            ("better blow harder", "hard-block"),
            ("regrowing limbs", "mod heals-limbs"),
            ("teleporting", "teleportation"),
            ("haymakers", "maneuvers"),
        ]:
            assert found(campaign_of(table).topics(), words).count(name) == 1
        assert "First aid is a Paramedics roll" in table.do("rules first aid").text


@pytest.mark.parametrize(("words", "title"), [("first aid", "Dying"), ("mana", "Mystic Health")])
def test_the_command_line_picks_the_game_that_answers(words, title, capsys):
    rules(words.split(), None, False, "", None)
    assert capsys.readouterr().out.lower().startswith(title.lower())
