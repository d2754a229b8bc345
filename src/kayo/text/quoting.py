"""A name as it goes into a command."""

import re

# Within a command, this stands for a quotation mark that is part of a name.
INNER_QUOTE = "\uff02"
# A quoted name that has a quoted nickname in it, or else any other quoted words.
_QUOTED = re.compile(r'(?<![^\s=,:;])"((?:[^"]* )?\\?"\w[^"]*"[^"]*)"(?!\w)|"[^"]*"')


def as_word(name: str) -> str:
    return name if re.fullmatch(r"[\w.'-]*", name) else '"' + name.replace('"', INNER_QUOTE) + '"'


def with_inner_quotes(line: str) -> str:
    """Makes `"Jack "Ace" Lee"` one quoted word. The line keeps its length."""
    return _QUOTED.sub(lambda found: as_word(found[1]) if found[1] else found[0], line)
