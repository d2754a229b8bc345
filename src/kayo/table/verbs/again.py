"""`again`: the line that repeats the last action."""

from collections.abc import Callable
from itertools import islice

from kayo.errors import IllegalError, UnreadableError
from kayo.table.execution.context import LineContext
from kayo.table.execution.entry_dice import without_dice
from kayo.table.execution.steps import ACT
from kayo.table.history.entries import timeline
from kayo.table.language.line import Command
from kayo.table.verbs.actions import actors_of
from kayo.text.quoting import as_word
from kayo.text.spelling import with_ranges

_FURTHEST_BACK = 200  # changes

# From a line and who acted in it, its last command that is something that a character does.
ActionFinder = Callable[[LineContext, str, str], Command | None]


def repeated_line(context: LineContext, last_action_in: ActionFinder) -> str:
    """Whatever follows `again`, such as real dice, is added. A `!` is not repeated."""
    actor, action = _last_action(context, last_action_in)
    campaign, typed = context.campaign, context.command
    if typed.actor or context.player or campaign.state.clock is not None:
        actors = actors_of(context)
    elif actor in campaign.cast:
        actors = [actor]
    else:
        raise UnreadableError("Who does that? Put the actor first, as in `NAME: again`.")
    language = campaign.game.language
    rolls = language.dice.keys() - {language.initiative}
    words = without_dice(f" {action.words}", rolls, language)
    parts = [as_word(action.verb), words.strip(), typed.words, "!" if typed.overruled else ""]
    return f"{','.join(map(as_word, with_ranges(actors)))}: {' '.join(filter(None, parts))}"


def _last_action(context: LineContext, last_action_in: ActionFinder) -> tuple[str, Command]:
    """A player's is his own last, since the GM's may hold secrets."""
    for change in islice(timeline(context.open_campaign.journal), _FURTHEST_BACK):
        played = change.played
        actors = [
            it.terms["actor"] for it in played.steps if it.kind == ACT and it.terms.get("actor")
        ]
        is_his = not context.player or played.player == context.player
        if not actors or not is_his or played.is_operation():
            continue
        if action := last_action_in(context, played.line, actors[-1]):
            return actors[-1], action
    raise IllegalError("There is no action to repeat yet.")
