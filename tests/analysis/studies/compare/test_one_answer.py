"""A card or a boat gets the same figures and verdict from its study and from every comparison."""

import random
from pathlib import Path

import polars as pl
import pytest

from analysis.lab.cards import BANNED_WINS, FAULTS
from analysis.lab.questions import Lab
from analysis.lab.roles import MUST_HAVE
from analysis.lab.settings import Settings
from analysis.stats.verdicts import Verdict
from analysis.studies.compare.comparison import Comparer
from analysis.studies.compare.tuning import let_adapt
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook

EXAMPLES = Path(__file__).with_name("examples")
COLUMNS = ("subject", "players", "measure", "estimate", "low", "high", "verdict", "probably")


def read(folder):
    return pl.read_csv(Path(folder, "findings.csv"), infer_schema_length=None)


def figures(folder, subjects, *measures):
    rows = read(folder).filter(pl.col("subject").is_in(subjects), pl.col("measure").is_in(measures))
    return set(rows.select(COLUMNS).rows())


def failing_cards(printed):
    return {line.split("[")[1].split("]")[0] for line in printed.splitlines() if line.startswith("FAIL")}


def breaking_cards(folder):
    return set(read(folder).filter(pl.col("measure").str.ends_with("_limit"), verdict="FAIL")["subject"])


def test_a_cokery_of_five_times_is_a_must_have_under_the_deciding_bot():
    rules = load_rulebook("le-havre", [EXAMPLES / "cokery_five.toml"])
    lab = Lab(Settings(rules, players=(2,)))
    let_adapt(lab, None, tune=False)
    (cokery,) = Comparer(lab, load_rulebook("le-havre")).compare(rules).cards
    assert cokery.now == Verdict(MUST_HAVE) and cokery.after[BANNED_WINS].estimate.high < 1 / 6
    assert {bot.name for bot in cokery.after.trials.arms.lineup} == {"expert"}


def test_three_boats_get_one_answer(portsim):
    boats, line = (
        ["herring_smack", "timber_barge", "noahs_ark"],
        "harbour --option high_tide=true --players 3",
    )
    flags = "--variant", EXAMPLES / "three_boats.toml", "--deals", 24, "--policy", "tuned"
    assert portsim(f"what-if {line} --out what-if", *flags)[0] == 0
    assert portsim(f"study boats {line} --out study --only {','.join(boats)}", *flags)[0] == 0
    found = figures("what-if", boats, "fair_value", "imbalance")
    assert len(found) == 6 and found == figures("study", boats, "fair_value", "imbalance")


def test_what_if_and_balance_check_agree_on_a_library_of_30_points(portsim, reports):
    flags = "--variant", EXAMPLES / "library30.toml", "--limits", EXAMPLES / "forbid.toml"
    line = "harbour --players 2 --deals 32 --policy tuned"
    code, printed = portsim(f"balance-check {line}", *flags)
    assert code == 1 and "library" in failing_cards(printed)
    assert portsim(f"what-if {line} --out out", *flags)[0] == 0
    assert breaking_cards("out") == failing_cards(printed)
    assert "library" in {one.finding.subject for one, _ in reports[0].values["variants"][0].broken}


@pytest.mark.parametrize("seed", range(4))
def test_generated_edits_of_buildings_get_one_answer(toy_game, portsim, write, seed):
    generator = random.Random(seed)
    ids = [f"hut_{index}" for index in generator.sample(range(8), 4)]
    write(
        "v.toml",
        buildings={one: {"price": generator.randint(1, 9), "value": generator.randint(0, 24)} for one in ids},
    )
    write("limits.toml", game="toy", cards={"forbid": list(FAULTS)})
    line = f"toy --variant v.toml --players {generator.randint(2, 3)} --seed {seed}"
    assert portsim(f"study buildings {line} --out study")[0] == 0
    assert portsim(f"what-if {line} --limits limits.toml --out what-if")[0] == 0
    measures = "worth", "fair_price", "gain_when_taken", "gained_share"
    assert figures("what-if", ids, *measures) == figures("study", ids, *measures) != set()
    faulty = read("study").filter(pl.col("verdict").is_in(["too strong", "too weak"]), measure="worth")
    printed = portsim(f"balance-check {line} --limits limits.toml")[1]
    assert failing_cards(printed) == breaking_cards("what-if") == set(faulty["subject"])


@pytest.mark.parametrize("seed", range(2))
def test_generated_edits_of_a_boat_get_one_answer(portsim, write, seed):
    generator = random.Random(seed)
    cards = Table(load_rulebook("harbour", options={"high_tide": True}), 2).cards
    boat, pay = (
        generator.choice([card.id for card in cards if card.hired_by]),
        generator.choice([0, 1, 12, 15]),
    )
    write("v.toml", boats={boat: {"value": pay}})
    write("limits.toml", format=2, game="harbour", cards={"price_gap": 1})
    line = "harbour --variant v.toml --option high_tide=true --players 2 --deals 40 --policy tuned"
    assert portsim(f"study boats {line} --only {boat} --out study")[0] == 0
    assert portsim(f"what-if {line} --out what-if")[0] == 0
    (found,) = figures("what-if", [boat], "fair_value")
    assert {found} == figures("study", [boat], "fair_value")
    printed = portsim(f"balance-check {line} --limits limits.toml")[1]
    assert (boat in failing_cards(printed)) == (found[COLUMNS.index("verdict")] in ("too strong", "too weak"))
