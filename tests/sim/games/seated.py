"""A person's first decision in a game that a variant has arranged."""

import numpy as np

from sim.contract import MOST_SHUFFLED
from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.scenes import Scene


def dealt(game, variant=None, seed=1, players=2, **options):
    return Scene.dealt(Table(load_rulebook(game, variant, options), players), seed)


def reshuffled(position, seat, key):
    """A copy with the cards that the seat cannot see dealt anew, also for the bots that have followed it."""
    table, twin = position.table, position.copy()

    def dealt_anew(state):
        game = state.game.copy()
        record, ranks = game.view(position.state.dtype)[0], np.zeros(MOST_SHUFFLED, np.int64)
        table.definition.kernels.reshuffle_hidden(record, table.bot_rules[0], seat, key, ranks)
        return state._replace(game=game)

    twin._state = dealt_anew(twin._state)
    twin._advisers = {desk: (moves, dealt_anew(state)) for desk, (moves, state) in twin._advisers.items()}
    return twin


def listed_move(scene, opening):
    return next(note for note in scene.notes if scene.words(note).startswith(opening))


def changed(scene, note, **typed):
    """Each keyword names a part, and gives what is typed for it."""
    for part, text in typed.items():
        (detail,) = (detail for detail in scene.details(note) if detail.part == part)
        note = detail.changed(text)
    assert scene.allows(note)
    return note


def played(scene, *openings):
    for opening in openings:
        scene = scene.after(listed_move(scene, opening))
    return scene
