"""Each open page's stream, which only ever says that something has changed."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends, HTTPException
from fastapi.sse import EventSourceResponse, ServerSentEvent

from kayo.web.caller import Anyone, seat_of

ROUTES = APIRouter()
MOST_PAGES, MOST_FOR_A_PLAYER = 200, 20
_CHANGED = ServerSentEvent(raw_data="changed", retry=500)


async def _has_room(caller: Anyone) -> None:
    streams = caller.site.streams
    if streams.total() >= MOST_PAGES or (caller.seat and streams[caller.seat] >= MOST_FOR_A_PLAYER):
        raise HTTPException(503, "Too many pages are open; close one.")


@ROUTES.get("/changes", response_class=EventSourceResponse, dependencies=[Depends(_has_room)])
async def changes(caller: Anyone) -> AsyncIterator[ServerSentEvent]:
    """A player is not even told that something secret has happened."""
    site, told = caller.site, None
    site.streams[caller.seat] += 1
    try:
        while not site.closing:
            stirred = site.stirred
            if seat_of(caller.request) != caller.seat:
                yield _CHANGED  # so that the page finds out that it has lost its seat
                return
            if told != (told := site.stamp(caller.seat)):
                yield _CHANGED
            await stirred.wait()
    finally:
        site.streams[caller.seat] -= 1
