from pathlib import Path

import pytest

import sim
from analysis.studies.balance_seats import measure
from sim.inputs.rulebooks import load_rulebook
from sim.play.runner import ThreadRunner

# A short game is quick, and gives the first player a large edge.
SHORT = "balance le-havre seats --option length=short --players 2 --policy tuned --out fix.toml"


def test_experts_judge_the_seats(portsim):
    assert (
        "with expert in all of them"
        in portsim("balance le-havre seats --players 2 --deals 20 --out f.toml")[1]
    )


def test_among_experts_two_francs_about_even_the_seats_of_two_players_and_five_are_too_many():
    def first_wins(francs):
        variant = {"seats": {"second": {"goods": {"franc": francs}}}}
        return sim.simulate("le-havre", 2, 2000, 0, "expert", variant=variant).filter(seat=0)["win"].mean()

    with_two, with_five = map(first_wins, (2, 5))
    assert with_two == pytest.approx(0.5, abs=0.05) and with_five < 0.45


def test_the_goods_even_the_seats_on_deals_that_the_search_never_saw(portsim, monkeypatch):
    played, play = [], ThreadRunner.map

    def noting(runner, batches):
        return play(runner, (played.append(batch) or batch for batch in batches))

    Path("v.toml").write_text(
        "# Mine.\n[loan]\ninterest = 2\n[seats.first]\ngoods = { franc = 9, wood = 3 }\n"
    )
    with monkeypatch.context() as patch:
        patch.setattr(ThreadRunner, "map", noting)
        code, printed = portsim(SHORT, "--variant", "v.toml", "--deals", 4000, "--seed", 5)
    assert code == 0 and "On 8,000 fresh deals every seat is then within 3 points" in printed
    assert "That takes the place of 9 francs + 3 wood for the first player." in printed
    fixed = load_rulebook("le-havre", "fix.toml")
    assert "# Mine." in Path("fix.toml").read_text()
    assert (fixed.loan.interest, fixed.options.length) == (2, load_rulebook("le-havre").options.length)
    assert played[-1].seed != 5 and played[-1].table.rulebook.seats == fixed.seats
    seats = sim.simulate(
        "le-havre", players=2, games=8000, seed=77, variant="fix.toml", options={"length": "short"}
    )
    assert seats.filter(seat=0)["win"].mean() == pytest.approx(0.5, abs=0.04)

    # On other deals, a gift that is only just within the bar might not be shown to be.
    confirming = ("--deals", 8000, "--seed", played[-1].seed)
    assert portsim(SHORT, "--variant", "fix.toml", "--out", "again.toml", *confirming)[0] == 0
    assert not Path("again.toml").exists()


def test_it_says_what_to_do_when_no_gift_serves_every_count(portsim, monkeypatch):
    monkeypatch.setattr(measure, "MOST_TRIES", 4)
    code, printed = portsim("balance harbour seats --players 2,4 --deals 2000 --policy tuned --out fix.toml")
    assert (code, Path("fix.toml").exists()) == (1, False)
    assert "Of 2 gifts tried, none is shown" in printed and "Give one count at a time" in printed


def test_too_few_deals_confirm_nothing(portsim):
    code, printed = portsim("balance harbour seats --players 2 --deals 50 --out fix.toml")
    assert (code, Path("fix.toml").exists()) == (1, False) and "So few deals cannot show" in printed


def test_a_card_with_the_id_seats_and_the_seats_can_both_be_reached(portsim, write):
    write(
        "v.toml",
        buildings={
            "seats": load_rulebook("harbour").buildings["bank"].model_dump(exclude_defaults=True)
            | {"name": "Stalls"}
        },
    )
    line = "balance harbour seats --variant v.toml --players 2 --deals 20 --policy tuned --out fix.toml"
    of_card, of_seats = portsim(line)[1], portsim(line, "--change", "goods")[1]
    assert "Stalls" in of_card and "add --change goods" in of_card and "share of the wins" not in of_card
    assert "Stalls" not in of_seats and "share of the wins" in of_seats


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("le-havre seats --players 1,2", "a lone player"),
        ("le-havre seats --change cost", "the seats have only goods"),
        ("le-havre colliery --change goods", "a card has none"),
    ],
)
def test_bad_input_is_refused(portsim, arguments, message):
    code, printed = portsim(f"balance {arguments} --out fix.toml")
    assert code == 2 and message in printed


def test_a_game_with_no_goods_by_seat_is_refused(toy_game, portsim):
    code, printed = portsim("balance toy seats --out fix.toml")
    assert code == 2 and "Toy has no starting goods by seat." in printed
