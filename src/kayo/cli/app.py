"""The commands and their flags. Each imports its work only when it is run."""

import gc
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path

from kayo.cli.console import complain, prepare_streams
from kayo.errors import KayoError
from kayo.text.files import cause_of

_INTERRUPTED = 130
_USUAL = Path("campaign.kayo")

# Declares a command, from its name and a summary.
Declare = Callable[[str, str], ArgumentParser]


def _playing(command: Declare) -> None:
    demo = command("demo", "referee a sample fight to its end")
    demo.add_argument(
        "name", nargs="?", default="superheroic", help="superheroic, heroic or faserip"
    )

    play = command("play", "the GM's prompt; every command is saved")
    play.add_argument("campaign", nargs="?", type=Path, default=_USUAL, metavar="CAMPAIGN")
    play.add_argument("--seed", type=int, metavar="N", help="make the rolled dice repeatable")

    run = command("run", "run a script in the table language")
    run.add_argument("script", metavar="SCRIPT", help="a file of commands; - is standard input")
    run.add_argument("--campaign", type=Path, metavar="FILE", help="play in this saved campaign")
    run.add_argument("--seed", type=int, metavar="N", help="make the rolled dice repeatable")
    run.add_argument("--json", action="store_true", dest="as_json", help="one line a command")
    run.add_argument("--keep-going", action="store_true", help="go on after a refusal")


def _serving(command: Declare) -> None:
    serve = command("serve", "the web table and the MUSH port, on one campaign")
    serve.add_argument("campaign", nargs="?", type=Path, default=_USUAL, metavar="CAMPAIGN")
    serve.add_argument("--port", type=int, default=8420, metavar="N", help="web; 8420 unless told")
    serve.add_argument("--mush-port", type=int, default=4201, metavar="N", help="4201 unless told")
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="ADDRESS", help="0.0.0.0 lets other machines in"
    )
    serve.add_argument(
        "--name", action="append", default=[], metavar="HOST", help="a name that browsers use"
    )
    serve.add_argument(
        "--help-file", type=Path, action="append", default=[], metavar="FILE", help="your topics"
    )
    serve.add_argument("--cert", type=Path, metavar="FILE", help="a PEM certificate, for TLS")
    serve.add_argument("--key", type=Path, metavar="FILE", help="its key, if that is kept apart")
    serve.add_argument("--seed", type=int, metavar="N", help="make the rolled dice repeatable")


def _reading(command: Declare) -> None:
    sheet = command("sheet", "show, price, check and convert characters")
    sheet.add_argument("files", nargs="+", metavar="FILE")
    sheet.add_argument("--json", action="store_true", dest="as_json", help="one line a character")
    sheet.add_argument("--to", metavar="toml|html", help="convert to this format")
    sheet.add_argument("--out", type=Path, metavar="PATH", help="write to this file")

    rules = command("rules", "look something up in the rules reference")
    rules.add_argument("topic", nargs="*", metavar="TOPIC", help="such as: cha str")
    rules.add_argument("--file", type=Path, metavar="HELPFILE", help="read a MUSH help file")
    rules.add_argument("--export", action="store_true", help="print every topic as a help file")
    rules.add_argument("--game", default="", help="such as faserip, or 'hero heroic'")
    rules.add_argument("--campaign", type=Path, metavar="FILE", help="follow its switches")


def _measuring(command: Declare) -> None:
    sim = command("sim", "fight an encounter many times")
    sim.add_argument(
        "script", metavar="SCRIPT", help="a script (- too) or a campaign that sets it up"
    )
    sim.add_argument("--fights", type=int, metavar="N", help="2,000 unless told")
    sim.add_argument("--seed", type=int, metavar="N", help="make the figures repeatable")
    sim.add_argument(
        "--compare", action="append", default=[], metavar="RULE|all", help="on against off"
    )
    sim.add_argument(
        "--vary",
        action="append",
        default=[],
        metavar="WHAT=VALUES",
        help="such as Wisp.dex=18,20,23",
    )
    sim.add_argument("--fair", action="store_true", help="is it fair, and what would make it so?")
    sim.add_argument("--balance", metavar="WHAT", help="search this, such as Agent.count")
    sim.add_argument("--target", metavar="SHARE", help="the first side's wins; 0.5 unless told")
    sim.add_argument(
        "--distance", type=int, default=0, metavar="N", help="how far apart the sides start"
    )
    sim.add_argument(
        "--show", type=int, dest="fight_shown", metavar="N", help="tell fight N in full"
    )
    sim.add_argument("--limit", type=int, metavar="N", help="the Turns or rounds that make a draw")
    sim.add_argument("--jobs", type=int, metavar="N", help="workers; one for each core unless told")
    sim.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster")
    sim.add_argument("--json", action="store_true", dest="as_json", help="one line of JSON")
    sim.add_argument("--report", type=Path, metavar="FILE", help="write a page with charts (HTML)")


def _keeping(command: Declare) -> None:
    export = command("export", "a campaign's whole log, or a recap of it")
    export.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    export.add_argument("--to", metavar="jsonl|markdown", help="the log (the default), or a recap")
    export.add_argument("--players", action="store_true", help="a recap without the GM's secrets")
    export.add_argument("--out", type=Path, metavar="PATH", help="write to this file")

    restore = command("import", "make a campaign from an exported log")
    restore.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("campaign", type=Path, metavar="CAMPAIGN")

    backup = command("backup", "copy a campaign safely, even during play")
    backup.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    backup.add_argument("file", type=Path, metavar="FILE")

    handout = command("handout", "one page of the house rules in force")
    handout.add_argument("campaign", nargs="?", type=Path, default=_USUAL, metavar="CAMPAIGN")
    handout.add_argument("--out", type=Path, metavar="PATH", help="write a page to print (HTML)")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="kayo",
        description="A referee for superhero tabletop games. Start with `kayo demo`.",
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        declared = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        declared.set_defaults(command=name)
        return declared

    _playing(command)
    _serving(command)
    _reading(command)
    _measuring(command)
    _keeping(command)
    return parser


def _status() -> int:
    parser = _parser()
    arguments = vars(parser.parse_args())
    if "command" not in arguments:
        parser.print_help()
        return 0
    function = _function_of(arguments.pop("command"))
    # A command returns False if it carried on past something that it refused.
    return int(function(**arguments) is False)


def _function_of(command: str) -> Callable[..., object]:
    """Each is imported only when it is run, so that no command waits for another's libraries."""
    function: Callable[..., object]
    match command:
        case "demo":
            from kayo.cli.scripts import demo as function
        case "play":
            from kayo.cli.prompt import play as function
        case "run":
            from kayo.cli.scripts import run as function
        case "serve":
            from kayo.cli.server import serve as function
        case "sheet":
            from kayo.cli.sheets import sheets as function
        case "rules":
            from kayo.cli.reference import rules as function
        case "sim":
            from kayo.cli.simulator import sim as function
        case "export":
            from kayo.cli.campaigns import export as function
        case "import":
            from kayo.cli.campaigns import restore as function
        case "backup":
            from kayo.cli.campaigns import backup as function
        case "handout":
            from kayo.cli.campaigns import handout as function
    return function


def main() -> None:
    # What has been imported lives until the end, so the collector need never look through it.
    gc.freeze()
    prepare_streams()
    try:
        status = _status()
        sys.stdout.flush()
    except KayoError as error:
        complain(str(error))
        status = 1
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        # Whatever is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(f"The output cannot be written: {cause_of(error)}.")
        status = 1
    sys.exit(status)
