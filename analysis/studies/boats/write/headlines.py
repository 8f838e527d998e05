"""The summary's findings. What does not hang on a stand-in comes first."""

import polars as pl

from analysis.report.document import Text
from analysis.studies.boats.write.prices import price_headlines
from analysis.studies.boats.write.rows import Rows
from analysis.studies.boats.write.seats import seat_headlines
from analysis.studies.boats.write.tide import tide_headline
from analysis.studies.boats.write.verdicts import Verdicts
from analysis.studies.shared.parts import HEADLINES

MOST_BOATS = 2  # with a headline of their own


def headlines(findings: pl.DataFrame) -> list[Text]:
    rows = Rows(findings)
    verdicts = Verdicts(rows)
    seats, tide = seat_headlines(rows), tide_headline(rows)
    named = [boat for boat in verdicts.faulty if verdicts.boats[boat][0]["typed_in"]]
    prices = price_headlines(rows, is_first=not (seats or named))
    if not named and not (seats or prices or tide):
        named = verdicts.faulty or list(verdicts.boats)
    own: list[Text] = [verdicts.verdict(boat) for boat in named[:MOST_BOATS]]
    tally = verdicts.tally() if len(verdicts.boats) > 1 else [] if own else verdicts.verdict(*verdicts.boats)
    if verdicts.faulty and not own and len(verdicts.boats) > 1:
        gravest = verdicts.faulty[0]
        pays = verdicts.boats[gravest][0]["pays"]
        tally += [f" The worst, {verdicts.label(gravest)}, pays ${pays}.", verdicts.change(gravest)]
    disagreement = verdicts.disagreement(list(verdicts.boats))
    boats: list[Text] = [[*tally, disagreement]] if tally else [disagreement.strip()] * bool(disagreement)
    if own:
        return [*own, *boats, *seats[:1], *prices, *tide][:HEADLINES]
    return [*seats, *prices, *tide, *boats]
