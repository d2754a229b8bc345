"""From a line to its verbs: which one each word means, and whether it may be used now."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from kayo.core.actions import STANDARD, BaseAction
from kayo.core.opaque import Character
from kayo.errors import AmbiguousError, ForbiddenError, IllegalError, UnreadableError
from kayo.games.base import Verb
from kayo.table.execution.context import LineContext
from kayo.table.language.help import help_on
from kayo.table.language.line import LONGEST_LINE, Command, commands_in, tidy
from kayo.table.verbs import (
    actions,
    again,
    characters,
    corrections,
    downtime,
    files,
    fixing,
    game_setup,
    gm_actions,
    gm_tools,
    maps,
    odds,
    queries,
    seats,
    stock,
    tactics,
    talk,
    waiting,
)
from kayo.table.verbs.declaration import TableVerb, TableVerbs
from kayo.table.views.visibility import ANY_PLAYER
from kayo.text.quoting import as_word, with_inner_quotes
from kayo.text.spelling import by_prefix, exact, fold, listed, nearest, quoted
from kayo.text.words import straighten

_PLAYER = re.compile(r'\s*\+?as\s+("[^"]*"|[^\s:]+):?\s*', re.IGNORECASE)
_LONGEST_CHAIN = 5  # for a player on the network, whose lines are counted
_OWN = TableVerbs()


@_OWN.add(
    "fix [passing] [anyway] N COMMAND|nothing",
    "replace change N (-1 is the last) or take it out, keep its dice, and replay what followed; "
    "`passing` has anyone pass who would now act in between, "
    "`anyway` leaves out whatever would then be refused, and `die2=9` corrects its second die",
    alone=True,
    whole_line=True,
)
def _fix(context: LineContext) -> None:
    fixing.fix(context, carry_out)


@_OWN.add(
    "odds COMMAND|[all] WHO vs FOE",
    "the exact chances of an attack or a roll; or the best five choices against a foe, or all",
    players=True,
    while_waiting=True,
    whole_line=True,
    actor=True,
)
def _odds(context: LineContext) -> None:
    odds.odds(context, read_inner_action)


def read_inner_action(context: LineContext, line: str) -> BaseAction:
    commands = commands_in(line, VERBS, lambda word: False, context.roster.spells)
    if len(commands) != 1:
        raise UnreadableError("That takes one command, with no `;`.")
    command = replace(commands[0], actor=commands[0].actor or context.command.actor)
    if command.overruled and context.player:
        raise ForbiddenError("Only the GM can overrule with `!`.")
    context.begin(context.place, command, "")
    command, is_action = _resolved(context, command)
    if not is_action:
        raise UnreadableError(f"`{command.verb}` has no odds; name an attack or a roll.")
    context.begin(context.place, command, "")
    actors = actions.actors_of(context)
    if len(actors) > 1:
        raise UnreadableError("Odds are for one actor at a time.")
    return actions.typed_action(context, actors[0])


@_OWN.add(
    "again [DICE]",
    "the last action once more, by whoever is up, with new dice",
    players=True,
    actor=True,
    alone=True,
)
def _again(context: LineContext) -> None:
    """The entry holds the action spelt out, so that the log, `fix` and a reaction all have it."""
    context.played.line = context.pending.line = again.repeated_line(context, _last_action_in)
    carry_out(context)
    context.begin(context.place, Command("", "again", ""), "")


def _last_action_in(context: LineContext, line: str, actor: str) -> Command | None:
    commands = commands_in(line, VERBS, partial(_takes_the_line, context), context.roster.spells)
    trial = LineContext(context.open_campaign, line, context.player)
    for command in reversed(commands):
        trial.begin(0, replace(command, actor=as_word(actor)), "")
        try:
            resolved, is_action = _resolved(trial, trial.command)
        except UnreadableError:
            # He is gone, so only whoever repeats it can say what an attack's name means.
            resolved, is_action = command, not exact(command.verb, VERBS)
        if is_action:
            return resolved
    return None


@_OWN.add("as WHO COMMAND", "run a line with that player's rights and view", whole_line=True)
def _as(context: LineContext) -> None:
    raise UnreadableError("`as` begins a line, with a name and a command: `as Wisp status`.")


@_OWN.add(
    "help [VERB]", "list the verbs, or explain one", players=True, guests=True, while_waiting=True
)
def _help(context: LineContext) -> None:
    word = context.arguments.word("a verb") if context.arguments.words.loose else ""
    name = _meaning(context, Command("", word, "?"))[0] if word else ""
    verbs, actor = (
        _standard_verbs(context),
        context.campaign.cast.get(actions.default_actor(context)),
    )
    if name and actor:
        verbs = context.campaign.game.verbs.of(actor)
    name = name if name in verbs else name.removeprefix(STANDARD)
    context.show(help_on(name, _verbs_of(context), verbs, context.campaign))


VERB_GROUPS = (
    game_setup,
    characters,
    files,
    stock,
    gm_actions,
    gm_tools,
    maps,
    seats,
    tactics,
    queries,
    downtime,
    talk,
    waiting,
    corrections,
)
VERBS: Mapping[str, TableVerb] = {
    name: verb
    for verbs in (*(group.VERBS for group in VERB_GROUPS), _OWN)
    for name, verb in verbs.items()
}


def carry_out(context: LineContext) -> None:
    if context.operation is not None:
        context.operation(context)
        return
    # The viewer is settled first, so that no refusal can show a player the GM's state.
    start = with_inner_quotes(straighten(context.played.line[:LONGEST_LINE]))
    typed = None if context.player else _PLAYER.match(start)
    if typed:
        name = context.roster.one(typed[1])
        if not context.campaign.seats[name].pc:
            raise IllegalError(f"{name} is an NPC, and has no player; `{name}: ...` acts for one.")
        context.played.player = context.pending.player = name
        context.begin(-1, context.command, "")
    line = tidy(context.played.line)
    if typed and not (line := _PLAYER.sub("", with_inner_quotes(straighten(line)), count=1)):
        raise UnreadableError(f"That needs a command, as in `as {typed[1]} status`.")
    context.played.line = context.pending.line = line
    commands = commands_in(line, VERBS, partial(_takes_the_line, context), context.roster.spells)
    if context.player and context.open_campaign.served and len(commands) > _LONGEST_CHAIN:
        raise UnreadableError(f"That is over the limit of {_LONGEST_CHAIN} commands on a line.")
    for place, command in enumerate(commands):
        if command.overruled and context.player:
            raise ForbiddenError("Only the GM can overrule with `!`.")
        context.begin(place, command, "")
        _run(context, command, alone=len(commands) == 1 and context.replaces is None)
        context.end(is_last=place == len(commands) - 1)


def _takes_the_line(context: LineContext, word: str) -> bool:
    try:
        name = exact(word, VERBS) or by_prefix(word, [*VERBS, *_standard_verbs(context)])
    except AmbiguousError:
        return False
    return name is not None and name in VERBS and VERBS[name].whole_line


def _run(context: LineContext, command: Command, alone: bool) -> None:
    campaign = context.campaign
    if context.player == ANY_PLAYER:
        _watch(context, command)
        return
    if (
        campaign.waiting
        and campaign.waiting["question"]["roller"]
        and re.match(r"[\d@]|.*=", command.verb)
    ):
        waiting.give_dice(context)
        return
    command, is_action = _resolved(context, command)
    name = command.verb
    if is_action:
        context.begin(context.place, command, "")
        (waiting.react if campaign.waiting else actions.act)(context)
        return
    verb = VERBS[name]
    if context.player and not verb.players:
        raise ForbiddenError(f"Only the GM can use `{name}`; `help` lists what you can.")
    if verb.alone and not alone:
        raise UnreadableError(f"`{name}` has to be on a line by itself.")
    if command.actor and not verb.actor:
        raise UnreadableError(f"`{name}` takes no actor; leave out `{command.actor}:`.")
    examples = campaign.game.language.examples if campaign.setup.game else {}
    context.begin(context.place, command, examples.get(name, verb.usage), verb.objects)
    if campaign.waiting and not verb.while_waiting:
        raise waiting.still_waiting(context)
    verb.run(context)


def _watch(context: LineContext, command: Command) -> None:
    verbs = _verbs_of(context)
    name = exact(command.verb, VERBS) or by_prefix(command.verb, verbs)
    if name is None or name not in verbs or command.actor:
        raise ForbiddenError(f"Without a character you can only use {listed(verbs)}.")
    context.begin(context.place, replace(command, verb=name), verbs[name].usage)
    verbs[name].run(context)


def _resolved(context: LineContext, command: Command) -> tuple[Command, bool]:
    first, _, rest = command.words.partition(" ")
    if first and (joined := exact(command.verb + first, _standard_verbs(context))):
        command = replace(command, verb=joined, words=rest)  # `move through`, `martial strike`
    name, is_action = _meaning(context, command)
    return replace(command, verb=name), is_action


def _verbs_of(context: LineContext) -> dict[str, TableVerb]:
    if context.player == ANY_PLAYER:
        return {name: verb for name, verb in VERBS.items() if verb.guests}
    return {name: verb for name, verb in VERBS.items() if verb.players or not context.player}


def _standard_verbs(context: LineContext) -> Mapping[str, Verb]:
    campaign = context.campaign
    return campaign.game.verbs.under(campaign.own_rules) if campaign.setup.game else {}


def _actors(context: LineContext, command: Command) -> list[Character]:
    """None for a bare `next`, which stays a verb even if whoever is up has an attack so named."""
    campaign = context.campaign
    if exact(command.verb, VERBS) and not command.actor and not command.words:
        return []
    actors = (
        context.only_his_own(context.actors())
        if command.actor
        else [actions.default_actor(context)]
    )
    return [campaign.cast[name] for name in actors if name in campaign.cast]


def _own_verbs(context: LineContext, command: Command) -> list[str]:
    able, campaign = _actors(context, command), context.campaign
    return list(dict.fromkeys(name for who in able for name in campaign.game.verbs.own(who)))


def _without_those_that_give_way(
    context: LineContext, command: Command, own: list[str]
) -> Mapping[str, Verb]:
    """A newer verb that the actor lacks does not spoil the abbreviation of one that he has."""
    shared, start = _standard_verbs(context), fold(command.verb)
    begun = [name for name in (*own, *shared) if fold(name).startswith(start)]
    lacking = [
        name
        for name in begun
        if name not in own
        and shared[name].gives_way
        and not any(shared[name].known(who) for who in _actors(context, command))
    ]
    if len(lacking) in (0, len(begun)):
        return shared
    return {name: verb for name, verb in shared.items() if name not in lacking}


def _meaning(context: LineContext, command: Command) -> tuple[str, bool]:
    """The verb that a word means, and whether that is something that a character does."""
    word, campaign = command.verb, context.campaign
    if not word:
        raise UnreadableError("That needs a verb; `help` lists them.")
    own = _own_verbs(context, command)
    shared = _without_those_that_give_way(context, command, own)
    if found := exact(word, own):
        return found, True
    if found := exact(word, VERBS):
        return found, False
    aliases = campaign.game.verbs.aliases() if campaign.setup.game else {}
    if found := exact(word, shared) or aliases.get(word.lower()):
        return found, True
    if found := exact(word, [STANDARD + name for name in VERBS]):
        return found.removeprefix(STANDARD), False
    if found := exact(word, [STANDARD + name for name in shared]):
        return found, True
    verbs = [name for name, verb in _verbs_of(context).items() if verb.actor or not command.actor]
    known = list(dict.fromkeys([*own, *shared, *verbs]))
    if found := by_prefix(word, known):
        return found, found in own or found in shared
    raise UnreadableError(_unknown(context, command, known))


def _unknown(context: LineContext, command: Command, known: list[str]) -> str:
    word, campaign = command.verb, context.campaign
    if names := context.roster.spells(word):
        example = f"{word}: {command.words or 'VERB'}"
        return f"{listed(names, 'and')} needs a colon to act, as in `{example}`."
    known_sheets = [who for who in context.roster.cast.values() if context.viewer.knows(who.name)]
    for who in known_sheets:
        if exact(word, campaign.game.verbs.own(who)):
            return f"{quoted(word)} is {who.name}'s; put the actor first: `{who.name}: {word} ...`."
    for who in known_sheets:
        for kind, items in campaign.game.sheets.items.items():
            if name := exact(word, items.lines(who.sheet)):
                return (
                    f"{who.name}'s {kind} {name} makes no attack; `give` it again to change that."
                )
    synonyms = campaign.game.language.synonyms if campaign.setup.game else {}
    near = [synonyms[word.lower()]] if word.lower() in synonyms else nearest(word, known)
    hint = f"Did you mean {listed(near)}?" if near else "`help` lists the verbs."
    if not campaign.setup.game and not near:
        hint = "Choose the game first, as in `game hero superheroic`; `help` lists the verbs."
    return f"There is no verb or attack {quoted(word)}. {hint}"
