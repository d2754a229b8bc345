"""Answering the command that waits. Each answer is added to it, and it is then run again."""

from dataclasses import replace

from kayo.core.actions import BaseAction
from kayo.core.answers import Reaction
from kayo.core.dice import LATER
from kayo.errors import ForbiddenError, IllegalError, KayoError
from kayo.table.execution.context import LineContext
from kayo.table.execution.pending import PENDING, Pending
from kayo.table.execution.steps import write_reaction
from kayo.table.language.typed_dice import as_one_roll
from kayo.table.verbs import gm_actions
from kayo.table.verbs.actions import act, actors_of, typed_action
from kayo.table.verbs.declaration import TableVerbs
from kayo.table.views.visibility import ANY_PLAYER, SOMEONE, Viewer
from kayo.text.spelling import listed

VERBS = TableVerbs()
_ANSWER = {"players": True, "while_waiting": True, "actor": True}


def _waiting(context: LineContext) -> Pending:
    if context.campaign.waiting is None:
        raise IllegalError("No command is waiting.")
    context.answered = context.answered or PENDING.read(context.campaign.waiting)
    return context.answered


def still_waiting(context: LineContext, reason: str = "Not yet.") -> IllegalError:
    pending = PENDING.read(context.campaign.waiting or {})
    return IllegalError(f"{reason} {pending.text(context.viewer, context.campaign)}")


def _those_answering(context: LineContext, pending: Pending) -> list[str]:
    names = context.actors() or ([context.players_actor()] if context.player else pending.asked())
    if not set(context.only_his_own(names)) <= set(pending.asked()):
        raise still_waiting(context)
    return names


def _record(
    context: LineContext, name: str, action: BaseAction | None, later: bool = False
) -> None:
    pending = _waiting(context)
    reaction = Reaction(name, pending.question["moment"], action, later)
    pending.reactions.append(
        write_reaction(context.campaign.game, reaction) | {"place": pending.place}
    )


def _offered(pending: Pending, name: str, verb: str, targets: list[str] | None = None) -> bool:
    offer = pending.offers().get(name)
    return offer is not None and offer.allows(verb, targets)


def react(context: LineContext) -> None:
    pending, verb = _waiting(context), context.command.verb
    standard = context.campaign.game.verbs.standard.get(verb)
    if pending.question["roller"]:
        raise still_waiting(context)
    if (
        standard is not None
        and standard.while_waiting
        and not pending.about()  # dice have been seen by now, so nothing may change under them
        and set(actors_of(context)) <= set(pending.asked())
    ):
        act(context)
        return
    able = [name for name in pending.asked() if _offered(pending, name, verb)]
    is_named = bool(context.command.actor or context.player or context.continuing)
    if not is_named and len(able) != 1:
        raise still_waiting(
            context, "Say who does it." if able else "That is not one of the choices."
        )
    for name in actors_of(context) if is_named else able:
        action = _typed_reaction(context, pending, name)
        if not _offered(pending, name, action.typed_verb(), action.targets):
            raise still_waiting(context, "That is not one of the choices.")
        pending.add_dice(context.typed_dice(name))
        _record(context, name, action)


def _typed_reaction(context: LineContext, pending: Pending, name: str) -> BaseAction:
    """A hidden target is offered as `someone`, and can be answered by that word."""
    hidden = Viewer.at(context.campaign, ANY_PLAYER).hidden
    target = pending.hidden_target(name, context.command.verb, hidden)
    context.use_aliases({SOMEONE: target} if target else {})
    try:
        return typed_action(context, name)
    except KayoError as error:
        # To blank out a name that the player typed would confirm his guess.
        if not context.player or not target or target in context.command.words:
            raise
        raise type(error)(str(error).replace(target, SOMEONE)) from None
    finally:
        context.use_aliases({})


def give_dice(context: LineContext) -> None:
    """`9`, `25/7`, `@9 25/7` or `hit=9`."""
    pending, command = _waiting(context), context.command
    (roller,) = _those_answering(context, pending)
    purpose = pending.question["purpose"]
    words = f"{command.verb} {command.words}"
    if "=" not in command.verb:
        words = as_one_roll(words.removeprefix("@").strip(), pending.question["dice"])
        short = purpose == context.campaign.game.language.short_dice[0]
        words = f"@{words}" if short else f"{purpose}={words}"
    context.command = replace(command, verb="the roll", words=words)
    dice = context.typed_dice(roller)
    own = next((each for each in dice if each.purpose == purpose), None)
    if own is None:
        raise still_waiting(context)
    own.shared = False
    pending.add_dice(dice)


@VERBS.add("pass", "decline to react, or have a roll made for you; otherwise `next`", **_ANSWER)
def pass_(context: LineContext) -> None:
    if context.campaign.waiting is None:
        gm_actions.next_(context)
        return
    context.arguments.finish("pass")
    pending = _waiting(context)
    for name in _those_answering(context, pending):
        if pending.question["roller"]:
            pending.rolled_for.append(name)
        else:
            _record(context, name, None)


@VERBS.add(LATER, "decide about reacting once the attack has hit", **_ANSWER)
def later(context: LineContext) -> None:
    context.arguments.finish(LATER)
    pending = _waiting(context)
    names = _those_answering(context, pending)
    able = [name for name in names if _offered(pending, name, LATER)]
    if not able:
        raise IllegalError(f"There will be no later chance for {listed(names)}.")
    for name in able:
        _record(context, name, None, later=True)


@VERBS.add("go", "resolve the waiting command now, with no more questions", while_waiting=True)
def go(context: LineContext) -> None:
    pending = _waiting(context)
    pending.add_dice(context.typed_dice())
    pending.unasked = True


@VERBS.add("cancel", "withdraw the waiting command", players=True, while_waiting=True, alone=True)
def cancel(context: LineContext) -> None:
    context.arguments.finish("cancel")
    pending = _waiting(context)
    if not pending.can_be_withdrawn_by(context.player):
        raise ForbiddenError("Only the GM can withdraw that now.")
    context.answered = context.campaign.waiting = None
    context.show(f"Withdrawn: {pending.line}")
