"""A referee for superhero tabletop games. Only the names in `__all__` are public."""

from kayo.errors import KayoError
from kayo.table.reply import Reply
from kayo.table.sheet_report import load_sheets
from kayo.table.table import Table

__all__ = ["KayoError", "Reply", "Table", "load_sheets"]
