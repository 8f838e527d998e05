"""Policy files: named weights for one game, with values of their own for each table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from pydantic import Field

from sim.bots.kinds import BOT_KINDS
from sim.bots.network import Network
from sim.bots.policy import Policy, Style
from sim.bots.rules import Rule
from sim.bots.weights import weights_of
from sim.contract import MAX_RULES, MAX_STYLES, Rulebook, Strict
from sim.errors import InputError, suggestion, unknown
from sim.formats import check_format
from sim.games import game_folder
from sim.games.table import Table
from sim.inputs.policy_rules import idle_rules, rule_problems, rule_sentences
from sim.inputs.problems import MAX_PROBLEMS_SHOWN, Entries, KeyPath, Problem, quoted, refusal, warn
from sim.inputs.toml_files import decoded, parse_toml, read_bytes, read_toml
from sim.inputs.validation import attempt
from sim.wording import listed, printable

POLICY_FORMAT = 2
SHARE = "share"  # a style's key for it, beside its weights


class PolicyFile(Strict):
    """Later sources win: the base, the tuning, `weights`, `tables.4`, `tables.4_short`, `hold`.

    Each sets a weight in every style. A table's `styles` come straight after it, and replace earlier ones.
    """

    format: int = Field(
        POLICY_FORMAT, ge=1, le=POLICY_FORMAT, description=f"{POLICY_FORMAT}; an older one is read too."
    )
    game: str = Field(description="The game's id. No other key is required.")
    name: str | None = Field(None, description="For reports; by default the file's.")
    description: str = Field("", description="Shown in reports.")
    strategy: bool = Field(False, description="Enters a shipped policy in the strategies study.")
    kind: str | None = Field(None, description="Any bot but `master`; by default that of the base.")
    base: str | None = Field(
        None, description="The shipped policy to start from; by default that of its kind, or `tuned`."
    )
    # A name, not a path, so that a copy works anywhere.
    tuning: str | None = Field(None, description="The name of a shipped policy whose tuned weights it takes.")
    weights: dict[str, float] = Field({}, description="Weights for every player count.")
    tables: dict[str, dict[str, float]] = Field(
        {},
        description="Weights for one table: a player count, as in `[tables.4]`, or with a rule set, "
        "as in `[tables.2_short]` and `[tables.4_high_tide]`.",
    )
    styles: dict[str, dict[str, dict[str, float]]] = Field(
        {},
        description=f"Up to {MAX_STYLES - 1} further styles for a table. "
        "`[styles.4.NAME]` has a `share` of the seats and the weights that differ.",
    )
    hold: dict[str, float] = Field({}, description="Weights that tuning leaves alone.")
    rules: list[Rule] = Field([], description=f"At most {MAX_RULES}, counting those of the base.")
    networks: dict[str, str] = Field(
        {}, description="For `expert`, by table: a file beside this one, or a shipped network's name."
    )
    made_by: dict[str, str] = Field({}, description="The command that wrote each table or network.")


def shipped_policies(game: str) -> dict[str, Path]:
    return _files_in(game_folder(game) / "policies")


def shipped_tunings(game: str) -> dict[str, Path]:
    return _files_in(game_folder(game) / "tuning")


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def strategy_names(table: Table) -> list[str]:
    return [name for name, path in shipped_policies(table.game).items() if _read(path, table).strategy]


def policy_path(name_or_path: str | PathLike[str], game: str) -> Path:
    shipped = shipped_policies(game)
    path = shipped.get(str(name_or_path), Path(name_or_path))
    if not path.suffix and not path.is_file():
        raise unknown("policy", str(name_or_path), shipped)
    return path


def load_policy(name_or_path: str | PathLike[str], table: Table, others: Sequence[Rulebook] = ()) -> Policy:
    """The name of a kind of bot that has no file of its own gives that bot with the weights of `tuned`.

    Its rules may also name the cards of `others`, such as a variant that the table is compared with.
    """
    if isinstance(name_or_path, str) and name_or_path in BOT_KINDS.keys() - shipped_policies(table.game):
        return replace(load_policy("tuned", table), name=name_or_path, kind=name_or_path, description="")
    path = policy_path(name_or_path, table.game)
    policy = _load(path, table, (), others)
    if path.parent != game_folder(table.game) / "policies":
        _warn_of_doubts(path, policy, table, others)
    if policy.rules:
        own = policy.description + ("." if policy.description[-1:].isalnum() else "")
        sentences = rule_sentences(policy.rules, (table.rulebook, *others))
        policy = replace(policy, description=" ".join([own, *sentences]).strip())
    if not policy.bot.has_network:
        return replace(policy, network=None)
    if policy.network is None and policy.kind in shipped_policies(table.game):
        return replace(policy, network=_load(policy_path(policy.kind, table.game), table, ()).network)
    return policy


def policy_at(table: Table, given: str | PathLike[str] | Policy) -> Policy:
    if not isinstance(given, Policy):
        return load_policy(given, table)
    if given.weights.keys() != weights_of(table.definition.heuristic.weights).keys():
        raise InputError(f"The policy {quoted(given.name)} is for another game than '{table.game}'.")
    return given


def _warn_of_doubts(path: Path, policy: Policy, table: Table, others: Sequence[Rulebook]) -> None:
    data, file = _parsed(read_bytes(path), str(path)), _read(path, table, others)
    doubts = [*data.doubts, *idle_rules(file.rules, (table.rulebook, *others))]
    if file.networks and not policy.bot.has_network:
        doubts.append(Problem(("networks",), f"a bot of the kind '{policy.kind}' uses no network."))
    warn(str(path), doubts, data)


def network_path(name: str, policy_file: Path, game: str) -> Path:
    return policy_file.parent / name if Path(name).suffix else game_folder(game) / "networks" / f"{name}.npz"


def _network_of(file: PolicyFile, path: Path, table: Table) -> Network | None:
    name, view = (
        file.networks.get(table.name, file.networks.get(str(table.players))),
        table.definition.heuristic.expert,
    )
    if name is None or view is None:
        return None
    source = network_path(name, path, table.game)
    return Network.from_bytes(read_bytes(source), table.game, view.inputs, view.features, str(source))


def base_name(file: PolicyFile, game: str) -> str:
    return file.base or (file.kind if file.kind and file.kind in shipped_policies(game) else "tuned")


def _load(path: Path, table: Table, derived: tuple[Path, ...], others: Sequence[Rulebook] = ()) -> Policy:
    if path in derived:
        raise InputError(f"{path}: base: the policy is its own base. Give it a kind, or another base.")
    file = _read(path, table, others)
    base_path = policy_path(base_name(file, table.game), table.game)
    if base_path == path and file.kind and not file.base:  # the shipped bot of its kind
        weights = weights_of(table.definition.heuristic.weights)
        base = Policy("", "", {name: weight.default for name, weight in weights.items()})
    else:
        base = _load(base_path, table, (*derived, path))
    name = file.name or printable(path.stem)
    policy = replace(base, name=name, kind=file.kind or base.kind, description=file.description)
    policy = replace(policy, network=_network_of(file, path, table) or base.network)
    policy = replace(policy, rules=(*base.rules, *file.rules))
    _check_rules_fit(policy, path, inherited=len(base.rules))
    if tuning := _tuning_of(file, table):
        policy = _with_weights_of(tuning, policy, table)
    return _with_weights_of(file, policy, table)


def _check_rules_fit(policy: Policy, path: Path, inherited: int) -> None:
    if len(policy.rules) > MAX_RULES:
        cause = (
            f"a policy has at most {MAX_RULES} rules, with those of its base. One rule may list many cards."
        )
        raise refusal(str(path), [Problem(("rules", MAX_RULES - inherited), cause)], read_toml(path))
    if policy.rules and not policy.bot.follows_rules:
        able = listed(f"'{name}'" for name, kind in BOT_KINDS.items() if kind.follows_rules)
        key = "kind" if inherited else "rules"
        cause = f"only {able} follow rules, and this policy is of the kind '{policy.kind}'."
        if inherited:
            cause += " Its base has rules."
        raise refusal(str(path), [Problem((key,), cause)], read_toml(path))


def _tuning_of(file: PolicyFile, table: Table) -> PolicyFile | None:
    return _read(shipped_tunings(table.game)[file.tuning], table) if file.tuning else None


def _with_weights_of(file: PolicyFile, policy: Policy, table: Table) -> Policy:
    policy = policy.changed(policy.name, file.weights)
    for table_name in (str(table.players), table.name):
        policy = policy.changed(policy.name, file.tables.get(table_name, {}))
        if table_name in file.styles:
            styles = (_style(key, given, policy) for key, given in file.styles[table_name].items())
            policy = replace(policy, styles=tuple(styles))
    return policy.holding(file.hold)


def _style(name: str, given: Mapping[str, float], policy: Policy) -> Style:
    weights = {key: given.get(key, value) for key, value in policy.weights.items()}
    return Style(printable(name), given[SHARE], weights)


def read_policy_file(path: Path, table: Table) -> PolicyFile:
    """Its `tables` are all that it has weights for, here or in its tuning."""
    file = _read(path, table)
    tuning = _tuning_of(file, table)
    return file.model_copy(update={"tables": tuning.tables | file.tables}) if tuning else file


# A study loads the same few files hundreds of times. Nothing here may change what this returns.
@lru_cache(maxsize=128)
def _parsed(raw: bytes, source: str) -> Entries:
    return parse_toml(decoded(raw, source), source)


def _read(path: Path, table: Table, others: Sequence[Rulebook] = ()) -> PolicyFile:
    data = _parsed(read_bytes(path), str(path))
    check_format(path, data.get("format", POLICY_FORMAT), POLICY_FORMAT)
    if isinstance(data.get("rules"), dict):
        raise refusal(str(path), [Problem(("rules",), "start each rule with the line [[rules]].")], data)
    file, problems = attempt(PolicyFile, data)
    if data.get("game", table.game) != table.game:
        problems = [Problem(("game",), f"it is for {quoted(data['game'])}, not for '{table.game}'.")]
    else:
        problems += islice(
            _name_and_range_problems(dict(file) if file else data, table), MAX_PROBLEMS_SHOWN + 1
        )
        problems += islice(
            rule_problems(data.get("rules"), (table.rulebook, *others)), MAX_PROBLEMS_SHOWN + 1
        )
    if problems or file is None:
        raise refusal(str(path), problems, data)
    return file


def _name_and_range_problems(data: Mapping[str, Any], table: Table) -> Iterator[Problem]:
    """Takes the raw file if that has wrong types too, so that all its problems are listed together."""
    shipped, known_tables = shipped_policies(table.game), _table_names(table)
    if isinstance(kind := data.get("kind"), str) and kind not in BOT_KINDS:
        yield Problem(("kind",), f"{quoted(kind)} is not allowed. {suggestion(kind, BOT_KINDS)}")
    if isinstance(base := data.get("base"), str) and base and base not in shipped:
        yield Problem(("base",), f"unknown policy {quoted(base)}. {suggestion(base, shipped)}")
    tunings = shipped_tunings(table.game)
    if isinstance(tuning := data.get("tuning"), str) and tuning and tuning not in tunings:
        yield Problem(("tuning",), f"unknown tuning {quoted(tuning)}. {suggestion(tuning, tunings)}")
    for section in ("weights", "hold"):
        yield from _weight_problems(data.get(section), table, (section,))
    for section, problems_in in (
        ("tables", _weight_problems),
        ("styles", _style_problems),
        ("networks", _weight_problems),
    ):
        for name, content in data[section].items() if isinstance(data.get(section), dict) else ():
            if name not in known_tables:
                yield Problem((section, name), f"unknown table. {suggestion(name, known_tables)}")
            yield from problems_in(content, table, (section, name))


def _style_problems(styles: Any, table: Table, path: KeyPath) -> Iterator[Problem]:
    if not isinstance(styles, Mapping):
        return
    if len(styles) >= MAX_STYLES:
        yield Problem(path, f"at most {MAX_STYLES - 1} styles besides the usual one, not {len(styles)}.")
    total = 0.0
    for name, given in styles.items():
        if isinstance(given, Mapping):
            weights = dict(given)
            share = weights.pop(SHARE, None)
            if isinstance(share, int | float) and 0 <= share <= 1:
                total += share
            else:
                yield Problem((*path, name, SHARE), "give the style's share of the seats, from 0 to 1.")
            yield from _weight_problems(weights, table, (*path, name))
    if round(total, 9) > 1:
        yield Problem(path, f"the shares add up to {total:g}, which is more than 1.")


def _weight_problems(weights: Any, table: Table, path: KeyPath) -> Iterator[Problem]:
    known = weights_of(table.definition.heuristic.weights)
    for name, value in weights.items() if isinstance(weights, Mapping) else ():
        if name not in known:
            yield Problem((*path, name), f"unknown weight. {suggestion(name, known)}")
        elif isinstance(value, int | float) and not known[name].low <= value <= known[name].high:
            yield Problem((*path, name), f"must be from {known[name].low:g} to {known[name].high:g}.")


def check_weights(weights: Mapping[str, float], table: Table, place: str) -> None:
    for problem in _weight_problems(weights, table, ()):
        raise InputError(f"{place}{problem.path[0]}: {problem.cause}")


def _table_names(table: Table) -> set[str]:
    """Each player count, alone and with each rule set that a switch or a choice among the options gives."""
    rulebook, definition = table.rulebook, table.definition
    rule_sets = {"", definition.rule_set(rulebook)}
    if options := getattr(rulebook, "options", None):
        for key, field in type(options).model_fields.items():
            for value in (False, True) if field.annotation is bool else get_args(field.annotation):
                changed = rulebook.model_copy(update={"options": options.model_copy(update={key: value})})
                rule_sets.add(definition.rule_set(changed))
    return {f"{count}_{name}".rstrip("_") for count in definition.player_counts for name in rule_sets}
