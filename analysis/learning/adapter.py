"""The one way for a command to get bots that have adapted to changed rules. No bot adapts twice."""

import hashlib
import json
import logging
import threading
from base64 import b64decode
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from analysis.lab.experiment import Experiment
from analysis.learning import adapting
from analysis.learning.adapting import Adapted, shipped_habits
from analysis.learning.self_play import nearest_prior
from analysis.stats.estimates import Estimate
from sim.bots.policy import Policy
from sim.bots.weights import weights_of
from sim.formats import parse_stored
from sim.games.table import Table
from sim.inputs.departures import Departure, departure_of
from sim.native.compile_cache import cache_folder
from sim.play.runner import Runner
from sim.storage.folders import write_atomically
from sim.storage.manifests import engine_id
from sim.storage.own_files import write_files
from sim.storage.stored_policies import StoredPolicy, describe_networks, describe_policy, restore_policy
from sim.storage.study_folder import ADAPTED_FOLDER
from sim.wording import listed

log = logging.getLogger("portsim")

ADAPTED_FORMAT = 1
MOST_NAMED = 2
_KEYS = {"policy", "networks", "gain", "games", "outcome"}
_ONE_AT_A_TIME = threading.RLock()  # so that studies side by side take a bot from the cache


class Adapter:
    """Keeps each bot in the cache, and in the study's `folder` if there is one.

    Training rounds differently on other processors, so a study that is resumed takes its folder's bots first.
    """

    def __init__(self, runner: Runner, folder: Path | None = None) -> None:
        self._runner, self._folder = runner, folder and folder / ADAPTED_FOLDER
        self._departures: dict[str, Departure] = {}
        self._steps: dict[str, Adapted] = {}
        self._played: dict[tuple[str, int], bool] = {}  # by name and players: whether any found a better way
        self._unadapted: set[str] = set()

    def adapted(self, table: Table, policy: Policy, always: bool = False) -> Adapted | None:
        """None if nothing has changed for that bot. With `always` it adapts as if a rule had."""
        departure = Departure(table, None) if always else self.departure(table)
        if not (always or departure.concerns(policy)):
            return None
        table = departure.rules or departure.cards or table  # whose habits are loaded already
        start, restored = _plain_form(table, policy)
        found = self._through(table, departure, start, follows=not always and _is_habit(table, start))
        played = policy.name, table.players
        self._played[played] = self._played.get(played, False) or bool(found.outcome)
        return replace(found, bot=restored(found.bot) if found.outcome else policy)

    def __call__(self, policy: Policy, table: Table) -> Policy:
        """As a study seats it. A user's heuristic is there for its habits, so it keeps them."""
        if not (departure := self.departure(table)).concerns(policy):
            return policy
        if adapts_unasked(departure.rules or table, policy) and (found := self.adapted(table, policy)):
            return found.bot
        self._unadapted.add(policy.name)
        return policy

    def departure(self, table: Table) -> Departure:
        if (key := engine_id(table)) not in self._departures:
            self._departures[key] = departure_of(table)
        return self._departures[key]

    @property
    def notice(self) -> str:
        """One short paragraph, if any bot met a changed game."""
        sentences, better = [], [played for played, is_better in self._played.items() if is_better]
        if better:
            counts = sorted({players for _, players in better})
            players = f"{listed(counts)} player{'' if counts == [1] else 's'}"
            sentences.append(
                f"With {players}, {_named(name for name, _ in better)} first adapted to the changed game."
            )
        elif self._played:
            who = _named(name for name, _ in self._played)
            sentences.append(f"Adapting {who} to the changed game found no better way to play.")
        if self._unadapted:
            sentences.append(f"The habits of {_named(self._unadapted)} did not adapt to the changed rules.")
        return " ".join(sentences)

    def _through(self, table: Table, departure: Departure, start: Policy, follows: bool) -> Adapted:
        """First the rules and then the cards, so that all the edits of one game share the longer step."""
        rules, cards = departure
        if rules and not (start.network or follows):
            return self._step(adapting.retuned, rules, start)
        steps, tuned, holder = [], shipped_habits(table)["tuned"], start
        if rules:
            steps.append(self._step(adapting.retuned, rules, tuned))
            tuned = steps[-1].bot
            steps.append(self._step(adapting.followed if follows else adapting.refitted, rules, start, tuned))
            holder = steps[-1].bot
        if cards and start.network:
            steps.append(self._step(adapting.refitted_to_cards, cards, start, tuned, holder))
        return replace(steps[-1], games=sum(step.games for step in steps))

    def _step(self, adapt: Callable[..., Adapted], table: Table, *policies: Policy) -> Adapted:
        name = f"{table.game}-{table.players}-{_key(adapt.__name__, table, policies)}.json"
        if name in self._steps:
            return self._steps[name]
        with _ONE_AT_A_TIME:
            cached = cache_folder() / ADAPTED_FOLDER / name
            places = [*([self._folder / name] if self._folder else []), cached]
            content = next((kept for path in places if (kept := _intact(path, table, policies[0]))), None)
            if content is None:
                what = "cards" if adapt is adapting.refitted_to_cards else "rules"
                log.info("Adapting %s to the %s, at a table of %d.", policies[0].name, what, table.players)
                content = _stored(table, adapt(table, *policies, self._runner))
                with suppress(OSError):  # the compiler has warned of such a cache
                    write_atomically(cached, content)
            if self._folder:
                write_files(self._folder, {name: content})
        self._steps[name] = _restored(content, cached, table, policies[0])
        return self._steps[name]


def adapter_of(experiment: Experiment, folder: Path | None = None) -> Adapter:
    """From the first call on, the line-ups of the experiment's settings adapt."""
    if isinstance(adapter := experiment.settings.adapt, Adapter):
        return adapter
    adapter = Adapter(experiment.runner, folder)
    experiment.settings = replace(experiment.settings, adapt=adapter)
    return adapter


def adapted_bots(table: Table, policies: Sequence[Policy], runner: Runner) -> tuple[Policy, ...]:
    """For games outside a study. What came of it is logged."""
    adapter = Adapter(runner)
    results = [(policy, adapter.adapted(table, policy)) for policy in policies]
    for sentence in dict.fromkeys(account(table, policy, found) for policy, found in results):
        log.info("%s", sentence)
    return tuple(found.bot if found else policy for policy, found in results)


def adapts_unasked(table: Table, policy: Policy) -> bool:
    """Whether it has a network, or is a shipped heuristic."""
    if policy.network:
        return True
    return _plain_form(table, policy)[0].play_key in [one.play_key for one in shipped_habits(table).values()]


def _is_habit(table: Table, policy: Policy) -> bool:
    is_tuned = policy.play_key == shipped_habits(table)["tuned"].play_key
    return not (policy.network or is_tuned) and adapts_unasked(table, policy)


def account(table: Table, policy: Policy, found: Adapted | None) -> str:
    if found is None:
        return f"Nothing has changed that {policy.name} needs to adapt to."
    if not found.outcome:
        return f"In {found.games:,} games {policy.name} found no better way to play, so it plays as it is."
    gain = f"{found.gain.value:.1f} ± {found.gain.margin:.1f} {table.definition.score_unit}"
    return f"In {found.games:,} games {policy.name} adapted ({found.outcome}), and gains {gain} by it."


def _named(names: Iterable[str]) -> str:
    distinct = sorted(set(names))
    return listed(distinct) if len(distinct) <= MOST_NAMED else f"{len(distinct)} policies"


def _plain_form(table: Table, policy: Policy) -> tuple[Policy, Callable[[Policy], Policy]]:
    """`expert` for `master` and `tuned` for `rollout`, which build on them, and the way back."""
    declared, looks = weights_of(table.definition.heuristic.weights), policy.looking_weights
    kind = "tuned" if policy.kind == "rollout" else policy.kind
    plain = policy.changed(policy.name, {name: declared[name].default for name in looks})

    def restored(bot: Policy) -> Policy:
        own = replace(bot, kind=policy.kind if bot.kind == kind else bot.kind, held=policy.held)
        return replace(own.changed(policy.name, looks), description=policy.description)

    return replace(plain, kind=kind, held=policy.held.difference(looks)), restored


def _key(step: str, table: Table, policies: tuple[Policy, ...]) -> str:
    """Of all that decides the result."""
    bots = [(bot.play_digest, sorted(bot.held)) for bot in (*policies, *shipped_habits(table).values())]
    prior = None
    if (network := policies[0].network) and not network.prior:
        prior = (nearest := nearest_prior(table)) and hashlib.sha256(nearest.rows.tobytes()).hexdigest()
    efforts = adapting.TUNING, adapting.FOLLOWING, adapting.REFIT_TO_RULES, adapting.REFIT_TO_CARDS
    parts = ADAPTED_FORMAT, step, engine_id(table), bots, prior, efforts, _learning_code()
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


@cache
def _learning_code() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in sources).encode()).hexdigest()


def _stored(table: Table, found: Adapted) -> bytes:
    """Whichever policy asked first, the file is the same."""
    gain = {"value": found.gain.value, "swings": found.gain.swings.tolist(), "deals": found.gain.deals}
    stored = {
        "format": ADAPTED_FORMAT,
        "game": table.game,
        "players": table.players,
        "outcome": found.outcome,
        "games": found.games,
        "gain": gain,
        "policy": describe_policy(replace(found.bot, name="adapted")),
        "networks": describe_networks([found.bot]),
    }
    return json.dumps(stored).encode()


def _restored(content: bytes, path: Path, table: Table, start: Policy) -> Adapted:
    stored = parse_stored(content, path, ADAPTED_FORMAT, _KEYS)
    networks = {digest: b64decode(text) for digest, text in stored["networks"].items()}
    bot = restore_policy(StoredPolicy.model_validate(stored["policy"]), networks, table, path)
    gain = Estimate(**stored["gain"] | {"swings": np.array(stored["gain"]["swings"], float)})
    return Adapted(replace(bot, name=start.name, held=start.held), gain, stored["games"], stored["outcome"])


def _intact(path: Path, table: Table, start: Policy) -> bytes | None:
    """A file that is missing or damaged is made again."""
    try:
        _restored(content := path.read_bytes(), path, table, start)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return None
    return content
