"""Drawing a page. Whatever a user wrote is escaped."""

import base64
import hashlib
import re
from collections.abc import Callable
from urllib.parse import quote
from weakref import WeakKeyDictionary

from fastapi.responses import HTMLResponse
from jinja2 import ChoiceLoader, PackageLoader
from markupsafe import Markup

from kayo.server.prompts import call_to_play
from kayo.server.recent import recent_for
from kayo.server.snapshot import Snapshot
from kayo.table.views.page_words import (
    key_in_words,
    key_title,
    name_title,
    page_document,
    titled,
    without_commands,
)
from kayo.table.views.pages import TEMPLATES
from kayo.text.documents import Block, Document
from kayo.text.html import Html
from kayo.text.quoting import as_word
from kayo.text.spans import Text, authored
from kayo.web.caller import Caller
from kayo.web.request_checks import POLICY
from kayo.web.submissions import submissions


def html_of(shown: Document | Block, link: Callable[..., str] | None = None) -> Markup:
    """`link` is the caller's, and makes the addresses of topics. Without it there are no links."""
    html = Html(lambda topic: link("/reference", topic=topic)) if link else Html()
    return Markup(html.draw(Document(shown)))


def _prose(text: Text | str) -> Markup:
    """Running text, as it is written. A string has its commands in backticks."""
    return Markup(Html().inline(authored(text) if isinstance(text, str) else text))


_SHARED: WeakKeyDictionary[Snapshot, dict[str, Markup]] = WeakKeyDictionary()
_TEMPLATES = TEMPLATES.overlay(
    loader=ChoiceLoader([PackageLoader("kayo.web"), PackageLoader("kayo.table.views")]),
    auto_reload=False,
)
_TEMPLATES.filters = _TEMPLATES.filters | {
    "drawn": html_of,
    "plainly": without_commands,
    "prose": _prose,
    "titled": titled,
    "name_title": name_title,
    "key_words": key_in_words,
    "key_title": key_title,
    "for_a_page": page_document,
    "word": as_word,
}


def fragment(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    return HTMLResponse(_TEMPLATES.get_template(template).render(**values), status)


def page(template: str, caller: Caller, **values: object) -> HTMLResponse:
    campaign, snapshot = caller.campaign, caller.snapshot

    def shared(part: str, draw: Callable[..., Markup], *arguments: object) -> Markup:
        """What every player's page has alike is drawn once. A preview's links differ."""
        drawn = {} if caller.previewing else _SHARED.setdefault(snapshot, {})
        return drawn.get(part) or drawn.setdefault(part, draw(*arguments))

    is_playing = bool(campaign.setup.game) and not caller.is_gm
    return fragment(
        template,
        caller=caller,
        gm=caller.is_gm,
        link=caller.link,
        snapshot=snapshot,
        shared=shared,
        game=campaign.game if campaign.setup.game else None,
        awaiting=len(submissions(caller.site)) if caller.is_gm and campaign.setup.game else 0,
        call=call_to_play(campaign, caller.viewer) if is_playing else "",
        recent=recent_for(snapshot, campaign.played_by(caller.player)) if is_playing else None,
        ticket=caller.site.new_ticket(),
        **values,
    )


def printable_page(html: str) -> HTMLResponse:
    """Such a page carries its own style, which the policy allows by its hash."""
    styles = re.findall(r"(?s)<style>(.*?)</style>", html)[:1]
    hashes = (base64.b64encode(hashlib.sha256(it.encode()).digest()).decode() for it in styles)
    allowed = " ".join(["style-src", *(f"'sha256-{each}'" for each in hashes)])
    return HTMLResponse(
        html, headers={"content-security-policy": POLICY.replace("style-src", allowed)}
    )


def attachment(name: str) -> dict[str, str]:
    """Browsers take the name from `filename*`; the ASCII one is for simpler clients."""
    plain = re.sub(r"[^A-Za-z0-9.-]+", "-", name).strip("-")
    header = f'attachment; filename="{plain}"'
    if not name.isascii():
        whole = re.sub(r'[\s/\\:*?"<>|]+', "-", name).strip("-")
        header += f"; filename*=UTF-8''{quote(whole)}"
    return {"content-disposition": header}
