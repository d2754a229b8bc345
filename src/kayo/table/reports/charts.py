"""Charts, as SVG to be set into a page."""

import io
import warnings
from collections.abc import Mapping, Sequence

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kayo.core.json_data import Json
from kayo.text.tables import shortened

_INK, _BAR = "#16181d", "#4878b0"
_MOST_ROWS = 40


def _axes(height: float) -> Axes:
    axes = Figure(figsize=(7, height), layout="constrained").subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _rows(names: Sequence[str]) -> Axes:
    axes = _axes(0.7 + 0.28 * len(names))
    # A dollar sign in a name is text, and not the start of a formula.
    axes.set_yticks(range(len(names)), [shortened(name, 30) for name in names], parse_math=False)
    axes.set_ylim(len(names) - 0.4, -0.6)
    return axes


def _svg(axes: Axes) -> str:
    drawn = io.StringIO()
    # The reader's browser sets the text, so a letter that matplotlib lacks is no loss.
    with rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
        figure = axes.figure
        assert isinstance(figure, Figure)
        figure.savefig(
            drawn, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    return drawn.getvalue()[drawn.getvalue().index("<svg") :]


def _whiskers(axes: Axes, rows: Sequence[Sequence[float]], marker: str) -> None:
    values = [value for value, _, _ in rows]
    reach = [[max(0, it[0] - it[1]) for it in rows], [max(0, it[2] - it[0]) for it in rows]]
    axes.errorbar(values, range(len(rows)), xerr=reach, fmt=marker, color=_INK, capsize=3)


def shares(rows: Mapping[str, Sequence[float]], label: str) -> str:
    """Each row is a share, and the ends of its interval."""
    names = list(rows)[:_MOST_ROWS]
    axes, shown = _rows(names), [rows[name] for name in names]
    axes.barh(range(len(names)), [it[0] for it in shown], color=_BAR, height=0.65)
    if any(low != high for _, low, high in shown):
        _whiskers(axes, shown, "none")
    axes.set(xlim=(0, 1), xlabel=label)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _svg(axes)


def lengths(by_length: Sequence[float], unit: str) -> str:
    axes = _axes(2)
    axes.bar(range(1, len(by_length) + 1), by_length, color=_BAR)
    axes.set(xlabel=f"Length in {unit}, rounded up", ylabel="Share of fights")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    return _svg(axes)


def changes(rows: Mapping[str, Json], side: str) -> str:
    axes = _rows(list(rows))
    axes.axvline(0, color="#9aa0aa", linewidth=1)
    points = [
        [100 * value for value in (it["difference"], *it["interval"])] for it in rows.values()
    ]
    _whiskers(axes, points, "o")
    axes.set_xlabel(
        f"Change in how often the {side} win, in percentage points (95% interval)", parse_math=False
    )
    return _svg(axes)
