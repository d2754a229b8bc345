"""The words after a verb, as that verb reads them: names, options and typed dice."""

import re
from collections.abc import Iterable, Mapping

from kayo.core.answers import Typed
from kayo.errors import UnreadableError
from kayo.games.verbs import only_the_gm
from kayo.table.language.names import Roster
from kayo.text.spelling import exact
from kayo.text.words import Reader, Value, Words, flag, read_value, unquote

_LONGEST_NAME_IN_WORDS = 6
_TOTALS = re.compile(r"\d{1,6}(/\d{1,6})?(,\d{1,6}(/\d{1,6})?)*")


class Arguments:
    def __init__(self, text: str, roster: Roster, by_player: bool, example: str = "") -> None:
        self.words = Words.of_line(text)
        self.roster = roster
        self.by_player = by_player
        self._example = f", as in `{example}`" if example else ""
        self._known: list[str] = []
        self._after_short_dice = ""  # the first word that `@` did not take
        self.objects_too = False  # an object may be named where a character is

    def missing(self, what: str) -> UnreadableError:
        return UnreadableError(f"That needs {what}{self._example}.")

    def word(self, what: str) -> str:
        if not self.words.loose:
            raise self.missing(what)
        return unquote(self.words.loose.pop(0))

    def value(self, what: str, reader: Reader[Value]) -> Value:
        return read_value(what[0].upper() + what[1:], self.word(what), reader)

    def has_words(self) -> bool:
        return bool(self.words.loose)

    def remaining_words(self, what: str, but: int = 0) -> str:
        """All but the last few. They make one name, such as a skill's, which needs no quotes."""
        words = [self.word(what)]
        while len(self.words.loose) > but:
            words.append(self.word(what))
        return " ".join(words)

    def title(self, what: str, known: Iterable[str]) -> str:
        """The next word, or as many words as spell one of these."""
        loose, known = self.words.loose, list(known)
        counts = range(min(len(loose), _LONGEST_NAME_IN_WORDS), 1, -1)
        count = next((n for n in counts if exact(" ".join(loose[:n]), known)), 1)
        return " ".join(self.word(what) for _ in range(count))

    def names(self, what: str = "") -> list[str]:
        """The characters named next, with any repeats. Without `what`, there may be none."""
        loose = self.words.loose
        if not loose:
            if what:
                raise self.missing(what)
            return []
        count = self._words_in_name() or 1
        typed = " ".join(loose[:count])
        del loose[:count]
        return self.roster.find(typed) if self.objects_too else self.roster.characters(typed)

    def who(self, what: str = "a character") -> list[str]:
        return list(dict.fromkeys(self.names(what)))

    def everyone_named(self, what: str = "") -> list[str]:
        """Where nothing but names can follow, spaces part them as well as commas do."""
        found = self.names(what)
        while self.words.loose:
            found += self.names()
        return list(dict.fromkeys(found))

    def one(self, what: str = "") -> list[str]:
        """A list of one character, or of none if he is optional."""
        found = self.who(what)
        if len(found) > 1:
            raise UnreadableError(f"That takes one character, not {len(found)}.")
        return found

    def an_object(self, what: str) -> str:
        if not self.words.loose:
            raise self.missing(what)
        count = self._words_in_name() or 1
        typed, self.words.loose = " ".join(self.words.loose[:count]), self.words.loose[count:]
        return self.roster.one_object(typed)

    def _words_in_name(self) -> int:
        """How many of the next words spell a name in full: `Iron Man` needs no quotes."""
        loose = self.words.loose
        for count in range(min(len(loose), _LONGEST_NAME_IN_WORDS), 1, -1):
            typed = " ".join(loose[:count])
            # `Agent 3` is not Agent3 in `award Agent 3`.
            if all(exact(item, self.roster.spaced) for item in typed.split(",") if " " in item):
                return count
        return int(bool(loose) and bool(self.roster.spells(loose[0])))

    def take(
        self,
        fields: Mapping[str, Reader[Value]],
        gm_only: Iterable[str] = (),
        first_too: bool = False,
    ) -> dict[str, Value]:
        """A character may be called Wall, so a name that comes first is never a flag."""
        self._known += fields
        found = self.words.take(fields, skip=0 if first_too else self._words_in_name())
        for key in gm_only:
            if key in found and self.by_player:
                raise only_the_gm(f"add `{key}`")
        return found

    def refuse_options_but(self, keys: list[str], verb: str) -> None:
        """Refuses a misspelt option now, before its absence can cause a more puzzling error."""
        unknown = {key: value for key, value in self.words.options.items() if not exact(key, keys)}
        Words([], unknown).finish(f"`{verb}`", [*self._known, *keys])

    def set_secret_aside(self) -> None:
        """Among the options, the flag cannot be taken for a name."""
        self.words.options |= self.words.take({"secret": flag}, skip=self._words_in_name())

    def expand_short_dice(self, purposes: tuple[str, ...]) -> None:
        loose, options = self.words.loose, self.words.options
        at = next((index for index, word in enumerate(loose) if word.startswith("@")), None)
        if at is None:
            return
        loose[at : at + 1] = [loose[at][1:]] if loose[at] != "@" else []
        for place, purpose in enumerate(purposes):
            if at < len(loose) and (place == 0 or _TOTALS.fullmatch(loose[at])):
                if purpose in options:
                    raise UnreadableError(f"{purpose}= is given twice, once with @; keep one.")
                options[purpose] = loose.pop(at)
        self._after_short_dice = loose[at] if at < len(loose) else ""

    def dice(self, purposes: Iterable[str]) -> list[Typed]:
        found = self.take(dict.fromkeys(purposes, totals))
        return [Typed(purpose, shown) for purpose, rolls in found.items() for shown in rolls]

    def finish(self, verb: str) -> None:
        bare = [word for word in self.words.loose if _TOTALS.fullmatch(word)]
        if self._after_short_dice in bare:
            raise UnreadableError(
                "There are too many numbers after @. Type each roll's total, and not its faces. "
                "Any further roll needs its key, which `help VERB` lists."
            )
        if bare and "secret" in self._known:
            raise UnreadableError(
                f"Say what {bare[0]} is: real dice follow @, as in `@{' '.join(bare)}`."
            )
        self.words.finish(f"`{verb}`", self._known)


def totals(value: object) -> list[list[int]]:
    text = unquote(str(value)).strip(",")
    if not _TOTALS.fullmatch(text):
        raise ValueError("what the dice showed, such as 9, 25/7 or 8,11,10")
    return [
        [100 if number == "00" else int(number) for number in roll.split("/")]
        for roll in text.split(",")
    ]
