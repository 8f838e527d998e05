"""An example game as a replay in a report."""

from collections.abc import Sequence

from analysis.report.document import Replay
from analysis.studies.shared.counts import with_players
from analysis.studies.shared.examples import TYPICAL, ExampleGame, replay_id


def example_replay(example: ExampleGame) -> Replay:
    card, seat, sort = example.card, example.seat, example.sort
    is_gift, due_round = example.is_gift, example.due_round
    before, after = _outcome(example.baseline_scores, seat), _outcome(example.arm_scores, seat)
    if is_gift:
        story = f"is given {card.name} in round {due_round} and {after}. Without the gift it {before}"
    else:
        story = f"uses {card.name} and {before}. Barred from it, it {after}"
    title, reason = ("a typical", "nearest to the average") if sort == TYPICAL else ("an extreme", "largest")
    later = [(index, step) for index, step in enumerate(example.steps) if step.round >= due_round]
    uses = [index for index, step in later if not is_gift and step.seat == seat and card.name in step.text]
    gifts = [index for index, step in enumerate(example.steps) if step.intervened]
    option = f", with --option {example.set_draw}" if example.set_draw else ""
    return Replay(
        replay_id(card.id, sort),
        f"{card.name}: {title} game {with_players([example.players])}",
        example.steps,
        example.labels,
        about=f"Seat {seat} {story}. That difference is the {reason} of {example.among} games; in any "
        f"one game, much of it is luck. Game {example.game} of seed {example.seed}{option}.",
        studied_seat=seat,
        key_step=next(iter(gifts or uses or [index for index, _ in later]), None),
    )


def _outcome(scores: Sequence[int], seat: int) -> str:
    others = ", ".join(str(score) for other, score in enumerate(scores) if other != seat)
    return f"scores {scores[seat]}" + (f" against {others}" if others else "")
