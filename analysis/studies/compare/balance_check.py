"""What `balance-check` prints."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from analysis.lab.questions import Lab
from analysis.studies.compare.checks import PASS, Check, has_failed
from analysis.studies.compare.comparison import Comparison
from sim.wording import counted, with_players


def account(lab: Lab, comparison: Comparison, path: Path) -> str:
    """Every check that did not pass; for a rule that all pass, the figure nearest to its limit."""
    limits, checks = comparison.limits, comparison.checks
    by_rule: dict[tuple[str, int], list[Check]] = {}
    for one in sorted(checks, key=lambda one: -one.excess):
        if not one.fault:
            by_rule.setdefault((one.rule, one.players), []).append(one)
    nearest = {same[0] for same in by_rule.values()}
    doubted = {one.fault for one in checks if one.outcome != PASS}
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent), undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters.update(counted=counted, with_players=with_players)
    return templates.get_template("balance_check.txt.jinja").render(
        shown=[one for one in checks if one.outcome != PASS or one in nearest],
        ruled_out=[fault for fault in limits.cards.forbid if fault not in doubted],
        none_new=[
            fault for fault in limits.cards.forbid_new if fault not in {*doubted, *limits.cards.forbid}
        ],
        outcomes=Counter(one.outcome for one in checks),
        has_failed=has_failed(limits, checks),
        stand_ins=sum(card.stand_in for card in lab.tables[-1].cards),
        blind_spots=[one for pair in comparison.pairs for one in pair.judged_so_far if one.blind_spots],
        title=lab.settings.title,
        path=path,
        games=lab.games,
    )
