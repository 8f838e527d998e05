"""The tuned bot in every seat: seat advantage and scores."""

from collections.abc import Mapping

from analysis.report.document import Column, DataTable, Section, Text
from analysis.stats.estimates import Estimate
from analysis.stats.verdicts import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.shared.findings import frame_of, share_finding
from analysis.studies.shared.parts import DEALS, INTERVAL, PLAYERS, VERDICT, Part, cells, ranged
from analysis.studies.shared.phrases import share_text
from analysis.studies.strategies.results import SEAT_TOLERANCE, Seat, SeatResult
from sim.wording import listed


def seats_part(seats: Mapping[Seat, SeatResult], unit: str) -> Part:
    shares = {seat: one.wins for seat, one in seats.items()}
    verdicts = {seat: one.verdict for seat, one in seats.items()}
    rows = [
        share_finding(f"seat_{seat}", players, "seat_win_share", one.wins, one.verdict)
        | cells("lead", one.lead)
        | {"seat": seat, "even": 1 / players}
        for (players, seat), one in seats.items()
    ]
    columns = [
        PLAYERS,
        Column("seat", "Seat", about="Seat 0 moves first."),
        Column("estimate", "Wins", ".1%", INTERVAL),
        Column("even", "Even share", ".1%"),
        VERDICT,
        ranged("lead", f"Above the average, in {unit}", "+.1f"),
        DEALS,
    ]
    caption = (
        "The same bot plays every seat. A seat is fair if it is shown to be within "
        f"{100 * SEAT_TOLERANCE:g} wins in 100 games of an even share."
    )
    section = Section("Seat advantage", [DataTable("Seats", frame_of(rows), columns, caption)], id="seats")
    return Part([_seat_headline(shares, verdicts)], [section])


def _seat_headline(shares: Mapping[Seat, Estimate], verdicts: Mapping[Seat, str]) -> Text:
    unfair = [seat for seat, verdict in verdicts.items() if verdict in (TOO_STRONG, TOO_WEAK)]
    players, seat = max(unfair or shares, key=lambda key: abs(shares[key].value - 1 / key[0]))
    if unfair:
        opening = f"Turn order matters with {listed(sorted({key[0] for key in unfair}), 'or')} players."
    elif set(verdicts.values()) == {FAIR}:
        opening = "Turn order hardly matters."
    else:
        opening = "Whether turn order matters is too close to call."
    ordinal = ("first", "second", "third", "fourth", "fifth")[seat]
    return (
        f"{opening} The largest gap is with {players} players, where the {ordinal} player wins "
        f"{share_text(shares[players, seat])} against an even share of {1 / players:.0%}."
    )


def scores_part(scores: Mapping[int, Mapping[str, Estimate]], unit: str) -> Part:
    rows = [
        {"players": players, "rounds": here["rounds"].cells()["estimate"]}
        | here["winning_score"].cells()
        | cells("average", here["mean_score"])
        for players, here in scores.items()
    ]
    columns = [
        PLAYERS,
        Column("estimate", "Winner's score", ".1f", INTERVAL),
        ranged("average", "Everyone's score", ".1f"),
        Column("rounds", "Rounds", ".1f"),
        DEALS,
    ]
    caption = f"Averages in {unit}, with tuned in every seat. Compare them with the scores at your own table."
    table = DataTable("Scores in self-play", frame_of(rows), columns, caption)
    return Part([], [Section("What the bots score", [table], id="scores")])
