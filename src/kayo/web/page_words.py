"""A refusal as a page says it, where nobody types commands."""

import re

_ADVICE = re.compile(r";[^;]*?(?:`[^`]*`[^;`]*?)+\.(?=\s|$)")


def without_commands(refusal: str) -> str:
    """It loses any advice on what to type, and a command within a sentence becomes plain words."""
    return _ADVICE.sub(".", refusal).replace("`", "")
