"""From the words of a change, such as `add ocv=2 if target=prone`, to its data, and back."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction

from kayo.core.effects import ADD, MULTIPLY, OPERATIONS
from kayo.core.own_rules import ATTACKER, TAG, TARGET, WHO, Condition, OwnRule, RuleChange
from kayo.errors import UnreadableError
from kayo.games.own_rules import RULE_WORDS
from kayo.games.own_rules.vocabulary import ConditionTerm, SumTerm, Vocabulary
from kayo.text.files import printable
from kayo.text.spelling import exact, listed, misspelling_of, nearest, quoted, slug
from kayo.text.words import Words, read_value, spell, split_words, straighten, unquote, whole

_MOST_CHANGES = 20  # in one rule
_RESERVED = (*RULE_WORDS, "all", "on", "off")
_LONGEST_ID = 30
_LONGEST_TEXT = 1000
_MOST_CONDITIONS = 10
_MOST_WORDS = 30  # in one condition
_FURTHEST = 1000
_HIGHEST_FACTOR = 10
_FACTOR = re.compile(r"[x\u00d7]?(\d{1,3}(?:[.,]\d{1,3})?|[.,]\d{1,3}|\d{1,3}/\d{1,3})")
_FACTOR_WORDS = {"half": "1/2", "½": "1/2", "double": "2"}
_PLAIN_WORD = re.compile(r"\w(?:[\w :'-]*\w)?")
_NOT = ("not-", "non-", "no-")
_NO_SIGNS = (
    "A rule has no signs but = and no `not`, so it cannot read {}. List the choices with commas, "
    "or make a second rule that takes back the first where the condition holds."
)
_NUMBER = re.compile(r"-?\d+(?:[./]\d+)?")


def rule_id(typed: str, built_in: Iterable[str]) -> str:
    found = slug(typed)
    if not found[:1].isalpha() or len(found) > _LONGEST_ID:
        raise UnreadableError(
            f"A rule's name begins with a letter and has at most {_LONGEST_ID} characters, as "
            f"flat-stun does; {quoted(typed)} will not do."
        )
    if taken := exact(found, built_in):
        raise UnreadableError(f"{taken} is one of kayo's own rules; choose another name.")
    if exact(found, _RESERVED):
        raise UnreadableError(f"`rule` has its own use for the word {found}; choose another name.")
    return found


def within_the_limit(changes: list[RuleChange]) -> tuple[RuleChange, ...]:
    if len(changes) > _MOST_CHANGES:
        raise UnreadableError(f"That is over a rule's limit of {_MOST_CHANGES} changes.")
    return tuple(changes)


def explanation(value: object) -> str:
    text = " ".join(printable(str(value)).split())
    if not isinstance(value, str) or len(text) > _LONGEST_TEXT:
        raise ValueError(f"a text of at most {_LONGEST_TEXT:,} characters")
    return text


def factor(value: object) -> Fraction:
    typed = straighten(unquote(str(value))).lower()
    found = _FACTOR.fullmatch(_FACTOR_WORDS.get(typed, typed))
    try:
        number = Fraction(found[1].replace(",", ".")) if found else None
    except ZeroDivisionError:
        raise ValueError("a number, and nothing can be divided by 0") from None
    if number is None or number > _HIGHEST_FACTOR:
        raise ValueError(f"a number from 0 to {_HIGHEST_FACTOR}, such as 2, 0.5 or 1/3")
    return number


def spelt_number(number: Fraction) -> str:
    """As a decimal where three places say it exactly, and otherwise as a fraction."""
    return f"{float(number):g}" if 1000 % number.denominator == 0 else str(number)


@dataclass(frozen=True)
class ChangeReader:
    vocabulary: Vocabulary
    verbs: list[str]  # those that a new maneuver must not hide
    tags: Collection[str] = ()  # those that are in use, and so are no misspelt conditions

    def read(self, words: list[str]) -> list[RuleChange]:
        """One operation, which can name several sums."""
        known = [*OPERATIONS, *self.vocabulary.rows]
        operation = exact(words[0], known) if words else None
        if operation is None:
            raise UnreadableError(
                f"A rule begins with {listed(known)}, as in `{self.vocabulary.sample}`."
            )
        if operation in OPERATIONS:
            return self._of_sums(operation, words[1:])
        row = self.vocabulary.rows[operation]
        if exact("if", words):
            raise UnreadableError(f"Only set, add and multiply take `if`, and not {operation}.")
        rest = Words.of(words[1:])
        name = rest.take_word(f"That needs a name, as in `{row.usage}`.")
        return [row.read(name, rest, self.verbs)]

    def read_line(self, line: str) -> list[RuleChange]:
        return self.read(split_words(line))

    def _of_sums(self, operation: str, words: list[str]) -> list[RuleChange]:
        lowered = [word.lower() for word in words]
        at = lowered.index("if") if "if" in lowered else len(words)
        asked = [word for word in words[at + 1 :] if word.lower() != "and"]
        if not words[:at] or (words[at:] and not asked):
            raise UnreadableError(f"That stops short; a whole rule is `{self.vocabulary.sample}`.")
        if len(asked) > _MOST_CONDITIONS:
            raise UnreadableError(f"That is over the limit of {_MOST_CONDITIONS} conditions.")
        changes = []
        for word in words[:at]:
            key, _, value = word.partition("=")
            term = self._sum(_plain(key))
            if not value:
                raise UnreadableError(f"{term.named.id} needs a number, as in {term.named.id}=2.")
            number = _amount(operation, term, value)
            conditions = tuple(dict.fromkeys(self._condition(it, term) for it in asked))
            changes.append(
                RuleChange(
                    operation, term.named.id, number.numerator, number.denominator, conditions
                )
            )
        return changes

    def _sum(self, typed: str) -> SumTerm:
        sums = self.vocabulary.sums
        found = exact(typed.lower().replace("defense", "defence").replace("armour", "armor"), sums)
        if found is None and exact(typed, self.vocabulary.conditions):
            raise UnreadableError(f"{typed.lower()}= is a condition, so put `if` before it.")
        if found is None:
            raise UnreadableError(_unknown("sum", typed, sums))
        return sums[found]

    def _condition(self, word: str, term: SumTerm) -> Condition:
        typed, _, value = word.partition("=")
        terms = self.vocabulary.conditions
        key = exact(_plain(typed).lower().replace("colour", "color"), terms)
        if key is None:
            raise UnreadableError(_unknown("condition", typed, [f"{it}=" for it in terms]))
        if key in (ATTACKER, TARGET) and ATTACKER not in term.conditions:
            key = WHO  # no attack is being made, so there is only one character to mean
        if key not in term.conditions:
            possible = listed([f"{it}=" for it in term.conditions])
            raise UnreadableError(
                f"{key}= is not known when {term.named.id} is worked out. It can have {possible}."
            )
        words = [_plain(it.strip()) for it in unquote(value).split(",") if it.strip()]
        if not words or len(words) > _MOST_WORDS:
            choices = ", ".join(terms[key].words)
            raise UnreadableError(f"{key}= needs from 1 to {_MOST_WORDS} of these: {choices}.")
        found = tuple(dict.fromkeys(self._word(key, terms[key], it) for it in words))
        possible_words = terms[key].only.get(term.named.id, found)
        if not set(found) <= set(possible_words):
            choices = ", ".join(possible_words)
            raise UnreadableError(f"For {term.named.id}, {key}= is one of these: {choices}.")
        return Condition(key, found)

    def _word(self, key: str, term: ConditionTerm, typed: str) -> str:
        if term.takes_tags and typed.lower().startswith(TAG) and slug(typed[len(TAG) :]):
            return TAG + _short(slug(typed[len(TAG) :]))
        word = _short(slug(term.aliases.get(typed.lower(), typed)))
        if word in term.objections:
            raise UnreadableError(term.objections[word])
        if word in term.words:
            return word
        # Without its hyphen, a span such as 1-8 would be another number.
        if not word[:1].isdigit() and (found := exact(word, term.words)):
            return found
        if any(word.removeprefix(it) in term.words for it in _NOT):
            raise UnreadableError(_NO_SIGNS.format(quoted(typed)))
        is_misspelt = word not in self.tags and misspelling_of(word, term.words)
        if is_misspelt or not (term.takes_tags or term.takes_any):
            hint = f" For a tag of that name, write {key}={TAG}{word}." if term.takes_tags else ""
            raise UnreadableError(_unknown(f"choice of {key}=", typed, term.words) + hint)
        return TAG + word if term.takes_tags else word

    def with_number(self, rule: OwnRule, key: str, value: object) -> OwnRule:
        """The rule with one of its `numbers_of` changed."""
        at, field = _places_of_numbers(rule)[key]
        change = rule.changes[at]
        if change.operation in OPERATIONS:
            words = [change.operation, f"{change.subject}={value}", *_spelt_conditions(change)]
        else:
            fields = dict(change.fields) | {field: str(value)}
            words = [change.operation, change.subject, *(f"{k}={v}" for k, v in fields.items())]
        return rule._replace(
            changes=(*rule.changes[:at], *self.read(words), *rule.changes[at + 1 :])
        )


def _plain(word: str) -> str:
    """Spelling is forgiven its punctuation, which would turn `target!=prone` into its opposite."""
    if not _PLAIN_WORD.fullmatch(word):
        raise UnreadableError(_NO_SIGNS.format(quoted(word)))
    return word


def _short(word: str) -> str:
    if len(word) > _LONGEST_ID:
        raise UnreadableError(f"{quoted(word)} is over the limit of {_LONGEST_ID} characters.")
    return word


def _unknown(what: str, typed: str, choices: Iterable[str]) -> str:
    """It lists every choice, since there is nowhere else for a GM to guess from."""
    near = nearest(typed, choices)
    hint = f" Did you mean {listed(near)}?" if near else ""
    return f"There is no {what} {quoted(typed)}.{hint} The choices are {', '.join(choices)}."


def _amount(operation: str, term: SumTerm, typed: str) -> Fraction:
    named = term.named
    if operation == MULTIPLY:
        return read_value(named.id, typed, factor)
    lowest, highest = max(named.lowest, -_FURTHEST), min(named.highest, _FURTHEST)
    reader = whole(-highest if operation == ADD else lowest, highest)
    return Fraction(read_value(named.id, typed.lower().removesuffix("cs"), reader))


def _spelt_conditions(change: RuleChange) -> list[str]:
    conditions = [f"{key}={','.join(words)}" for key, words in change.conditions]
    return ["if", *conditions] if conditions else []


def spelt_amount(change: RuleChange) -> str:
    return spelt_number(Fraction(change.amount, change.divisor))


def spelt_change(change: RuleChange) -> str:
    """As it would be typed."""
    if change.operation in OPERATIONS:
        words = [f"{change.subject}={spelt_amount(change)}", *_spelt_conditions(change)]
    else:
        fields = {key: True if value == "yes" else value for key, value in change.fields}
        words = [change.subject, spell(fields)]
    return " ".join([change.operation, *words]).strip()


def _places_of_numbers(rule: OwnRule) -> dict[str, tuple[int, str]]:
    places: dict[str, tuple[int, str]] = {}
    for at, change in enumerate(rule.changes):
        numbered = [key for key, value in change.fields if _NUMBER.fullmatch(value)]
        for name in [change.subject] if change.operation in OPERATIONS else numbered:
            key, count = name, 1
            while key in places:
                count += 1
                key = f"{name}-{count}"
            places[key] = at, name
    return places


def numbers_of(rule: OwnRule) -> dict[str, str]:
    """Each number in a rule, by the key that changes it. A second `ocv` is `ocv-2`."""
    return {
        key: dict(rule.changes[at].fields).get(field) or spelt_amount(rule.changes[at])
        for key, (at, field) in _places_of_numbers(rule).items()
    }


def number_key(rule: OwnRule, typed: str) -> str | None:
    """The key that a word means. `value` means the number of a rule that has only one."""
    keys = list(numbers_of(rule))
    is_general = len(keys) == 1 and typed.lower() in ("value", "amount", "number")
    return keys[0] if is_general else exact(typed, keys)
