"""What characters do: one of them, or a group in turn."""

from collections import deque

from kayo.core.actions import STANDARD, BaseAction
from kayo.errors import IllegalError, KayoError, UnreadableError
from kayo.games.base import Verb
from kayo.games.params import Side
from kayo.table.execution.context import LineContext
from kayo.table.execution.pending import PENDING
from kayo.table.execution.steps import action_step
from kayo.table.history.stopped_squads import StoppedSquad
from kayo.table.language.actions import read_action
from kayo.text.spelling import advice, exact, quoted


def default_actor(context: LineContext) -> str:
    campaign = context.campaign
    if context.continuing:
        return context.continuing[0]
    if context.player or context.usual_actor or not campaign.setup.game:
        return context.players_actor() or context.usual_actor
    if campaign.waiting:
        asked = (context.answered or PENDING.read(campaign.waiting)).asked()
        return asked[0] if len(asked) == 1 else ""
    return campaign.game.referee.is_up(campaign.state)


def actors_of(context: LineContext) -> list[str]:
    actors = context.actors() or context.continuing or [default_actor(context)]
    if not actors[0]:
        command = context.command
        example = f"{next(iter(context.campaign.cast), 'NAME')}: {command.verb} {command.words}"
        raise UnreadableError(f"Who does that? Put the actor first, as in `{example.strip()}`.")
    return context.only_his_own(actors)


def verb_named(context: LineContext, name: str) -> Verb:
    """The command's verb, for this actor. His own attack or maneuver of that name comes first."""
    verbs, who, word = (
        context.campaign.game.verbs,
        context.campaign.cast[name],
        context.command.verb,
    )
    own = verbs.own(who)
    if found := exact(word, own):
        return own[found]
    standard = word.removeprefix(STANDARD)
    if standard not in verbs.under(who.own_rules):
        hint = advice(word, own)
        raise UnreadableError(f"{name} has no attack or maneuver {quoted(word)}. {hint}".strip())
    return verbs.of(who).get(word) or verbs.under(who.own_rules)[standard]


def typed_action(context: LineContext, name: str) -> BaseAction:
    campaign, verb = context.campaign, verb_named(context, name)
    arguments = context.reread(f"{verb.id} {verb.usage()}".strip(), verb.roll)
    arguments.set_secret_aside()
    action = read_action(campaign, verb, campaign.cast[name], arguments)
    action.overruled = context.command.overruled
    return action


def act(context: LineContext) -> None:
    actors, game = actors_of(context), context.campaign.game
    was_up = game.referee.is_up(context.campaign.state)
    action = _act_alone(context, actors[0]) if len(actors) == 1 else _act_in_turn(context, actors)
    # An action can be its actor's last, as when a duplicate rejoins.
    who = context.campaign.cast.get(action.actor)
    leads_on = who is not None and game.referee.leads_on(who, action)
    context.continuing = actors if leads_on else []
    is_over = leads_on and action.actor == was_up != game.referee.is_up(context.campaign.state)
    context.out_of_time = was_up if is_over else ""


def _act_alone(context: LineContext, name: str) -> BaseAction:
    """A refusal tells of the line half done, although its actor is still up once it is undone."""
    action, campaign = typed_action(context, name), context.campaign
    shows = verb_named(context, name).shows
    if shows and (shown := shows(campaign.state, campaign.cast[name], action)):
        context.show(context.viewer.reason(shown))
        return action
    try:
        context.do(action_step(context.campaign.game, action))
    except IllegalError as error:
        if name != context.out_of_time:
            raise
        raise IllegalError(
            f"None of the line was done, since its first part takes all of {name}'s time. "
            f"It would then be refused so: {error}"
        ) from None
    return action


def _act_in_turn(context: LineContext, actors: list[str]) -> BaseAction:
    """Whoever is up goes first. Nobody waits for a later Segment or round.

    Returns the first action that was done.
    """
    game, state = context.campaign.game, context.campaign.state
    actions, skipped = _read_for_each(context, actors)
    at_first = {name: _objection(context, action) for name, action in actions.items()}
    began, listed_order, tried_when_up = state.now, deque(actions), set()
    done: list[BaseAction] = []
    standing = _targets_to_spare(context, actions)
    while state.now == began and actions:
        if standing and _have_all_fallen(context, standing):
            _ask_whether_to_go_on(context, standing, [it for it in actions if not at_first[it]])
            actions = {name: action for name, action in actions.items() if at_first[name]}
            break
        name = game.referee.is_up(state)
        if name in actions and name not in tried_when_up:
            tried_when_up.add(name)
        elif listed_order:
            name = listed_order.popleft()
        else:
            break
        if name in actions and not _objection(context, actions[name]):
            done.append(actions.pop(name))
            context.do(action_step(game, done[-1]))
    for name, action in actions.items():
        reason = at_first[name] or (state.now == began and _objection(context, action))
        skipped[name] = IllegalError(reason or "The clock has moved on.")
    if len(skipped) == len(actors):
        raise skipped[actors[0]]
    notes = [f"Skipped {name}. {skipped[name]}" for name in actors if name in skipped]
    context.show("\n".join(notes), first=True)
    return done[0]


def _targets_to_spare(context: LineContext, actions: dict[str, BaseAction]) -> list[str]:
    """Those at whom a group's attack stops if they fall. A script, or `!`, means what it says."""
    if not context.pending.live or context.command.overruled or not actions:
        return []
    name, action = next(iter(actions.items()))
    if verb_named(context, name).side not in (Side.FOE, Side.FOES):
        return []
    return [it for it in action.targets if not _have_all_fallen(context, [it])]


def _have_all_fallen(context: LineContext, names: list[str]) -> bool:
    cast, referee = context.campaign.cast, context.campaign.game.referee
    return all(name in cast and referee.has_fallen(cast[name]) for name in names)


def _ask_whether_to_go_on(context: LineContext, fallen: list[str], waiting: list[str]) -> None:
    if waiting:
        context.played.fallen, context.played.held_back = fallen, waiting
        context.show(StoppedSquad(fallen, waiting).document())


def _read_for_each(
    context: LineContext, actors: list[str]
) -> tuple[dict[str, BaseAction], dict[str, KayoError]]:
    actions: dict[str, BaseAction] = {}
    unable: dict[str, KayoError] = {}
    for name in actors:
        try:
            action = typed_action(context, name)
        except UnreadableError as error:
            unable[name] = error
            continue
        context.ready()
        actions[name] = action
    return actions, unable


def _objection(context: LineContext, action: BaseAction) -> str:
    for name in (action.actor, *action.targets):
        if name not in context.campaign.cast:
            return f"{name} is no longer here."
    refusal = context.campaign.game.referee.refusal(context.campaign.state, action)
    return refusal.reason if refusal and refusal.stands(action.overruled) else ""
