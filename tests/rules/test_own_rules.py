"""Each sum and each condition of a table's own rules: in the referee, odds and simulator."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import play, refused

from kayo import Table, simulate
from kayo.games.own_rules.reading import ChangeReader, spelt_change
from kayo.games.registry import GAMES

# OCV and DCV are 4, a punch is 4d6 for 2 END, and Bob has PD 4, CON 12 and REC 5.
HERO = """
game hero superheroic book -knockback
pc Ann str=20 dex=12 spd=3 end=30
give Ann attack gun 2d6 killing ranged sfx=fire; give Ann skill stealth
npc Bob str=13 dex=12 con=12 pd=4 body=30 stun=40 spd=3 rec=5
"""
PUNCH = "Ann: strike Bob hit=8 dmg=14/4"
SHOT = "Ann: gun Bob hit=5 dmg=6 mult=3"
FASERIP = """
game faserip -gun-strength
pc Ann ex ex rm ex gd gd ex magic=rm
give Ann gun pistol damage=10; give Ann spell bolt rank=rm column=force sfx=fire
npc Bob gd gd gd rm ty ty ty; give Bob armor hide 10
"""
BLOW = "Ann: blunt Bob roll=50"


def found(reply, path):
    value = reply.result | reply.state["characters"] | {"clock": reply.state["clock"]}
    for key in path.split("."):
        value = value[0] if isinstance(value, list) else value
        value = value[key]
    return value


def stunned(reply):
    return "stunned" in reply.state["characters"]["Bob"]["conditions"]


# The rule, the lines to play, what to look at, and its value without the rule and with it.
HERO_SUMS = [
    ("add ocv=2", PUNCH, "attacks.ocv", 4, 6),
    ("set dcv=1", PUNCH, "attacks.dcv", 4, 1),
    ("add block=2", f"Bob: block; {PUNCH} block=13", "attacks.blocked", False, True),
    ("multiply dc=2", "Ann: strike Bob hit=18", "attacks.dc", 4, 8),
    ("set stun-multiplier=4", SHOT, "attacks.stun", 12, 24),
    ("add defence=3", PUNCH, "attacks.stun", 10, 7),
    ("multiply stun=0.25", PUNCH, "attacks.stun", 10, 2),
    ("add body=2", SHOT, "attacks.body", 6, 8),
    ("add stun-threshold=-3", PUNCH, stunned, False, True),
    ("multiply knockback=3", f"rule knockback on; {PUNCH} kb=2", "attacks.knockback", 2, 6),
    ("add end=3", PUNCH, "Ann.end", 28, 25),
    ("multiply recovery=2", "hurt Bob stun=20; Bob: recover", "Bob.stun", 25, 30),
    ("add post-12-recovery=1", "hurt Bob stun=20; fight; next; next", "Bob.stun", 25, 26),
    ("multiply range-penalty=0.5", "Ann: gun Bob range=16 hit=18", "attacks.ocv", 0, 2),
    (
        "add aim-penalty=-3",
        "rule hit-locations on; Ann: gun Bob aim=head hit=18",
        "attacks.ocv",
        -4,
        -1,
    ),
    ("add roll=2", "Ann: check stealth roll=13", "success", False, True),
]
HERO_CONDITIONS = [
    ("add ocv=1 if attacker=pc", PUNCH, "Bob: strike Ann hit=18", "attacks.ocv", 5, 4),
    ("add ocv=1 if target=npc", PUNCH, "Bob: strike Ann hit=18", "attacks.ocv", 5, 4),
    ("add dcv=1 if who=npc", PUNCH, "Bob: strike Ann hit=18", "attacks.dcv", 5, 4),
    ("add dcv=1 if attacker=pc", PUNCH, "Bob: strike Ann hit=18", "attacks.dcv", 5, 4),
    ("add ocv=1 if target=prone", f"set Bob prone=yes; {PUNCH}", PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=1 if target=undead", f"give Bob tag undead; {PUNCH}", PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=1 if target=cursed", f"effect Bob cursed; {PUNCH}", PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=1 if range=ranged", SHOT, PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=1 if damage=killing", SHOT, PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=1 if sfx=flame", SHOT, PUNCH, "attacks.ocv", 5, 4),
    ("add ocv=3 if maneuver=grab", "Ann: grab Bob hit=18", PUNCH, "attacks.ocv", 6, 4),
    ("add stun=5 if natural=7,8", PUNCH, PUNCH.replace("=8", "=9"), "attacks.stun", 15, 10),
    ("add dc=2 if natural=3", "Ann: strike Bob hit=3", PUNCH, "attacks.dc", 6, 4),
    (
        "add stun=5 if location=chest",
        f"rule hit-locations on; {PUNCH} loc=10",
        f"rule hit-locations on; {PUNCH} loc=9",
        "attacks.stun",
        15,
        10,
    ),
]
FASERIP_SUMS = [
    ("add shift=1", BLOW, "attacks.rank", "Excellent", "Remarkable"),
    ("add feat-shift=1", "Ann: feat agility roll=38", "success", False, True),
    ("multiply damage=1.5", BLOW, "attacks.damage", 20, 35),
    ("set armor=4", BLOW, "attacks.damage", 20, 26),
    ("add initiative=2 if who=pc", "fight init=5,6", "clock.up", "Bob", "Ann"),
    ("multiply spell-cost=0.5", "Ann: bolt Bob roll=1", "Ann.mystic", 110, 125),
    ("add noise=-14", "Ann: pistol Bob roll=1", "noise", 20, 6),
    ("multiply healing=2", "hurt Ann health=70; wait 1h", "Ann.health", 40, 60),
    ("set karma-minimum=0", "Ann: feat agility karma=green roll=38", "Ann.karma", 30, 37),
]
FASERIP_CONDITIONS = [
    ("add damage=5 if attacker=pc", BLOW, "Bob: blunt Ann roll=60", "attacks.damage", 25, 10),
    ("add damage=5 if target=npc", BLOW, "Bob: blunt Ann roll=60", "attacks.damage", 25, 10),
    ("add armor=5 if attacker=pc", BLOW, "Bob: blunt Ann roll=60", "attacks.damage", 15, 10),
    ("add armor=5 if who=npc", BLOW, "Bob: blunt Ann roll=60", "attacks.damage", 15, 10),
    ("add damage=5 if column=blunt", BLOW, "Ann: bolt Bob roll=50", "attacks.damage", 25, 20),
    ("add damage=5 if sfx=fire", "Ann: bolt Bob roll=50", BLOW, "attacks.damage", 25, 20),
    ("set armor=0 if color=yellow", "Ann: bolt Bob roll=75", BLOW, "attacks.damage", 30, 20),
]


def after(cast, rule, lines, path):
    with Table(1) as table:
        reply = play(table, f"{cast}\n{rule and 'rule new x ' + rule}\n{lines}")
        return path(reply) if callable(path) else found(reply, path)


def rows(hero, faserip):
    return [
        pytest.param(cast, *row, id=row[0])
        for cast, table in ((HERO, hero), (FASERIP, faserip))
        for row in table
    ]


@pytest.mark.parametrize(
    ("cast", "rule", "lines", "path", "usual", "ruled"), rows(HERO_SUMS, FASERIP_SUMS)
)
def test_each_sum_changes_the_referee(cast, rule, lines, path, usual, ruled):
    assert after(cast, "", lines, path) == usual
    assert after(cast, rule, lines, path) == ruled
    assert after(cast, rule, f"rule x off\n{lines}", path) == usual


@pytest.mark.parametrize(
    ("cast", "rule", "holding", "failing", "path", "ruled", "usual"),
    rows(HERO_CONDITIONS, FASERIP_CONDITIONS),
)
def test_each_condition_decides_in_the_referee(cast, rule, holding, failing, path, ruled, usual):
    assert after(cast, rule, holding, path) == ruled
    assert after(cast, rule, failing, path) == usual


@pytest.mark.parametrize(
    ("game", "sums", "conditions"),
    [("hero", HERO_SUMS, HERO_CONDITIONS), ("faserip", FASERIP_SUMS, FASERIP_CONDITIONS)],
)
def test_those_tables_leave_nothing_out(game, sums, conditions):
    vocabulary = GAMES[game].vocabulary()
    assert {row[0].split()[1].partition("=")[0] for row in sums} == set(vocabulary.sums)
    keys = {row[0].split()[3].partition("=")[0] for row in conditions}
    assert keys == set(vocabulary.conditions)


def odds_of(cast, rule, lines):
    *before, last = lines.split("; ")
    question = " ".join(word for word in last.split() if word.partition("=")[0] not in DICE)
    with Table(1) as table:
        setting_up = [cast, rule and f"rule new x {rule}", *before]
        return play(table, "\n".join([*setting_up, f"odds {question}"])).result


DICE = {*GAMES["hero"].language.dice, *GAMES["faserip"].language.dice}
# No odds are given for these, or they change none of those that are.
NOT_IN_THE_ODDS = ("knockback", "end", "recovery", "post-12-recovery", "initiative")
NOT_IN_THE_ODDS += ("spell-cost", "noise", "healing", "karma-minimum")


@pytest.mark.parametrize(
    ("cast", "rule", "lines"),
    [
        pytest.param(*row.values[:3], id=row.id)
        for row in rows(HERO_SUMS + HERO_CONDITIONS, FASERIP_SUMS + FASERIP_CONDITIONS)
        if row.id.split()[1].partition("=")[0] not in NOT_IN_THE_ODDS
    ],
)
def test_each_changes_the_odds(cast, rule, lines):
    assert odds_of(cast, rule, lines) != odds_of(cast, "", lines)


HERO_FIGHT = """
game hero heroic book +knockback
pc Ann str=10 dex=17 spd=4 end=30 con=15 stun=35; give Ann skill magic 14
give Ann attack gun 2d6 killing ranged sfx=fire requires=magic
npc Bob str=25 dex=14 spd=3 end=20 con=15 stun=35 body=20; give Bob tag undead
give Bob maneuver martial-block; give Bob maneuver legsweep; tactics Bob careful
"""
FASERIP_FIGHT = """
game faserip
pc Ann gd ex ty ex gd gd gd magic=gd; give Ann spell bolt rank=in column=force sfx=fire
npc Bob ex gd ex am ty ty ty; give Bob armor hide 10
"""
# The simulator's fighters stand within reach, spend no Karma and take no rest.
IN_THE_SIMULATOR = [
    *(
        (HERO_FIGHT, rule)
        for rule in [
            "add ocv=5 if attacker=pc", "add dcv=5 if target=npc", "add dc=4 if who=npc",
            "add block=15", "set stun-multiplier=0", "add defence=9 if attacker=undead",
            "multiply stun=3 if range=ranged", "add body=20 if damage=killing",
            "set stun-threshold=99 if sfx=fire", "add knockback=30",
            "add end=30 if maneuver=strike",
            "multiply recovery=10", "set post-12-recovery=0", "set range-penalty=9",
            "set aim-penalty=0", "add roll=-9", "add stun=50 if natural=9,10",
            "add stun=50 if location=chest", "add dc=9 if target=stunned,prone",
            "maneuver legsweep dice=9", "without legsweep", "maneuver slam ocv=3 dice=9",
        ]
    ),
    *(
        (FASERIP_FIGHT, rule)
        for rule in [
            "add shift=3 if attacker=pc", "add feat-shift=-5", "add damage=40 if color=yellow",
            "add armor=30 if sfx=fire", "add initiative=20 if who=pc", "multiply spell-cost=0",
            "add damage=30 if column=blunt", "multiply damage=2 if target=pc",
        ]
    ),
]  # fmt: skip


@pytest.mark.parametrize(("cast", "rule"), IN_THE_SIMULATOR, ids=[it[1] for it in IN_THE_SIMULATOR])
def test_each_changes_the_simulator(table, cast, rule):
    def fought():
        run = simulate(table, fights=15, seed=1)
        return run.wins, run.lengths, run.mean_length, run.characters

    play(table, cast)
    usual = fought()
    play(table, f"rule new x {rule}")
    assert fought() != usual


@pytest.mark.parametrize("name", GAMES["hero"].vocabulary().rows["without"].names)
def test_any_maneuver_can_be_taken_away(table, name):
    play(table, f"{HERO.replace('book', '6e')}rule new gone without {name}")
    play(table, "give Ann attack uzi 2d6 ranged autofire=5; give Ann attack knife 1d6 killing")
    play(table, "give Ann attack bow 2d6 bow; give Ann power deflection")
    before = {"martial-escape": "Bob: grab Ann hit=3", "hipshot": "edit Bob dex=13; fight"}
    play(table, before.get("hipshot" if name == "hurry" else name, "status"))
    words = {"interposing-block": "arms", "dive": "1", "interpose": "Bob dcv=1"}
    words |= dict.fromkeys(["sweep", "rapid-fire", "prepared-arrows"], "Bob,Bob")
    words |= dict.fromkeys(["brace", "hipshot", "hurry", "deflect"], "")
    words["rapid-fire"] += " with=gun"
    assert "`rule gone off`" in refused(table, f"Ann: {name} {words.get(name, 'Bob')}")


@st.composite
def changes(draw, game):
    vocabulary = GAMES[game].vocabulary()
    name = draw(st.sampled_from(sorted(vocabulary.sums)))
    term = vocabulary.sums[name]
    operation = draw(st.sampled_from(["add", "add", "multiply", "multiply", "set"]))
    amounts = ["0", "1/3", "0.5", "10"] if operation == "multiply" else ["0", "1", "7", "200"]
    amount = draw(st.sampled_from(amounts + ["-1", "-200"] * (operation == "add")))
    keys = draw(st.lists(st.sampled_from(term.conditions), max_size=2))
    conditions = []
    for key in keys:
        words = vocabulary.conditions[key].only.get(name, vocabulary.conditions[key].words)
        conditions.append(f"{key}={draw(st.sampled_from(sorted(words)))}")
    return " ".join([f"{operation} {name}={amount}", *["if"] * bool(keys), *conditions])


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(data=st.data())
def test_no_rules_stop_a_fight(game, data):
    lines = data.draw(st.lists(changes(game), min_size=1, max_size=8))
    reader = ChangeReader(GAMES[game].vocabulary(), [])
    with Table(1) as table:
        play(table, HERO_FIGHT if game == "hero" else FASERIP_FIGHT)
        for number, line in enumerate(lines):
            play(table, f"rule new r{number} {line}")
            assert reader.read_line(spelt_change(*reader.read_line(line))) == reader.read_line(line)
        assert simulate(table, fights=2, seed=1).fights == 2
        play(table, "hurt all stun=30; wait 1day !" if game == "hero" else "wait 1day")
