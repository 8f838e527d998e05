"""A person's first decision in a game that a variant has arranged."""

from sim.games.table import Table
from sim.inputs.rulebooks import load_rulebook
from sim.play.scenes import Scene


def dealt(game, variant=None, seed=1, players=2, **options):
    return Scene.dealt(Table(load_rulebook(game, variant, options), players), seed)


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
