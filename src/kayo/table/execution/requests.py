"""The steps by which a player asks for a purchase, and by which the request is answered."""

from dataclasses import replace

from kayo.errors import IllegalError
from kayo.table.campaign import APPROVED, REFUSED, Request
from kayo.table.execution.steps import StepContext

_MOST_WAITING = 20  # for each character
_ANSWERS_KEPT = 5  # likewise


def ask(context: StepContext, names: list[str], words: str, what: str, cost: int) -> None:
    campaign, (name,) = context.campaign, names
    context.require(name)
    waiting = [it for it in campaign.requests_of(name).values() if not it.answer]
    if any(it.what == what or it.words == words for it in waiting):
        raise IllegalError(f"{name} has asked for that already, and the GM has yet to answer.")
    if len(waiting) >= _MOST_WAITING:
        raise IllegalError(f"That is over the limit of {_MOST_WAITING} requests; withdraw one.")
    number = max(campaign.requests, default=0) + 1
    campaign.requests[number] = Request(campaign.id_of(name), words, what, cost)
    price = f"{cost} {campaign.game.advancement().currency}"
    context.trace.tell("remark", name, f"{name} asks for {what}, for {price} (request {number})")


def answer(context: StepContext, names: list[str], words: str, verdict: str, reason: str) -> None:
    """It finds the request by its words, since a `fix` can change the numbers of requests."""
    campaign, (name,) = context.campaign, names
    context.require(name)
    own = campaign.requests_of(name)
    number = next((at for at, it in own.items() if it.words == words and not it.answer), None)
    if number is None:
        raise IllegalError(f"{name} has no such request waiting.")
    for old in [at for at, it in own.items() if it.answer][: 1 - _ANSWERS_KEPT]:
        del campaign.requests[old]
    campaign.requests[number] = replace(own[number], answer=verdict, reason=reason)
    what = own[number].what
    if verdict == APPROVED:
        told = f"The GM approves {name}'s request for {what}"
    elif verdict == REFUSED:
        told = f"The GM refuses {name}'s request for {what}: {reason}"
    else:
        told = f"{name}'s request for {what} is withdrawn"
    context.trace.tell("remark", name, told)
