"""No page speaks in the words of commands, but for the reference and the command box."""

import re
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from browsing import Http

from kayo.table.views.page_words import page_text, without_commands
from kayo.text.spans import Span, Style, Text, command

EVENINGS = {
    "superheroic": [
        "game hero superheroic; load sample:superheroic; load sample:agent x2; ask all off",
        "give Bulwark attack Maul 4d6 end=0 str-min=13",
        "give Skylark maneuver sky-kick ocv=1 dcv=-1 dice=2 grab",
        "object Crate def=3 body=4 kg=50; fight",
        "Skylark: martial-strike Agent1 hit=5",
        "Undertow: move-through Bulwark hit=4 !",
        "set Clerk body=-1 prone=yes; effect Bulwark slimed dcv=-2 for=1turn",
    ],
    "heroic": [
        "game hero heroic; load sample:heroic; ask all off; fight",
        "Hesper: longsword Tollkeeper hit=5 !",
        "set Tamsin stunned=yes; next turn",
    ],
    "faserip": [
        "game faserip; load sample:faserip; load sample:gunman x2; ask all off; fight init=1,9",
        "give Mori weapon staff rank=gd material=ex column=blunt",
        "Gunman1: pistol Mori roll=80",
        "set Lantern dying=yes; next side; next side",
    ],
}
# These tell the host what to run in a shell, which no page can do for him.
ALLOWED = ("kayo serve --host", "The simulator is interpreted")
COMMAND_WORDS = re.compile(r"`|\w=|\b(martial|offensive|move|pick)-[a-z]+")
NOT_CRAWLED = ("/reference", "/download", "/join", "/static", "/rules/")


class Page(HTMLParser):
    """Its links, and all that a reader sees outside the fields that he types in."""

    def __init__(self, html):
        super().__init__()
        self.links, self.said, self._within = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found, self._within = dict(attributes), tag
        self.links += [found[it] for it in ("href", "data-load") if found.get(it)]
        self.said += [found[it] for it in ("title", "placeholder", "aria-label") if found.get(it)]

    def handle_endtag(self, tag):
        self._within = ""

    def handle_data(self, data):
        if self._within != "textarea" and not data.startswith(ALLOWED):
            self.said.append(f"`{data}`" if self._within == "code" else data)


def kind_of(link):
    """Pages of one kind are alike, so the crawl takes one target and a few builder's parts."""
    address = urlsplit(link)
    query = {key: values[0] for key, values in parse_qs(address.query).items()}
    if "do" in query:
        return address.path, query["do"], "at" in query
    return address.path, query.get("who"), *sorted(query.keys() - {"who"})


def command_words_seen_by(http):
    waiting, seen, faults = ["/"], set(), {}
    while waiting:
        path = waiting.pop()
        page = Page(http.get(path))
        faults |= {it.strip(): path for it in page.said if COMMAND_WORDS.search(it)}
        for link in page.links:
            is_wanted = link.startswith("/") and not link.startswith(NOT_CRAWLED)
            if is_wanted and "as=" not in link and kind_of(link) not in seen:
                seen.add(kind_of(link))
                waiting.append(link)
    assert len(seen) > 30
    return faults


@pytest.mark.parametrize("evening", EVENINGS)
def test_no_page_of_a_played_campaign_has_command_words(server, evening):
    gm = Http(server)
    for line in EVENINGS[evening]:
        reply = gm.bot(line)
        assert reply["ok"], reply["text"]
    first = next(iter(gm.bot("")["state"]["characters"]))
    player = Http(server, gm.link_for(first))
    faults = command_words_seen_by(gm) | command_words_seen_by(player)
    assert not faults, "\n".join(f"{path}: {words}" for words, path in faults.items())


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("There is no fight; `fight` starts one.", "There is no fight."),
        ("Ann is prone, and must `stand` first.", "Ann is prone, and must stand first."),
        ("Sweep needs two targets, as in `sweep A,B`.", "Sweep needs two targets."),
        ("Waiting for Bob (`strike bob v=3`), at once", "Waiting for Bob, at once"),
        ('That is too far. `power "Mr. Jet" on` adds more.', "That is too far."),
        (
            "No `v=` is given, so speed adds nothing.",
            "No velocity is given, so speed adds nothing.",
        ),
        ("Ann can `take-back` a power; Bob falls.", "Ann can take back a power; Bob falls."),
        ("hit=2 cannot have been rolled.", "hit 2 cannot have been rolled."),
    ],
)
def test_a_sentence_loses_its_commands(written, shown):
    assert without_commands(written) == shown


def test_colours_and_links_are_kept():
    out = Span("out", Style.RED)
    assert page_text(Text("Bob is ", out, "; ", command("undo"), " helps.")) == Text(
        "Bob is ", out, "."
    )


def test_a_button_is_answered_in_plain_words_and_the_command_box_in_commands(gm):
    assert gm.post("/do", line="end")["text"] == "There is no fight."
    assert "`fight`" in gm.post("/do", line="end", typed="yes")["text"]
    assert gm.bot("hurt Wisp stun=7")["ok"]
    undone = gm.post("/do", line="undo")["unlogged"]
    assert "Wisp" in undone
    assert "hurt Wisp" not in undone


def test_an_objection_beside_the_odds_has_none(gm):
    assert gm.bot("fight; leave Anvil")["ok"]
    shown = gm.get("/odds?" + urlencode({"actor": "Anvil", "line": "dodge"}))
    assert "Anvil is not in the fight." in shown


def test_what_people_write_is_left_as_it_is(gm):
    assert gm.post("/say", words="x=3; try `this`")["ok"]
    assert gm.bot("note Wisp owes rent=3")["ok"]
    for path in ("/", "/log"):
        assert "x=3; try `this`" in gm.get(path)
        assert "rent=3" in gm.get(path)


def test_names_notes_and_orders_are_as_they_were_typed_on_every_page(server, gm):
    note, order = "a well-known x=1 rule; see `foo`", "go half-way, v=2; say `boo`"
    for line in (
        "pc mary-jane side=red-team dex=30 ego=30; ask all off",
        "give mary-jane attack x-ray 4d6",
        "give mary-jane power soft-voice 20d6 mind-control",
        "effect mary-jane well-oiled dcv=1; effect mary-jane e=mc ocv=1",
        f"note mary-jane {note}",
        "fight",
        f'mary-jane: soft-voice Anvil order="{order}" hit=3',
        "end",
    ):
        reply = gm.bot(line.replace("e=mc", '"e=mc"'))
        assert reply["ok"], reply["text"]
    written = {
        "/": ["mary-jane", "well-oiled", "e=mc", "Red-team", note, order],
        "/log": ["x-ray", "soft-voice", "effect well-oiled", "effect e=mc", note, order],
        "/?who=mary-jane": ["X-ray", "Soft-voice"],
        "/why/-2": ["mary-jane", order],
        "/character?who=mary-jane": ["x-ray", "soft-voice", note],
    }
    altered = re.compile("mary jane|x ray|soft voice|well oiled|well known|half way|red team", re.I)
    for http in (gm, Http(server, gm.link_for("mary-jane"))):
        for path, texts in written.items():
            said = "".join(Page(http.get(path)).said)
            assert [it for it in texts if it not in said] == [], path
            assert not altered.search(said), path


def test_a_name_in_brackets_is_not_taken_for_a_house_rule():
    assert without_commands("One is up (mary-jane).") == "One is up (mary-jane)."
    assert without_commands("None is left (mystic-health).") == "None is left."


def test_the_lab_takes_what_to_vary_and_its_values_apart(gm):
    assert gm.post("/lab", vary="Wisp DEX")["field"] == "values"
    assert gm.post("/lab", vary="Wisp DEX", values="14 17", fights=1)["ok"]
    assert 'value="14,17"' in gm.get("/lab")
    assert "note bad" not in gm.get("/lab")


def test_a_sixth_edition_button_gives_velocity_in_metres(serve):
    gm = Http(serve())
    for line in ("game hero superheroic 6e", "pc Ann", "give Ann maneuver passing-strike"):
        assert gm.bot(line)["ok"]
    page = gm.ask("/?who=Ann").text
    assert "STR + v/10, during a full move" in page
    assert "v/5" not in page
