"""`kayo sim`: fight an encounter many times."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from kayo.cli.console import complain, show
from kayo.cli.scripts import commands_of, read_script
from kayo.errors import UnreadableError
from kayo.lab.installation import interpreted_notice
from kayo.lab.workers import cores
from kayo.table.reports.experiments.findings import Simulation
from kayo.table.reports.simulation import USUAL_FIGHTS, Experiments, new_seed
from kayo.table.reports.simulation_report import charts_of, report_document, report_page
from kayo.table.table import Table, open_campaign_of
from kayo.text.files import is_database, is_file, read_text, refuse_to_overwrite, write_text
from kayo.text.words import read_value

# Its monitor is a thread, and the workers are forked while the bar is open.
tqdm.monitor_interval = 0


def _study(script: str, seed: int, limit: int | None, distance: int) -> Experiments:
    if is_database(Path(script)):
        with Table.open(script) as table:
            return Experiments(table, limit, distance)
    with Table(seed) as table:
        open_campaign_of(table).folder = Path(script).parent
        for number, line in commands_of(read_script(script)):
            if not (reply := table.do(line)).ok:
                raise UnreadableError(
                    f"{'The script' if script == '-' else script}, line {number}: {reply.text}"
                )
        return Experiments(table, limit, distance)


def _share(value: object) -> float:
    typed = re.fullmatch(r"(\d*\.?\d+)(%?)", str(value).strip())
    share = float(typed[1]) / (100 if typed[2] else 1) if typed else 0
    if not 0 < share < 1:
        raise ValueError("a share between 0 and 1, such as 0.7 or 70%")
    return share


def _refuse_clashes(fair: bool, balance: str | None, target: str | None, compares: bool) -> None:
    if target is not None and balance is None:
        raise UnreadableError("--target goes with --balance, as in `--balance Agent.count`.")
    if fair and (balance is not None or compares):
        raise UnreadableError(
            "--fair is a question by itself; ask --balance, --compare or --vary in another run."
        )


def _with_progress(
    study: Experiments,
    fights: int | None,
    total: int | None,
    seed: int,
    jobs: int,
    scheduler: str | None,
) -> Simulation:
    with tqdm(
        total=total,
        unit=" fights",
        postfix="Ctrl-C reports",
        delay=1,
        leave=False,
        disable=None,  # shown only on a terminal
    ) as bar:

        def advance(done: int) -> None:
            bar.update(done)

        def answered(so_far: Simulation) -> None:
            if so_far.fair and not so_far.balance and not bar.disable:
                bar.write(f"After {so_far.fights:,} fights: {so_far.summary}", sys.stderr)

        return study.fight(fights, seed, jobs, scheduler, advance, answered)


def sim(
    script: str,
    fights: int | None,
    seed: int | None,
    compare: list[str],
    vary: list[str],
    fair: bool,
    balance: str | None,
    target: str | None,
    distance: int,
    fight_shown: int | None,
    limit: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    report: Path | None,
) -> None:
    _refuse_clashes(fair, balance, target, bool(compare or vary))
    if fights is None and not fair and balance is None:
        fights = USUAL_FIGHTS
    last = fights or USUAL_FIGHTS
    if fight_shown is not None and not 1 <= fight_shown <= last:
        raise UnreadableError(f"--show takes the number of a fight, from 1 to {last:,}.")
    if report is not None:
        _refuse_a_bad_place(report, Path(script))
    seed = new_seed() if seed is None else seed
    study = _study(script, seed, limit, distance)
    for rules in compare:
        study.compare(rules)
    for values in vary:
        study.vary(values)
    if balance is not None:
        study.balance(balance, 0.5 if target is None else read_value("--target", target, _share))
    if fair:
        study.ask_if_fair()
    if notice := interpreted_notice():
        print(notice, file=sys.stderr)  # never wrapped, so that the command can be copied
    total = None if fights is None or fair or balance else fights * len(study.trials())
    found = _with_progress(study, fights, total, seed, cores() if jobs is None else jobs, scheduler)
    if fight_shown is not None and fight_shown > found.fights:
        note = f"Only {found.fights:,} fights were counted; fight {fight_shown:,} is one more."
        print(note, file=sys.stderr)
    told = "" if fight_shown is None else study.replay(seed, fight_shown)[1]
    if as_json:
        optional = {
            "compare": compare,
            "vary": vary,
            "balance": found.balance,
            "fair": fair,
            "shown": told,
        }
        fields = asdict(found) | {"shown": told}
        print(json.dumps({key: it for key, it in fields.items() if optional.get(key, True)}))
    else:
        if told:
            show(f"Fight {fight_shown}\n{told}\n")
        show(report_document(found))
    if report is not None:
        title = "The encounter" if script == "-" else Path(script).stem
        write_text(report, report_page(found, title, charts_of(found)))
        complain(f"Wrote {report}.")


def _refuse_a_bad_place(report: Path, script: Path) -> None:
    refuse_to_overwrite(report, script)
    if not report.expanduser().absolute().parent.is_dir():
        raise UnreadableError(f"There is no folder for {report}; make it first.")
    could_be_a_script = report.suffix.lower() in (".txt", ".toml") and is_file(report)
    text = read_text(report) if could_be_a_script else ""
    if text and 'name="generator" content="kayo"' not in text:
        raise UnreadableError(f"{report} holds something else; name a new or an .html file.")
