"""The building study's audit of Le Havre's further special buildings."""

from dataclasses import replace

import numpy as np
import pytest

from analysis.lab.questions import Lab
from analysis.lab.settings import Settings
from analysis.stats.estimates import mean_of
from analysis.stats.verdicts import Verdict
from analysis.studies.audit import Shift, fate_of
from analysis.studies.buildings import expansion
from analysis.studies.catalogue import study
from sim.inputs.rulebooks import load_rulebook

# A building of the expansion that is always turned up, and makes every visitor rich.
RICH = {"buildings": {"cobblers": {"action": {"kind": "gain", "get": {"franc": 60}}}}}


@pytest.fixture(scope="module")
def lab():
    rulebook = load_rulebook("le-havre", RICH, {"more_specials": True, "first_specials": "cobblers"})
    return Lab(Settings(rulebook, (2,), deals=8, policies=("tuned",)))


@pytest.fixture(scope="module")
def report(lab):
    return study("buildings", lab)


def test_the_audit_finds_what_the_expansion_adds(report):
    (audit,) = report.values["expansion"].audits
    assert (audit.scores, audit.length) == ([Shift(Verdict("rises"), [2])], [])
    findings = report.findings
    assert findings.filter(measure="mean_score_change")["low"].item() > 60
    compared = set(findings.filter(measure="gained_share_change")["subject"])
    assert "colliery" in compared and "cobblers" not in compared
    assert not findings.select("subject", "players", "measure").is_duplicated().any()


def test_the_report_shows_the_audit_and_the_workbook_the_source_of_each_further_card(lab, report):
    answer = report.values["expansion"]
    assert report.exhibits("expansion")[0] is answer.audits[0].table
    sources = {row[0].text: row[-1].text for row in answer.sheets[0].body}
    assert sources == {card.name: card.provenance for card in lab.tables[0].cards if card.expansion}


def test_there_is_no_audit_without_the_option_or_with_only(lab):
    for change in ({"only": ("colliery",)}, {"rulebook": load_rulebook("le-havre")}):
        assert expansion.answer(Lab(replace(lab.settings, **change))) is None


@pytest.mark.parametrize(
    ("change", "fate"), [(0.2, "rises"), (0.055, None), (0, "steady"), (-0.2, "falls"), (-0.5, "dies")]
)
def test_a_base_card_has_a_fate_only_if_that_is_sure(change, fate):
    noise = mean_of(np.tile([-0.1, 0.1], 50))
    assert fate_of(noise + 0.6, noise + change) == fate
