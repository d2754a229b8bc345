"""Who can log in to the MUSH, with what password, and as whom they play."""

import asyncio
import re
from dataclasses import dataclass, field, replace
from typing import TypedDict, Unpack

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from kayo.core.json_data import Json
from kayo.errors import ForbiddenError, IllegalError, UnreadableError
from kayo.server.credentials import Credentials
from kayo.server.rate_limits import RateLimit
from kayo.store.layouts import RecordLayout
from kayo.text.spelling import fold, pick

MOST_ACCOUNTS = 2000
FAILURES_A_MINUTE = 5
SHORTEST_PASSWORD = 6

KIND = "account"
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_'-]{1,23}")
RESERVED = re.compile(r"guest\d*|(the)?gm|kayo|ooc|someone|everyone|all|n?pcs|the|you")
# OWASP's smallest Argon2id. The library's default takes 64 MB for each login.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


@dataclass(frozen=True)
class Account:
    name: str = ""
    hash: str = ""
    gm: bool = False
    character: str = ""  # his id, which outlasts a change of name
    seen: int = 0  # the last entry that the player was connected for
    colour: bool | None = None
    draft: Json = field(default_factory=dict)
    submitted: bool = False
    word: str = ""  # why the draft was sent back, until the player has read it


class _Changes(TypedDict, total=False):
    hash: str
    gm: bool
    character: str
    seen: int
    colour: bool
    draft: Json
    submitted: bool
    word: str


_ACCOUNT = RecordLayout(Account, "name hash gm character seen colour draft submitted word")


class Accounts:
    def __init__(self, credentials: Credentials) -> None:
        self._credentials = credentials
        self._failures = RateLimit(FAILURES_A_MINUTE, 60)
        self._hashing = asyncio.Lock()  # one at a time, which bounds both memory and guesses
        self._read: dict[str, tuple[Json, Account]] = {}

    def get(self, name: str) -> Account | None:
        key = fold(name)
        record = self._credentials.all(KIND).get(key)
        if record is None:
            return None
        if key not in self._read or self._read[key][0] is not record:
            self._read[key] = record, _ACCOUNT.read(record)
        return self._read[key][1]

    def all(self) -> list[Account]:
        return list(filter(None, map(self.get, self._credentials.all(KIND))))

    def named(self, typed: str) -> Account:
        found = self.get(pick(typed, [each.name for each in self.all()], "player"))
        assert found is not None
        return found

    def save(self, *accounts: Account) -> None:
        self._credentials.keep(KIND, {fold(each.name): _ACCOUNT.write(each) for each in accounts})

    def change(self, name: str, **changes: Unpack[_Changes]) -> None:
        if account := self.get(name):
            self.save(replace(account, **changes))

    def seat(self, account: Account, character_id: str) -> list[Account]:
        """A character has only one player. Returns any earlier one, who is unseated."""
        others = [it for it in self.all() if it.character == character_id]
        others = [replace(it, character="") for it in others if it.name != account.name]
        self.save(*others, replace(account, character=character_id))
        return others

    def remove(self, account: Account) -> None:
        self._credentials.keep(KIND, {fold(account.name): None})

    async def hashed(self, password: str) -> str:
        if len(password) < SHORTEST_PASSWORD:
            raise UnreadableError(f"A password needs {SHORTEST_PASSWORD} characters or more.")
        if "=" in password:
            raise UnreadableError("A password cannot hold `=`, which `+password` needs.")
        async with self._hashing:
            return await asyncio.to_thread(_HASHER.hash, password)

    async def create(self, name: str, password: str) -> Account:
        if RESERVED.fullmatch(fold(name)):
            raise UnreadableError("Choose another name: that one means something here.")
        if not _NAME.fullmatch(name):
            raise UnreadableError(
                "Choose another name: 2 to 24 letters and digits, with a letter first."
            )
        self._refuse_if_taken(name)
        account = Account(name, await self.hashed(password))
        self._refuse_if_taken(name)
        self.save(account)
        return account

    def _refuse_if_taken(self, name: str) -> None:
        if self.get(name):
            raise IllegalError("That name is taken; if it is yours, `connect` with it.")
        if len(self._credentials.all(KIND)) >= MOST_ACCOUNTS:
            raise IllegalError(f"This game is at its limit of {MOST_ACCOUNTS:,} accounts.")

    def refuse_after_failures(self, name: str, address: str) -> None:
        if self._failures.is_spent(fold(name)) or self._failures.is_spent((address,)):
            raise ForbiddenError(
                f"That is over the limit of {FAILURES_A_MINUTE} failures a minute. Try later."
            )

    def failed(self, name: str, address: str) -> None:
        self._failures.count(fold(name))
        self._failures.count((address,))

    async def verified(self, name: str, password: str, address: str) -> Account:
        async with self._hashing:
            self.refuse_after_failures(name, address)
            account = self.get(name)
            hashed = account.hash if account else ""
            matches = await asyncio.to_thread(_matches, hashed, password)
            # The GM may have reset or removed it meanwhile.
            now = self.get(name)
            if matches and now and now.hash == hashed:
                return now
            self.failed(name, address)
        raise ForbiddenError("That name and password do not match. `create` makes a new account.")


def _matches(hashed: str, password: str) -> bool:
    try:
        return bool(_HASHER.verify(hashed, password))
    except (VerificationError, InvalidHashError):
        return False
