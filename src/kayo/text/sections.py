"""A titled table, such as one part of a character's sheet."""

from dataclasses import dataclass

from kayo.text.documents import Grid

_LONGEST_NAME = 32  # so that a long name leaves room for what follows it


@dataclass(frozen=True)
class Section:
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[object, ...]]
    right: str = ""  # an `r` for each column that aligns right
    is_verbatim: bool = False  # its rows are a user's own words, which no page rewords
    lists_ids: bool = False  # its rows are named by the game, and not by a user

    def grid(self) -> Grid:
        return Grid(
            [(self.title, *self.headings), *self.rows],
            self.right,
            heading_rows=(0,),
            nested=True,
            longest_name=max(_LONGEST_NAME, len(self.title)),
        )
