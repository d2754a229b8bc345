"""Asking the GM for a purchase, answering, and looking at what is under way."""

from dataclasses import replace

from kayo.core.actions import BaseAction
from kayo.errors import ForbiddenError, IllegalError, UnreadableError
from kayo.games.advancement import Quote
from kayo.table.campaign import APPROVED, REFUSED, WITHDRAWN, Request
from kayo.table.execution.context import LineContext
from kayo.table.execution.steps import Step, action_step
from kayo.table.verbs.actions import actors_of
from kayo.table.verbs.declaration import TableVerbs
from kayo.table.verbs.queries import LOOK
from kayo.table.views.downtime import change_in, downtime_screen, quote_for
from kayo.text.documents import Document, Paragraph, message
from kayo.text.words import read_value, whole

VERBS = TableVerbs()
LONGEST_REASON = 200


@VERBS.add("downtime [WHO]", "studies in progress, and requests for purchases", actor=True, **LOOK)
def downtime(context: LineContext) -> None:
    names = context.actors() or context.arguments.everyone_named()
    if not all(map(context.viewer.knows, names)):
        raise ForbiddenError("Only the GM sees what an NPC is studying.")
    names = names or context.campaign.played_by(context.player)
    context.show(downtime_screen(context.campaign, context.viewer, names))


def _quoted(context: LineContext) -> tuple[str, str, Quote[BaseAction]]:
    """Who is buying, the words of the purchase, and its price."""
    advancement, command = context.campaign.game.advancement(), context.command
    first, _, rest = command.words.partition(" ")
    words = rest.strip() if first.lower() == advancement.verb else command.words
    if not words:
        raise UnreadableError(
            f"That needs the words of `{advancement.verb}`, "
            f"as in `{command.verb} {advancement.example}`."
        )
    name, *others = actors_of(context)
    if others:
        raise UnreadableError("That takes one character at a time.")
    context.take_no_more_words()
    return name, words, quote_for(context.campaign, context.viewer, name, words)


@VERBS.add("cost WHAT", "what a purchase or an advance would cost", actor=True, **LOOK)
def cost(context: LineContext) -> None:
    name, _, quote = _quoted(context)
    advancement = context.campaign.game.advancement()
    funds = advancement.funds(context.campaign.cast[name])
    told = f"{name} has {funds}, and would pay {quote.cost} for {quote.what}. {quote.remark}"
    objection = context.viewer.reason(quote.refusal.reason) if quote.refusal else ""
    context.show(Document(Paragraph(told.strip()), message(objection)))


@VERBS.add("request WHAT", "ask the GM for a purchase or an advance", players=True, actor=True)
def request(context: LineContext) -> None:
    name, words, quote = _quoted(context)
    if not context.campaign.seats[name].pc:
        verb = context.campaign.game.advancement().verb
        raise IllegalError(f"{name} is an NPC, and need not ask; `{verb}` does it at once.")
    if quote.refusal is not None:
        raise IllegalError(context.viewer.reason(quote.refusal.reason))
    terms = {"names": [name], "words": words, "what": quote.what, "cost": quote.cost}
    context.do(Step("request", terms))
    context.show(quote.remark)


def _waiting(context: LineContext, typed: str) -> tuple[str, Request]:
    campaign = context.campaign
    number = read_value("The request's number", typed, whole(1, 10**9))
    found = campaign.requests.get(number)
    name = campaign.name_of(found.about) if found else ""
    if found is None or not name or not context.viewer.knows(name):
        raise IllegalError(f"There is no request {number}; `downtime` lists those that wait.")
    if found.answer:
        raise IllegalError(f"Request {number} has been {found.answer} already.")
    return name, found


def _answer(context: LineContext, name: str, asked: Request, verdict: str, why: str = "") -> None:
    terms = {"names": [name], "words": asked.words, "verdict": verdict, "reason": why}
    context.do(Step("answer", terms))


@VERBS.add("accept N", "approve a request, and make its purchase")
def accept(context: LineContext) -> None:
    campaign, game = context.campaign, context.campaign.game
    name, asked = _waiting(context, context.arguments.word("the number of a request"))
    quote = quote_for(campaign, context.viewer, name, asked.words)
    overruled = context.command.overruled
    troubles = [change_in(asked, quote, game.advancement().currency)]
    troubles += [quote.refusal.reason] if quote.refusal else []
    if any(troubles) and not overruled:
        raise IllegalError(f"{' '.join(troubles).strip()} `!` approves it anyway.")
    _answer(context, name, asked, APPROVED)
    for action in quote.actions:
        context.do(action_step(game, replace(action, overruled=overruled)))


@VERBS.add("refuse N REASON", "turn a request down, and say why", whole_line=True)
def refuse(context: LineContext) -> None:
    number, _, reason = " ".join(context.command.words.split()).partition(" ")
    context.take_no_more_words()
    if not reason:
        raise UnreadableError("That needs a number and a reason, as in `refuse 1 Not yet`.")
    if len(reason) > LONGEST_REASON:
        raise UnreadableError(f"That reason is over the limit of {LONGEST_REASON} characters.")
    _answer(context, *_waiting(context, number), REFUSED, reason)


@VERBS.add("withdraw N", "take a request back", players=True)
def withdraw(context: LineContext) -> None:
    name, asked = _waiting(context, context.arguments.word("the number of a request"))
    context.only_his_own([name])
    _answer(context, name, asked, WITHDRAWN)
