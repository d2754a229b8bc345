"""The commands and their flags. Each imports its work only when it is run."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from kayo.cli.console import complain, prepare_streams
from kayo.errors import KayoError
from kayo.formats.text import cause_of

app = typer.Typer(
    help="A referee for superhero tabletop games. Start with `kayo demo`.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Seed = Annotated[int | None, typer.Option(help="Makes the rolled dice repeatable.", metavar="N")]


def _finish(clean: bool) -> None:
    raise typer.Exit(0 if clean else 1)


@app.command()
def demo(
    name: Annotated[str, typer.Argument(help="superheroic or heroic")] = "superheroic",
) -> None:
    """Referee a sample fight to its end."""
    from kayo.cli import scripts

    _finish(scripts.demo(name))


@app.command()
def run(
    script: Annotated[str, typer.Argument(help="A file of commands; - is standard input.")],
    campaign: Annotated[
        Path | None, typer.Option(help="Save to this campaign.", metavar="FILE")
    ] = None,
    seed: Seed = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a command.")] = False,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on after a refusal.")
    ] = False,
) -> None:
    """Run a script in the table language."""
    from kayo.cli import scripts

    _finish(scripts.run(script, campaign, seed, as_json, keep_going))


@app.command()
def sheet(
    files: Annotated[list[str], typer.Argument(help="Sheet files.", metavar="FILE...")],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a character.")] = False,
    to: Annotated[str | None, typer.Option(help="Convert.", metavar="toml|html")] = None,
    out: Annotated[Path | None, typer.Option(help="Write to this file.", metavar="PATH")] = None,
) -> None:
    """Show, price, check and convert characters."""
    from kayo.cli import sheets

    _finish(sheets.sheets(files, as_json, to, out))


@app.command()
def rules(
    topic: Annotated[list[str] | None, typer.Argument(help="Such as: cha str")] = None,
    file: Annotated[
        Path | None, typer.Option(help="Read a MUSH help file.", metavar="HELPFILE")
    ] = None,
    export: Annotated[bool, typer.Option("--export", help="Print it all as a help file.")] = False,
    game: Annotated[str, typer.Option(help="As the `game` command takes it.")] = "hero superheroic",
    campaign: Annotated[
        Path | None, typer.Option(help="Follow this campaign's switches.", metavar="FILE")
    ] = None,
) -> None:
    """Look something up in the rules reference."""
    from kayo.cli import reference

    reference.rules(" ".join(topic or []), file, export, game, campaign)


def main() -> None:
    prepare_streams()
    try:
        app(prog_name="kayo")
    except KayoError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        # Whatever is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        complain(f"The output cannot be written: {cause_of(error)}.")
        sys.exit(1)
