"""Everything that can go wrong because of what a user typed or saved."""


class KayoError(Exception):
    """Bad input. The message names the cause and the likely fix."""

    kind = "unreadable"


class UnreadableError(KayoError):
    """A word, a number or a file that means nothing to kayo."""


class FieldError(UnreadableError):
    """A fault in one field of a form, which the page shows beside that field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class AmbiguousError(KayoError):
    """A name that could mean several things."""

    kind = "ambiguous"


class IllegalError(KayoError):
    """Something that the rules or the state of play do not allow."""

    kind = "illegal"


class ForbiddenError(KayoError):
    """Something that this player may not do or see."""

    kind = "forbidden"


class NeedsTimeError(Exception):
    """This line is too slow for a server's own thread. It changes nothing, so a copy can do it."""


class StorageError(KayoError):
    """A campaign file that cannot be opened or written."""
