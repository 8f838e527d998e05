"""A card's ruling as rows of `findings.csv`. The row that shows a fault names it in the column `finding`."""

from collections.abc import Iterator

from analysis.lab.card_evidence import Deal, Use
from analysis.lab.card_roles import (
    BAD_DEAL,
    BARGAIN,
    DEAD,
    MUST_HAVE,
    PROBABLE,
    SHOWN,
    UNTAKEN,
    UNUSED,
    Assessment,
    Ruling,
    is_out_of_reach,
)
from analysis.stats.estimates import Estimate
from analysis.studies.shared.findings import DESCRIPTION, EXPERIMENT, Row, measured

BLIND_SPOT = "blind spot"
SCREENED = "screened_"  # begins the measures of the screening bot
RULING_COLUMNS = {"role": str, "finding": str, "sure": bool, "bot": str, "way": str}


def ruling_rows(ruling: Ruling) -> list[Row]:
    """Figures that could not be measured have no row."""
    bots = ruling.deciding_bot, ruling.use_bot, ruling.deal_bot
    rows = list(_rows(ruling.decided, *bots))
    if ruling.deciding_bot != ruling.screening_bot:
        screened = _rows(ruling.screened, *[ruling.screening_bot] * 3)
        rows += [row | {"measure": SCREENED + row["measure"]} for row in screened]
    return [dict.fromkeys(RULING_COLUMNS) | row for row in rows if row["estimate"] is not None]


def _rows(judged: Assessment, bot: str, use_bot: str, deal_bot: str) -> Iterator[Row]:
    evidence = judged.evidence

    def row(measure: str, figure: Estimate, by: str, *claims: str, kind: str = EXPERIMENT) -> Row:
        cells = measured(evidence.card.id, evidence.players, measure, figure, kind=kind) | {"bot": by}
        for claim in claims:
            is_spot = claim in (UNUSED, UNTAKEN)
            if judged.claims.get(claim) in ((SHOWN,) if is_spot else (SHOWN, PROBABLE)):
                return cells | {
                    "finding": BLIND_SPOT if is_spot else claim,
                    "sure": judged.claims[claim] == SHOWN,
                }
        return cells

    def of_use(use: Use) -> Iterator[Row]:
        is_solo = evidence.players == 1
        yield row("visits_per_round", use.rate, bot, DEAD, kind=DESCRIPTION) | {"role": judged.role}
        yield row("visits_per_game", use.per_game, bot, kind=DESCRIPTION)
        yield row("action_ban_loss", use.ban_loss, use_bot, *[MUST_HAVE] * is_solo)
        if not is_solo:
            yield row("banned_win_share", use.banned_wins, use_bot, MUST_HAVE)
        yield row("forced_visit_gain", use.forced, use_bot, UNUSED)

    def of_deal(deal: Deal) -> Iterator[Row]:
        is_far = is_out_of_reach(evidence)
        yield row("deal_gain", deal.gain, deal_bot, *[BARGAIN, BAD_DEAL] * (not is_far))
        yield row("deal_chance", deal.able, deal_bot, *[BAD_DEAL] * is_far)
        yield row("deal_taken", deal.taken, deal_bot, kind=DESCRIPTION)
        yield row("forced_deal_gain", deal.forced, deal_bot, UNTAKEN)

    yield from of_use(evidence.use) if evidence.use else ()
    if deal := evidence.deal:
        yield from (one | {"way": deal.way} for one in of_deal(deal))
    yield from (row(f"{way}_gain", one.gain, deal_bot) for way, one in evidence.deals.items())
