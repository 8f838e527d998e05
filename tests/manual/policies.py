"""The tables of a policy file's keys, and of the words of its rules."""

from sim.bots.rules import Rule
from sim.games import GAMES, definition_of
from sim.inputs.policy_files import PolicyFile
from tests.manual.tables import table


def markdown(part):
    if part == "kinds":
        games = map(definition_of, GAMES)
        rows = [(game.title, ", ".join(f"`{kind}`" for kind in game.heuristic.rule_kinds)) for game in games]
        return table(("Game", "Kinds of move"), rows)
    fields = {"keys": PolicyFile, "rules": Rule}[part].model_fields
    return table(("Key", "Meaning"), [(f"`{key}`", field.description) for key, field in fields.items()])
