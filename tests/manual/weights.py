"""The tables of shipped policies and of weights."""

from collections import defaultdict

from sim.bots.kinds import BOT_KINDS
from sim.bots.weights import weights_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy, shipped_policies
from sim.inputs.rulebooks import load_rulebook
from tests.manual.tables import table


def markdown(game, part):
    seated = Table(load_rulebook(game), 4)
    return {"policies": _policies, "tuned": _tuned, "settings": _settings}[part](seated)


def _policies(seated):
    """Those that are `tuned` with other weights or rules. The other bots have a page of their own."""
    policies = [load_policy(name, seated) for name in shipped_policies(seated.game) if name not in BOT_KINDS]
    rows = [(f"`{policy.name}`", policy.description) for policy in policies if policy.kind == "tuned"]
    return table(("Policy", "How it plays"), rows)


def _tuned(seated):
    """A family of weights has one range and one meaning, and so one row."""
    families = defaultdict(list)
    for name, weight in weights_of(seated.definition.heuristic.weights).items():
        if weight.step:
            families[_range(weight), weight.about].append(f"`{name}`")
    rows = [(f"{', '.join(names)} ({bounds})", about) for (bounds, about), names in families.items()]
    return table(("Weight (range)", "Meaning"), rows)


def _settings(seated):
    rows = [
        (f"`{name}` ({_range(weight)})", f"{weight.default:g}", weight.about)
        for name, weight in weights_of(seated.definition.heuristic.weights).items()
        if not weight.step
    ]
    return table(("Weight (range)", "Default", "Meaning"), rows)


def _range(weight):
    return f"{weight.low:g}…{weight.high:g}"
