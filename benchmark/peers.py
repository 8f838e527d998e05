"""Random playouts in other simulators, from the extra `bench`. They play other games than ours."""

import random
from importlib.metadata import version

import catanatron
import pyspiel

from benchmark.measuring import Player

SAMPLE_GAMES = 500


def backgammon_players() -> dict[str, Player]:
    """OpenSpiel driven in both of the usual ways. Targets are set against whichever is faster."""
    game, name = pyspiel.load_game("backgammon"), f"OpenSpiel {version('open_spiel')} backgammon"
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]

    def in_python(numbers: range) -> int:
        choose, moves = random.Random(numbers.start), 0
        for _ in numbers:
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    rolls, odds = zip(*state.chance_outcomes(), strict=True)
                    state.apply_action(choose.choices(rolls, odds)[0])
                else:
                    state.apply_action(choose.choice(state.legal_actions()))
                    moves += 1
        return moves

    # Counting would slow the C++ loop, so its moves come from a sample of the same random play.
    moves_per_game = in_python(range(SAMPLE_GAMES)) / SAMPLE_GAMES

    def in_cpp(numbers: range) -> int:
        for seed in numbers:
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return round(len(numbers) * moves_per_game)

    return {f"{name}, Python loop": in_python, f"{name}, C++ loop": in_cpp}


def catan_players() -> dict[str, Player]:
    def play(numbers: range) -> int:
        moves = 0
        for seed in numbers:
            game = catanatron.Game(
                [catanatron.RandomPlayer(colour) for colour in catanatron.Color], seed=seed + 1
            )
            game.play()
            moves += len(game.state.actions)
        return moves

    return {f"Catanatron {version('catanatron')}, 4 players": play}
