"""What the table says to one line."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Reply:
    """Already filtered for whoever typed the line."""

    command: str
    ok: bool
    text: str
    _state: Callable[[], dict[str, Any]] = field(repr=False, compare=False)
    entry: int | None = None
    error: str | None = None
    result: dict[str, Any] = field(default_factory=dict)
    waiting: dict[str, Any] | None = None

    @cached_property
    def state(self) -> dict[str, Any]:
        """The clock and every character, as they were just after the line."""
        return self._state()

    def to_json(self) -> dict[str, Any]:
        optional = {"error": self.error, "waiting": self.waiting}
        return {
            "command": self.command,
            "ok": self.ok,
            "entry": self.entry,
            "text": self.text,
            **{key: value for key, value in optional.items() if value is not None},
            "result": self.result,
            "state": self.state,
        }
