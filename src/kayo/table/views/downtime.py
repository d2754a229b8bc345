"""Studies in progress and requests for purchases, as they stand now."""

from dataclasses import dataclass

from kayo.core.actions import STANDARD, BaseAction
from kayo.core.durations import spoken
from kayo.errors import KayoError
from kayo.games.advancement import Quote, Study
from kayo.table.campaign import Campaign, Request
from kayo.table.language.actions import read_action
from kayo.table.language.arguments import Arguments
from kayo.table.views.status import calendar
from kayo.table.views.visibility import Viewer
from kayo.text.documents import Document, Paragraph, message, spaced


@dataclass(frozen=True)
class StudyView:
    who: str
    subject: str
    progress: str
    end: str  # when it ends, and what follows


@dataclass(frozen=True)
class RequestView:
    number: int
    who: str
    request: Request
    price: str
    trouble: str = ""  # why it cannot be approved as it was asked
    impossible: bool = False  # the GM cannot overrule that
    remark: str = ""


def quote_for(campaign: Campaign, viewer: Viewer, name: str, words: str) -> Quote[BaseAction]:
    """Reads the words as the game's own verb does, and prices them. It changes nothing."""
    advancement, who = campaign.game.advancement(), campaign.cast[name]
    verbs = campaign.game.verbs.of(who)
    verb = verbs.get(STANDARD + advancement.verb) or verbs[advancement.verb]
    arguments = Arguments(words, viewer.roster(campaign), bool(viewer.player))
    action = read_action(campaign, verb, who, arguments)
    arguments.finish(advancement.verb)
    return advancement.quote(campaign.state, who, action)


def change_in(request: Request, quote: Quote[BaseAction], currency: str) -> str:
    """How the purchase now differs from the one that was asked for, if it does."""
    if quote.what != request.what:
        now = f"{quote.what}, for {quote.cost} {currency}"
        return f"The sheet has changed, and this would now be {now}."
    if quote.cost != request.cost:
        return f"The price has changed from {request.cost} to {quote.cost} {currency}."
    return ""


def requests_seen(campaign: Campaign, viewer: Viewer) -> list[RequestView]:
    named = [(at, campaign.name_of(it.about)) for at, it in sorted(campaign.requests.items())]
    return [_request_view(campaign, at, name) for at, name in named if name and viewer.knows(name)]


def _request_view(campaign: Campaign, number: int, name: str) -> RequestView:
    request, currency = campaign.requests[number], campaign.game.advancement().currency
    price = f"{request.cost} {currency}"
    if request.answer:
        return RequestView(number, name, request, price)
    try:
        quote = quote_for(campaign, Viewer(), name, request.words)
    except KayoError as error:
        return RequestView(number, name, request, price, str(error), impossible=True)
    troubles = [change_in(request, quote, currency), quote.refusal.reason if quote.refusal else ""]
    trouble = " ".join(filter(None, troubles))
    return RequestView(number, name, request, price, trouble, remark=quote.remark)


def studies_seen(campaign: Campaign, viewer: Viewer) -> list[StudyView]:
    state, studies = campaign.state, campaign.game.advancement().studies
    return [
        StudyView(name, it.subject, it.progress, _end_of(it, state.now))
        for name, who in campaign.characters.items()
        if viewer.knows(name)
        for it in studies(state, who)
    ]


def _end_of(study: Study, now: int) -> str:
    if study.ends is None:
        return ""
    if study.ends <= now:
        return f"It has ended, and {study.then} now."
    when = calendar(study.ends).rpartition(":")[0]
    return f"It ends in {spoken(study.ends - now)} ({when}), and {study.then} then."


def downtime_screen(campaign: Campaign, viewer: Viewer, only: list[str]) -> Document:
    studies = [
        Paragraph(f"{it.who}, {it.subject}: {it.progress}. {it.end}".strip(), 2)
        for it in studies_seen(campaign, viewer)
        if it.who in only or not only
    ]
    requests = [
        _request_lines(it)
        for it in requests_seen(campaign, viewer)
        if it.who in only or not (only or it.request.answer)
    ]
    hint = "" if viewer.player else " (`accept N` or `refuse N REASON` answers one)"
    return spaced(
        Document(message("Studies:" if studies else "No study is in progress."), *studies),
        Document(message(f"Requests{hint}:" if requests else "No request is waiting."), *requests),
    )


def _request_lines(shown: RequestView) -> Document:
    request = shown.request
    answer = ": ".join(filter(None, [request.answer or "waiting", request.reason]))
    line = f"{shown.number}. {shown.who}, {request.what}, for {shown.price}: {answer}"
    return Document(Paragraph(line, 2), message(shown.trouble).indented(4))
