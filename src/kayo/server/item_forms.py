"""One item of a draft, as a form: what its fields hold, and the draft that they come to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

from kayo.errors import FieldError, IllegalError, KayoError
from kayo.games.parts import Control, Field, Item, Part, Values, titled, without_commands
from kayo.games.stock import STOCK
from kayo.server.drafts import Draft
from kayo.text import words
from kayo.text.quoting import as_word
from kayo.text.spelling import exact, fold
from kayo.text.words import Words, unquote

NAME = "name"


@dataclass(frozen=True)
class ItemForm:
    draft: Draft
    part: Part
    fields: list[Field]
    name: str
    values: Values
    old: Item | None = None  # the item that is being edited
    rest: str = ""  # its words for which there is no field, and which it keeps

    @classmethod
    def for_part(cls, draft: Draft, part_id: str) -> Self:
        builder = draft.campaign.game.builder
        part = draft.parts().get(part_id)
        if part is None:
            raise IllegalError("This game has nothing of that sort.")
        fields = [] if part.kind == STOCK else builder.fields(part, draft.sheet)
        taken = [it.name for it in draft.items()]
        names = (f"{part.title} {it}" if it > 1 else part.title for it in count(1))
        name = "" if part.asks_for else next(it for it in names if not exact(it, taken))
        return cls(draft, part, fields, name, {it.key: it.usual for it in fields if it.usual})

    @classmethod
    def for_item(cls, draft: Draft, kind: str, name: str) -> Self:
        old = next((it for it in draft.items() if (it.kind, it.name) == (kind, name)), None)
        if old is None:
            raise IllegalError(f"{name} is no longer on the sheet.")
        blank = cls.for_part(draft, old.part)
        if draft.campaign.game.sheets.items[kind].verbatim:
            values, rest = {blank.fields[0].key: old.words}, ""
        else:
            values, rest = blank.part.values_in(blank.fields, old.words)
        fields = [it.offering(values.get(it.key, "")) for it in blank.fields]
        shown = titled(name.removeprefix(blank.part.prefix)) if blank.part.prefix else name
        return cls(draft, blank.part, fields, shown, values, old, rest)

    def filled(self, name: str, typed: Mapping[str, str]) -> Self:
        values = {it.key: value for it in self.fields if (value := typed.get(it.key, "").strip())}
        return replace(self, name=name.strip(), values=values)

    def under(self, heading: str) -> list[Field]:
        return [it for it in self.fields if it.heading == heading]

    def headings(self) -> list[str]:
        return list(dict.fromkeys(it.heading for it in self.fields if it.heading))

    def result(self) -> tuple[Draft, Item | None]:
        """The draft with this item on it, and the item as it is then listed."""
        name = self._checked_name()
        for field in self.fields:
            _check(field, self.values.get(field.key, ""))
        if self.old is not None and self == self.for_item(self.draft, self.old.kind, self.old.name):
            return self.draft, self.old  # so that it keeps any price that its file stated
        try:
            draft = self._with(name, self.values)
        except KayoError as error:
            raise self._blamed(name, error) from None
        return draft, next((it for it in draft.items() if fold(it.name) == fold(name)), None)

    def _checked_name(self) -> str:
        if not (self.part.name or self.name):
            raise FieldError(NAME, "Fill this in.")
        try:
            name = self.part.name or words.name(self.part.prefix + words.name(self.name))
        except ValueError as error:
            raise FieldError(NAME, f"This must be {error}.") from None
        is_unchanged = self.old is not None and fold(self.old.name) == fold(name)
        if not is_unchanged and exact(name, [it.name for it in self.draft.items()]):
            hint = "Edit that one instead." if self.part.name else "Choose another name."
            raise FieldError(NAME, f"That is on the sheet already. {hint}")
        return name

    def _with(self, name: str, values: Values) -> Draft:
        if self.part.kind == STOCK:
            return self.draft.given(f"{STOCK} {name}")
        line = self.part.spelt(self.fields, values, self.rest)
        is_text = self.draft.campaign.game.sheets.items[self.part.kind].verbatim
        typed = Words(list(values.values())) if is_text else Words.of_line(line)
        draft, old = self.draft, self.old
        if old is not None and old.within:
            draft = draft.without(old.kind, old.name)  # or it would stay in its framework
        draft = draft.with_item(self.part.kind, name, typed)
        if old is None or fold(old.name) == fold(name):
            return draft
        draft = _with_references_renamed(draft, old.name, name)
        return draft if old.within else draft.without(old.kind, old.name)

    def _blamed(self, name: str, error: KayoError) -> FieldError:
        """The fault is with a field without which the rest would do, or else with the first."""
        reason = without_commands(str(error))
        for field in reversed(
            [it for it in self.fields if it.key in self.values and not it.needed]
        ):
            try:
                self._with(name, {key: it for key, it in self.values.items() if key != field.key})
            except KayoError:
                continue
            return FieldError(field.key, reason or "This does not go with the rest.")
        needed = [it for it in self.fields if it.needed] or [it for it in self.fields if it.usual]
        key = needed[-1].key if needed else NAME
        return FieldError(key, reason or "kayo cannot make anything of this. Try another value.")


def _check(field: Field, value: str) -> None:
    if not value:
        if field.needed:
            raise FieldError(field.key, "Fill this in.")
    elif field.control == Control.CHOICE:
        if value not in dict(field.choices):
            raise FieldError(field.key, "Choose one from the list.")
    elif field.reader is not None:
        try:
            field.reader(value)
        except ValueError as error:
            raise FieldError(field.key, f"This must be {error}.") from None


def _with_references_renamed(draft: Draft, old: str, new: str) -> Draft:
    """Slots, levels and the like name the item that they belong to."""
    game = draft.campaign.game
    for item in [it for it in draft.items() if not game.sheets.items[it.kind].verbatim]:
        typed = Words.of_line(item.words)
        before = dict(typed.options)
        for key in before.keys() & set(game.builder.references):
            names = unquote(str(before[key])).split(",")
            if exact(old, names):
                typed.options[key] = as_word(
                    ",".join(new if exact(it, [old]) else it for it in names)
                )
        if typed.options != before:
            draft = draft.with_item(item.kind, item.name, typed)
    return draft
