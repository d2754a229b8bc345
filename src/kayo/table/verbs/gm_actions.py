"""The GM's hand on the clock and on characters. Each becomes an Action without an actor."""

from collections.abc import Mapping
from dataclasses import replace

from kayo.errors import ForbiddenError
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import action_step
from kayo.table.language.typed_dice import with_purpose
from kayo.table.verbs.declaration import TableVerbs
from kayo.text.durations import duration
from kayo.text.spelling import listed
from kayo.text.words import Reader, flag, one_of, unquote, whole

VERBS = TableVerbs()

_POINTS = whole(1, 1_000_000)


def _rule(context: LineContext, verb: str, **fields: object) -> None:
    game = context.campaign.game
    action = game.records.action.kind(verb, overruled=context.command.overruled, **fields)
    context.do(action_step(game, action))


def _read_initiative(context: LineContext) -> None:
    words = with_purpose(context.command.words, context.campaign.game.language.initiative)
    context.command = replace(context.command, words=words)


@VERBS.add(
    "fight [WHO]",
    "start a fight, with everyone unless told",
    ("If the game rolls initiative, real dice can follow, one for each side: `fight 9 3`.",),
)
def fight(context: LineContext) -> None:
    _read_initiative(context)
    context.arguments.set_secret_aside()
    _rule(
        context,
        "fight",
        targets=context.arguments.everyone_named() or context.campaign.usual_fighters(),
    )


@VERBS.add("end", "stop the fight")
def end(context: LineContext) -> None:
    _rule(context, "end")


@VERBS.add("join WHO", "bring characters into the fight", actor=True)
def join(context: LineContext) -> None:
    _rule(
        context, "join", targets=context.actors() or context.arguments.everyone_named("a character")
    )


@VERBS.add("leave WHO", "flee or surrender, keeping the sheet", actor=True)
def leave(context: LineContext) -> None:
    _rule(
        context,
        "leave",
        targets=context.actors() or context.arguments.everyone_named("a character"),
    )


@VERBS.add(
    "next [turn|round|side]",
    "whoever is up passes; or all do, until the next Turn or round",
    players=True,
    actor=True,
)
def next_(context: LineContext) -> None:
    _read_initiative(context)
    arguments, cycles = context.arguments, context.campaign.game.language.cycles
    arguments.set_secret_aside()
    usual = context.players_actor() or context.usual_actor
    # Of a group that has just moved, it is whoever is up who passes.
    moved = context.continuing if len(context.continuing) == 1 else []
    passing = context.only_his_own(context.actors() or moved or ([usual] if usual else []))
    context.continuing = []
    if not arguments.words.loose:
        _rule(context, "next", targets=passing)
        return
    cycle = arguments.value("what follows `next`", one_of(cycles))
    if context.player:
        raise ForbiddenError(f"Only the GM can use `next {cycle}`.")
    _rule(context, f"next-{cycle}")


@VERBS.add("wait DURATION [care]", "let time pass outside a fight")
def wait(context: LineContext) -> None:
    arguments, language = context.arguments, context.campaign.game.language
    context.arguments.set_secret_aside()
    options = arguments.take({"care": flag})
    arguments.words.loose = [arguments.remaining_words("a length of time")]
    seconds = arguments.value("the time", duration(language.time_units))
    _rule(context, "wait", seconds=seconds, amounts={key: int(on) for key, on in options.items()})


@VERBS.add("set WHO key=value ...", "set a current value or a condition", actor=True, objects=True)
def set_(context: LineContext) -> None:
    _adjust(context, "set", context.campaign.game.language.settable)


@VERBS.add("hurt WHO key=value ...", "take off exactly these amounts", actor=True, objects=True)
def hurt(context: LineContext) -> None:
    _adjust(context, "hurt", context.campaign.game.language.hurtable)


def _adjust(context: LineContext, verb: str, fields: Mapping[str, Reader[int]]) -> None:
    names, arguments = context.who(), context.arguments
    typed = {key: unquote(str(value)) for key, value in arguments.words.options.items()}
    found = arguments.take(fields, first_too=True)
    if not found:
        arguments.finish(verb)
        raise arguments.missing(f"one of {listed(fields)}")
    told = ", ".join(_setting(key, value, typed.get(key, "")) for key, value in found.items())
    amounts = {key: int(value) for key, value in found.items()}
    _rule(context, verb, targets=names, amounts=amounts, subject=told)


def _setting(key: str, value: int, typed: str) -> str:
    """Such as `stun 10`, `prone` or `not prone`."""
    if isinstance(value, bool) and typed != "full":
        return key if value else f"not {key}"
    return f"{key} {typed or value}"


def set_unspent(context: LineContext, names: list[str], amount: int) -> None:
    """Give them exactly that much experience or Karma, as `set` would."""
    reward = context.campaign.game.sheets.reward
    _rule(context, "set", targets=names, amounts={reward: amount}, subject=f"{reward} {amount}")


@VERBS.add("award WHO N", "give experience or Karma", actor=True)
def award(context: LineContext) -> None:
    game, arguments = context.campaign.game, context.arguments
    if game.language.awards is None:
        _rule(
            context, "award", targets=context.who(), amount=arguments.value("the amount", _POINTS)
        )
        return
    arguments.set_secret_aside()
    targets = context.who()
    action = game.language.awards.read(arguments.words, context.roster.one)
    action.targets, action.overruled = targets, context.command.overruled
    context.do(action_step(game, action))


@VERBS.add("spend WHO N", "take experience or Karma off", players=True, actor=True)
def spend(context: LineContext) -> None:
    names = context.only_his_own(context.who())
    _rule(context, "spend", targets=names, amount=context.arguments.value("the amount", _POINTS))
