"""Declaring the verbs that belong to the MUSH, and not to the table."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum

from kayo.errors import UnreadableError
from kayo.mush.room import Visitor

Run = Callable[[Visitor, str], Awaitable[None] | None]


class Rank(IntEnum):
    GUEST = 0
    PLAYER = 1
    GM = 2


def rank_of(visitor: Visitor) -> Rank:
    return Rank.GUEST if visitor.guest else Rank.GM if visitor.account.gm else Rank.PLAYER


@dataclass(frozen=True)
class MushVerb:
    usage: str
    summary: str
    rank: Rank
    run: Run


class MushVerbs(dict[str, MushVerb]):
    def add(self, usage: str, summary: str, rank: Rank = Rank.PLAYER) -> Callable[[Run], Run]:
        def declare(run: Run) -> Run:
            self[usage.split()[0].lstrip("+").lower()] = MushVerb(usage, summary, rank, run)
            return run

        return declare


def both_sides(text: str, usage: str) -> tuple[str, str]:
    left, _, right = text.partition("=")
    if not left.strip() or not right.strip():
        raise UnreadableError(f"That needs both sides of `=`, as in `{usage}`.")
    return left.strip(), right.strip()
