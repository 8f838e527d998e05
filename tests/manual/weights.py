"""The tables of shipped policies and of weights."""

from sim.bots.weights import weights_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from tests.manual.tables import table


def markdown(game, part):
    seated = Table(load_rulebook(game), 4)
    return {"policies": _policies, "weights": _weights}[part](game, seated)


def _policies(game, seated):
    policies = {name: load_policy(name, seated) for name in shipped_policies(game)}
    rows = [
        (f"`{name}`", policy.description, ", ".join(f"`{key}`" for key in sorted(policy.held)))
        for name, policy in policies.items()
    ]
    return table(("Policy", "How it plays", "Holds"), rows)


def _weights(game, seated):
    rows = [
        (f"`{name}`", f"{w.default:g}", f"{w.low:g} to {w.high:g}", f"{w.step:g}", w.about)
        for name, w in weights_of(seated.definition.heuristic.weights).items()
    ]
    return table(("Weight", "Default", "Range", "Step", "Meaning"), rows)
