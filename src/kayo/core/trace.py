"""How the rules show their working. A row has an owner, and is filtered before it is worded."""

from dataclasses import dataclass, field
from typing import Final

TERM: Final = "term"
STEP: Final = "step"
TOTAL: Final = "total"
EVENT: Final = "event"
CITE: Final = "cite"

GM_ONLY: Final = "*"  # the owner of what only the GM may know; no character can have this name


@dataclass
class Row:
    """One line of working, or one thing that happened.

    Every `int` in a row is its owner's secret. What the whole table sees is passed as text.
    """

    kind: str
    label: str
    value: int = 0
    switch: str = ""
    owner: str = ""
    facts: list[int | str] = field(default_factory=list)


class Trace:
    """Discards everything. A sum is some terms and steps, closed by its total."""

    def __init__(self, is_read: bool = False) -> None:
        self.is_read = is_read  # if not, a rule may skip what only words its working

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        """Something added to the open sum. It has an owner if that is not the total's."""
        return value

    def step(self, label: str, value: int, switch: str = "") -> int:
        """What the open sum became by halving, multiplying or capping."""
        return value

    def total(self, label: str, value: int, owner: str) -> int:
        return value

    def tell(self, event: str, who: str, *facts: int | str) -> None:
        """Something that happened."""

    def cite(self, switch: str, owner: str) -> None:
        """A house rule decided something that no sum shows."""


SILENT: Final = Trace()


class Working(Trace):
    """Keeps every row."""

    def __init__(self) -> None:
        super().__init__(True)
        self.rows: list[Row] = []

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        opens_a_sum = not self.rows or self.rows[-1].kind not in (TERM, STEP)
        if value or switch or opens_a_sum:
            self.rows.append(Row(TERM, label, value, switch, owner))
        return value

    def step(self, label: str, value: int, switch: str = "") -> int:
        self.rows.append(Row(STEP, label, value, switch))
        return value

    def total(self, label: str, value: int, owner: str) -> int:
        self.rows.append(Row(TOTAL, label, value, owner=owner))
        return value

    def tell(self, event: str, who: str, *facts: int | str) -> None:
        self.rows.append(Row(EVENT, event, owner=who, facts=list(facts)))

    def cite(self, switch: str, owner: str) -> None:
        self.rows.append(Row(CITE, "", switch=switch, owner=owner))


class Outline(Trace):
    """Passes on only the house rules cited, once each: a year of rest needs no more."""

    def __init__(self, whole: Trace) -> None:
        super().__init__()
        self._whole = whole
        self._cited: set[tuple[str, str]] = set()

    def cite(self, switch: str, owner: str) -> None:
        if (switch, owner) not in self._cited:
            self._cited.add((switch, owner))
            self._whole.cite(switch, owner)


class Secretly(Trace):
    """Passes everything on, but makes each sum the GM's secret, whoever owns its total."""

    def __init__(self, whole: Trace) -> None:
        super().__init__(whole.is_read)
        self._whole = whole

    def term(self, label: str, value: int, switch: str = "", owner: str = "") -> int:
        return self._whole.term(label, value, switch, GM_ONLY)

    def step(self, label: str, value: int, switch: str = "") -> int:
        return self._whole.step(label, value, switch)

    def total(self, label: str, value: int, owner: str) -> int:
        return self._whole.total(label, value, owner)

    def tell(self, event: str, who: str, *facts: int | str) -> None:
        self._whole.tell(event, who, *facts)

    def cite(self, switch: str, owner: str) -> None:
        self._whole.cite(switch, owner)
