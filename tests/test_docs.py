"""The examples in the manual are run, and must say what the manual says that they do."""

import re
import runpy
from pathlib import Path

import pytest
from playing import play

from kayo import Table, load_sheets
from kayo.table.table import open_campaign_of

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(kind):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(rf"(?s)```{kind}\n(.*?)```", page.read_text(encoding="utf-8"))
    ]


@pytest.mark.parametrize("example", examples("kayo"))
def test_lines_at_the_table(example, table):
    for exchange in re.split(r"(?m)^> ", example)[1:]:
        line, _, answer = exchange.partition("\n")
        assert " ".join(answer.split()) in " ".join(play(table, line).text.split())


def test_the_first_evening_at_a_live_table():
    page = (ROOT / "docs" / "first-evening.md").read_text(encoding="utf-8")
    whole = "".join(re.findall(r"(?s)```evening\n(.*?)```", page))
    _, *evenings = re.split(r"(?m)^(?=> game )", whole)
    assert len(evenings) == 2
    for evening in evenings:
        with Table(seed=1) as table:
            open_campaign_of(table).live = True
            test_lines_at_the_table(evening, table)


@pytest.mark.parametrize("example", examples("python"))
def test_python(example):
    assert "assert" in example
    exec(example, {})


@pytest.mark.parametrize("example", examples("toml"))
def test_sheets(example, tmp_path):
    (tmp_path / "sheet.toml").write_text(example, encoding="utf-8")
    assert [report.warnings for report in load_sheets(tmp_path / "sheet.toml")] == [[]]


@pytest.mark.parametrize("example", examples("rules"))
def test_rule_files(example, table, tmp_path):
    (tmp_path / "rules.toml").write_text(example, encoding="utf-8")
    assert "is a new rule" in play(table, f'rule load "{tmp_path}/rules.toml"').text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_headings(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (file or page.name)).read_text(encoding="utf-8")
        headings = re.findall(r"(?m)^#+ (.*)", text)
        assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


def test_the_house_rules_page_is_what_make_docs_writes():
    written = runpy.run_path(str(ROOT / "docs" / "house_rules.py"))["page"]()
    assert (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8") == written
