"""What could come next in a line that the GM is typing."""

import re
from collections.abc import Iterable

from kayo.core.effects import OPERATIONS
from kayo.core.geometry.terrain import KINDS
from kayo.core.opaque import Character
from kayo.errors import KayoError
from kayo.games.base import Verb
from kayo.games.own_rules import RULE_WORDS
from kayo.games.own_rules.reading import numbers_of
from kayo.games.params import Kind
from kayo.games.registry import GAMES
from kayo.games.stock import STOCK, foes_of, gear_ids
from kayo.lab.encounter import STYLES
from kayo.table.campaign import Campaign
from kayo.table.execution.interpreter import VERBS
from kayo.table.execution.pending import PENDING
from kayo.table.language.names import Roster
from kayo.table.verbs import maps, stock, tactics
from kayo.text.quoting import as_word
from kayo.text.spelling import by_prefix, exact, fold

_INNER_LINE = re.compile(r'\s*(?:odds|(?:as|fix\s+anyway|fix)\s+(?:"[^"]*"|\S+))\s+', re.IGNORECASE)
_COMMAND = re.compile(r'\s*(?:(?P<actor>(?:"[^"]*"|[^":=])+):)?\s*(?P<words>.*)')
_LAST_WORD = re.compile(r'(?:"[^"]*|[^\s,=:;"]*)$')


def completions(campaign: Campaign, line: str) -> tuple[str, list[str]]:
    """The part of a word that the line ends in, and what it could become."""
    line = line.rpartition("\n")[2]
    last = _LAST_WORD.search(line, line.rfind('"') + (line.count('"') % 2 == 0))
    begun = last[0] if last else ""
    before = line[: len(line) - len(begun)].rpartition(";")[2]
    while inner := _INNER_LINE.match(before):
        before = before[inner.end() :]
    try:
        candidates = _candidates(campaign, before)
    except KayoError:
        candidates = []
    found = [each for each in candidates if fold(each).startswith(fold(begun))]
    return begun, list(dict.fromkeys(found))


def _typed(names: Iterable[str], ending: str = "") -> list[str]:
    return [as_word(name) + ending for name in names]


def _candidates(campaign: Campaign, before: str) -> list[str]:
    command = _COMMAND.fullmatch(before)
    assert command is not None
    words = re.findall(r'(?:"[^"]*"|\S)+', command["words"])
    if not campaign.setup.game:
        return _setting_up(words) if words else ["game", "help", "rules", "roll"]
    game, actor = campaign.game, _actor(campaign, command["actor"])
    verbs = game.verbs.of(actor) if actor else game.verbs.under(campaign.own_rules)
    if not words and command["actor"]:
        return _typed(reversed(verbs))
    if not words:
        offered = PENDING.read(campaign.waiting).offers().values() if campaign.waiting else []
        reactions = [choice.verb for offer in offered for choice in offer.choices]
        return [*reactions, *VERBS, *_typed(verbs), *_typed(campaign.characters, ":")]
    name = exact(words[0], [*verbs, *VERBS]) or by_prefix(words[0], [*verbs, *VERBS]) or ""
    if len(words) == 1 and not name and exact(words[0], campaign.cast):
        return ["vs"]  # as in `odds WHO vs FOE`
    rest = words[1:-1] if before.endswith(",") else words[1:]
    if name in verbs:
        return _after_action(campaign, verbs[name], actor, rest, before.endswith("="))
    if name in maps.VERBS and name != "distance":
        return _on_the_map(campaign, name, rest, before.endswith("="))
    if name == "rule" and rest[:1] and rest[0] in RULE_WORDS:
        return _of_an_own_rule(campaign, words[1:], before.endswith(("=", ",")))
    if name == "award" and game.language.awards and before.lower().endswith(" for="):
        return list(game.language.awards.reasons)
    if (from_the_stock := _of_the_stock(game.id, name, words[1:])) is not None:
        return from_the_stock
    if name == "tactics" and (rest or command["actor"]):
        return _of_tactics(campaign, before)
    return _typed(campaign.cast) if before.endswith("=") else _after_verb(campaign, name, rest)


def _after_action(
    campaign: Campaign, verb: Verb, actor: Character | None, words: list[str], after_key: bool
) -> list[str]:
    if after_key:
        wanted = [it for it in verb.params if it.spelling() == words[-1].lower()]
        options = []
    else:
        placed = len([word for word in words if "=" not in word])
        wanted = [it for it in verb.params if not it.is_option][placed : placed + 1]
        purposes = verb.purposes(campaign.game.language.dice)
        options = verb.options() + [f"{purpose}=" for purpose in purposes]
    if not wanted:
        return options
    if wanted[0].kind == Kind.OBJECT:
        return _typed(campaign.objects)
    if wanted[0].names_characters:
        return _typed(campaign.cast if verb.reaches_objects else campaign.characters) + options
    # With nobody up, anybody's choices may be meant.
    actors = [actor] if actor else campaign.cast.values()
    return _typed(choice for who in actors for choice in wanted[0].choices_for(who)) + options


def _of_an_own_rule(campaign: Campaign, words: list[str], after_key: bool) -> list[str]:
    """`words` follow `rule`."""
    vocabulary = campaign.game.vocabulary()
    if words[0] == "remove":
        return [rule.id for rule in campaign.own_rules.rules]
    if words[0] != "new" or len(words) < 2:
        return []
    if after_key:
        term = vocabulary.conditions.get(words[-1].partition("=")[0]) if "if" in words else None
        return list(term.words) if term else []
    if len(words) == 2:
        return [*OPERATIONS, *vocabulary.rows]
    if row := vocabulary.rows.get(words[2]):
        return list(row.keys if words[3:] else row.names)
    if "if" in words:
        return [f"{key}=" for key in vocabulary.conditions]
    return [f"{key}=" for key in vocabulary.sums] + (["if"] if words[3:] else [])


def _of_the_stock(game_id: str, verb: str, words: list[str]) -> list[str] | None:
    """None if what comes next is not a name from the stock."""
    if verb == STOCK and not words:
        return stock.first_words(game_id)
    if verb == STOCK and words == [stock.ADD]:
        return [foe.id for foe in foes_of(game_id)]
    last = words[-1].lower() if words else ""
    is_a_list = last.startswith(f"{STOCK}=") and last.endswith(("=", ","))
    return gear_ids(game_id) if is_a_list or (verb == "give" and STOCK in words[1:2]) else None


def _of_tactics(campaign: Campaign, before: str) -> list[str]:
    if before.lower().endswith("target="):
        return [*_typed(campaign.characters), tactics.NOBODY]
    return [] if before.endswith("=") else [*STYLES, *tactics.FLAGS, "flee=", "target="]


def _on_the_map(campaign: Campaign, verb: str, words: list[str], after_key: bool) -> list[str]:
    rules = campaign.game.map_rules
    if after_key:
        return _typed(rules.materials) if words[-1].lower() == "material=" else []
    if verb == "map" and words:
        return ["scale=", "across=", "pixels="] if words[0] == "load" and words[1:] else []
    first, later = {
        "map": ([rules.grid, "load", "off", "at="], []),
        "place": (_after_verb(campaign, verb, []), ["at=", "square=", "up=", "off"]),
        "terrain": (list(KINDS), ["at=", "between=", "material=", "up="]),
        "door": (["open", "shut"], ["at=", "between="]),
    }[verb]
    return later if words else first


def _actor(campaign: Campaign, typed: str | None) -> Character | None:
    name = (
        Roster(campaign.cast).find(typed)[0]
        if typed
        else campaign.game.referee.is_up(campaign.state)
    )
    return campaign.cast.get(name)


def _setting_up(words: list[str]) -> list[str]:
    if words[0] != "game":
        return []
    chosen = GAMES.get(words[1]) if words[1:] else None
    return list(GAMES) if chosen is None else [*chosen.house_rules.presets, "book"]


def _after_verb(campaign: Campaign, verb: str, words: list[str]) -> list[str]:
    game = campaign.game
    form, language, switches = game.sheets, game.language, campaign.switches()
    usage = VERBS[verb].usage if verb in VERBS else ""
    if verb == "game":
        return _setting_up([verb, *words])
    if verb == "rules":
        return [] if words else [name for topic in campaign.topics() for name in topic.names]
    if (not words and "WHO" in usage) or verb == "distance":
        return _typed([*campaign.cast, *(who.squad for who in campaign.cast.values() if who.squad)])
    if not words:
        firsts = {
            "rule": [*switches, *RULE_WORDS],
            "next": language.cycles,
            "help": [*VERBS, *game.verbs.standard],
        }
        return list(firsts.get(verb, ()))
    if verb == "rule" and words[0] in switches:
        switch = switches[words[0]]
        numbers = numbers_of(switch.own) if switch.own else [it.key for it in switch.options]
        return ["on", "off", *(f"{key}=" for key in numbers)]
    if verb in ("give", "remove"):
        kind = exact(words[1], form.items) if words[1:] else None
        kinds = [*form.items, STOCK] if verb == "give" else form.items
        return list(form.items[kind].words if kind else kinds)
    if verb == "award" and language.awards:
        return ["for=", "foe="]
    if tool := game.tools.usages().get(verb):
        return list(tool.words)
    keys = {"set": language.settable, "hurt": language.hurtable}.get(verb, ())
    sheet_keys = form.keys if verb in ("pc", "npc", "edit", STOCK) else ()
    # Whatever its usage spells out in lower case can be typed as it stands.
    literal = [
        word
        for word in re.findall(r"\b[a-z]+=?", usage)[1:]
        if word not in ("key=", "value", stock.ADD)
    ]
    return [f"{key}=" for key in (*keys, *sheet_keys)] + literal
