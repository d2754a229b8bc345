"""A table's own rules in plain words: each as a switch, and the reference's topic on them."""

from collections.abc import Mapping
from fractions import Fraction

from kayo.core.effects import ADD, OPERATIONS, SET
from kayo.core.own_rules import ATTACKER, TAG, TARGET, WHO, OwnRule, OwnRules, RuleChange
from kayo.core.switches import Switch
from kayo.games.own_rules.reading import spelt_amount
from kayo.games.own_rules.vocabulary import ConditionTerm, Vocabulary
from kayo.games.topics import page, switch_topics, table
from kayo.text.help_files import Topic
from kayo.text.spans import authored
from kayo.text.spelling import listed

GROUP = "This table's own"
_FACTORS = {Fraction(1, 2): "Halve", Fraction(2): "Double"}


def phrase_for(term: ConditionTerm, words: tuple[str, ...]) -> str:
    """Such as "the target is prone or Stunned"."""
    worded = [
        f"tagged {word.removeprefix(TAG)}" if word.startswith(TAG) else term.words.get(word, word)
        for word in words
    ]
    *most, last = worded
    return term.phrase.format(f"{', '.join(most)} or {last}" if most else last)


def sentence_for(vocabulary: Vocabulary, change: RuleChange) -> str:
    """Such as "Add 2 to OCV when the target is prone."."""
    if change.operation not in OPERATIONS:
        return vocabulary.rows[change.operation].describe(change)
    title, amount = vocabulary.sums[change.subject].title, spelt_amount(change)
    if change.operation == SET:
        does = f"Set {title} to {amount}"
    elif change.operation == ADD:
        does = (
            f"Take {-change.amount} from {title}"
            if change.amount < 0
            else f"Add {amount} to {title}"
        )
    elif word := _FACTORS.get(Fraction(change.amount, change.divisor)):
        does = f"{word} {title}"
    else:
        does = f"Multiply {title} by {amount}"
    phrases = [phrase_for(vocabulary.conditions[key], words) for key, words in change.conditions]
    return f"{does} when {listed(phrases, 'and')}." if phrases else f"{does}."


def sentences_for(vocabulary: Vocabulary, rule: OwnRule) -> str:
    return " ".join(sentence_for(vocabulary, change) for change in rule.changes)


def switch_needed(vocabulary: Vocabulary, change: RuleChange) -> str:
    """The built-in switch without which a change does nothing."""
    if change.operation not in OPERATIONS:
        return ""
    needs = [vocabulary.conditions[key].needs for key, _ in change.conditions]
    return vocabulary.sums[change.subject].needs or next(filter(None, needs), "")


def _acts_in_fights(vocabulary: Vocabulary, change: RuleChange) -> bool:
    if change.operation in OPERATIONS:
        return vocabulary.sums[change.subject].acts_in_fights
    return vocabulary.rows[change.operation].acts_in_fights


def _as_a_sentence(text: str) -> str:
    return f"{text}." if text[-1].isalnum() else text


def as_switch(vocabulary: Vocabulary, rule: OwnRule) -> Switch:
    """The GM's text never stands alone, because a number can be changed after it was written."""
    needs = {switch_needed(vocabulary, change) for change in rule.changes}
    generated = sentences_for(vocabulary, rule)
    return Switch(
        title=rule.title or rule.id.replace("-", " ").capitalize(),
        group=GROUP,
        presets=(),
        explanation=f"{_as_a_sentence(rule.text)} {generated}" if rule.text else generated,
        off="",
        ruling="",
        needs=needs.pop() if len(needs) == 1 else "",
        house_rule=True,
        id=rule.id,
        own=rule,
        acts_in_fights=any(_acts_in_fights(vocabulary, change) for change in rule.changes),
    )


def own_switches(vocabulary: Vocabulary, own: OwnRules) -> dict[str, Switch]:
    return {rule.id: as_switch(vocabulary, rule) for rule in own.rules}


def vocabulary_topic(vocabulary: Vocabulary) -> Topic:
    sums = [(name, authored(term.about)) for name, term in vocabulary.sums.items()]
    conditions = [
        (f"{key}=", f"the same as {ATTACKER}=" if key in (TARGET, WHO) else _choices(term))
        for key, term in vocabulary.conditions.items()
    ]
    return page(
        ("own rules", "own-rules"),
        "A table's own rules",
        f"The GM makes one with `rule new NAME {vocabulary.sample}`, and may add an explanation "
        "in quotes. It is then a switch like any other. `rule NAME KEY=N` changes its number, and "
        "`rule remove NAME` deletes it. `rule load sample:popular` brings some that other tables "
        "use, switched off.",
        "A rule can `set`, `add` to or `multiply` these sums. Where several rules or effects meet, "
        "they apply in that order.",
        table([("Sum", "Is"), *sums]),
        "All the conditions after `if` must hold. A comma means or. who= is the character whose "
        "sum it is.",
        table([("Condition", "Takes"), *conditions]),
        *(f"`{row.usage}`: {row.about}" for row in vocabulary.rows.values()),
        see=("house rules",),
    )


def _choices(term: ConditionTerm) -> str:
    more = ", or any tag" if term.takes_tags else ", or any other" if term.takes_any else ""
    return ", ".join(term.words) + more


def rule_topics(
    vocabulary: Vocabulary, built_in: Mapping[str, Switch], switches: object, own: OwnRules
) -> list[Topic]:
    """A topic for every switch, with their index, and one on making a table's own."""
    declared = {**built_in, **own_switches(vocabulary, own)}
    return [*switch_topics(declared, switches), vocabulary_topic(vocabulary)]
