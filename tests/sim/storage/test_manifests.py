import json

from sim.bots.weights import weights_of
from sim.games.table import Table
from sim.inputs.policy_files import load_policy
from sim.inputs.rulebooks import load_rulebook
from sim.storage.manifests import describe_play, differences


def test_a_rule_or_weight_that_a_manifest_lacks_has_its_default():
    table = Table(load_rulebook("harbour"), 3)
    name, weight = next(iter(weights_of(table.definition.heuristic.weights).items()))
    policy = load_policy("greedy", table)

    def manifest(table, value):
        return json.loads(json.dumps(describe_play(table, [policy.changed("bot", {name: value})])))

    stored = manifest(table, weight.default) | {"version": "0.0.1", "engine": "old"}
    del stored["rules"]["options"]["high_tide"], stored["policies"][0]["weights"][name]
    assert differences(stored, manifest(table, weight.default) | {"new_setting": None}) == []
    high_tide = Table(load_rulebook("harbour", options={"high_tide": True}), 3)
    assert differences(stored, manifest(high_tide, weight.default + 1)) == ["policies", "rules"]
