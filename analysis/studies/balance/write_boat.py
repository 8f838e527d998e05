"""What `balance` found for a hired card, as lines for the terminal."""

from collections.abc import Iterator

from analysis.lab.card_trial import OWN, USE
from analysis.lab.card_values import RankedCard
from analysis.stats.verdicts import FAIR
from analysis.studies.balance.levers import Edit
from analysis.studies.balance.results import FAULTS, BoatOutcome, Proposal
from analysis.studies.shared.card_lookup import label_of
from analysis.studies.shared.change_phrases import SIDE_WORDS, standing
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.phrases import amount
from analysis.studies.shared.rule_numbers import number_keys
from sim.wording import listed


def write(outcome: BoatOutcome, unit: str) -> Iterator[str]:
    start = outcome.start
    players = with_players([value.players for value in start.values])
    yield f"{label_of(start.card)} is {standing(start)} {players}."
    if not start.sides[OWN].imbalance.known:
        yield "It came up too seldom to be measured. Give more --deals."
        return
    yield (
        f"How much further ahead it puts a player than is usual, in {unit}. "
        f"Fair is within {start.tolerance:.1f}."
    )
    tries = sorted(outcome.tries.items(), key=lambda entry: entry[0].steps)
    rows = [("as it is", start), *((_setting(edit), card) for edit, card in tries)]
    rows += [(f"{_setting(edit)}, on fresh deals", card) for edit, card in outcome.checks]
    width = max(len(name) for name, _ in rows)
    yield from (f"  {name:<{width}}  {_distances(card)}" for name, card in rows)
    if outcome.needs_no_change:
        yield "Its value needs no change."
    elif outcome.proposal is None:
        yield _no_fix(outcome)
    elif outcome.is_confirmed:
        yield from _fix(outcome, outcome.proposal)
    else:
        yield (
            f"The nearest fix is {_setting(outcome.proposal.edit)}, but fresh deals did not confirm it. "
            "Give --depth full or more --deals."
        )


def edit_sentence(outcome: BoatOutcome, edit: Edit) -> str:
    lever, name = edit.lever, outcome.start.card.name
    return f"Change the {lever.number.path[-1]} of {name} from {lever.start} to {edit.value}."


def _setting(edit: Edit) -> str:
    return f"{edit.lever.number.path[-1]} {edit.value}"


def _distances(card: RankedCard) -> str:
    own, use = (
        f"{SIDE_WORDS[name]} {amount(card.sides[name].imbalance, spec='+.1f')} {card.sides[name].verdict}"
        for name in (OWN, USE)
    )
    return f"{own:<48} {use}"


def _fix(outcome: BoatOutcome, proposal: Proposal) -> Iterator[str]:
    confirmed = outcome.checks[-1][1]
    deals = sum(value.worth.deals for value in confirmed.values)
    verdict = FAIR if confirmed.verdict == FAIR else f"fair to own, and {confirmed.sides[USE].verdict} to use"
    yield f"{edit_sentence(outcome, proposal.edit)} On {deals:,} fresh deals it is then {verdict}."
    if confirmed.sides[USE].verdict in FAULTS:
        yield f"No change that was tried mends that too. {_about_the_action(outcome)}"
    odd = [
        f"{value.sides[OWN].verdict} {with_players([value.players])}"
        for value in confirmed.values
        if value.sides[OWN].verdict in FAULTS
    ]
    if odd:
        yield f"That is the average over the player counts. To own, it is {listed(odd)}."


def _no_fix(outcome: BoatOutcome) -> str:
    opening = f"No value brings {outcome.start.card.name} into range."
    if outcome.start.sides[OWN].verdict not in FAULTS and outcome.start.sides[USE].verdict in FAULTS:
        return f"{opening} {_about_the_action(outcome)}"
    signs = {card.sides[OWN].imbalance.value > 0 for card in [outcome.start, *outcome.tries.values()]}
    if len(signs) > 1 and outcome.start.sides[OWN].imbalance.margin > outcome.start.tolerance / 2:
        return "So few deals cannot tell which change is fair. Give --depth full or more --deals."
    if len(signs) > 1:
        return f"{opening} One step takes it from one side of the fair range to the other."
    return f"{opening} Even the furthest that a card may have is not enough. {_next_step(outcome)}"


def _about_the_action(outcome: BoatOutcome) -> str:
    return f"The fault is in what the card does. {_next_step(outcome)}"


def _next_step(outcome: BoatOutcome) -> str:
    value = outcome.start.values[0]
    card, keys = value.card, number_keys(value.experiments.table.rulebook, (value.card.table, value.card.id))
    tried = {f"{card.table}.{card.id}.{key}" for key in (card.cost_key, card.value_key)}
    others = [key for key in keys if key not in tried]
    return f"Its other numbers, to try with `portsim sweep`: {', '.join(others)}." if others else ""
