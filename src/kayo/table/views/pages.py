"""Pages for printing. Whatever a user wrote is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from kayo.table.views.page_words import sheet_grid
from kayo.text.documents import Block, Document
from kayo.text.html import Html


def _drawn(shown: Document | Block) -> Markup:
    return Markup(Html().draw(Document(shown)))


TEMPLATES = Environment(
    loader=PackageLoader("kayo.table.views"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["drawn"] = _drawn
TEMPLATES.filters["sheet_grid"] = sheet_grid


def render(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(**values)
