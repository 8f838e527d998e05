"""Checks a variant, a policy or a limits file, and says what it does."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from analysis.studies.compare.limits import Limits, read_limits
from sim.bots.policy import Policy
from sim.bots.rules import Rule
from sim.contract import Rulebook
from sim.errors import InputError
from sim.games import GAMES, definition_of
from sim.games.printing import printed_card
from sim.games.table import Table
from sim.inputs.card_tables.files import open_variant
from sim.inputs.card_tables.layout import heading_of
from sim.inputs.changes import changed_cards, changes_between
from sim.inputs.policy_files import PolicyFile, load_policy
from sim.inputs.policy_rules import rule_sentences
from sim.inputs.problems import Entries
from sim.inputs.rulebooks import game_named_by, load_rulebook

log = logging.getLogger("portsim")

POLICY_KEYS = set(PolicyFile.model_fields) - {"format", "game"}
LIMIT_KEYS = set(Limits.model_fields) - {"format", "game"}


def check_file(
    path: Path, game: str | None, options: Mapping[str, Any], variants: Sequence[Path] = ()
) -> list[str]:
    """The lines that describe a sound file. Raises InputError with all the problems of any other."""
    content = open_variant(path)
    heading = content if isinstance(content, Entries) else heading_of(content)
    shipped = load_rulebook(game or _game_of(path), variants, options)
    has_rules = set(heading) & (set(type(shipped).model_fields) - {"game"})
    if _has_policy_rules(heading) or (POLICY_KEYS & set(heading) and not has_rules):
        return list(_describe_policy(path, shipped))
    if LIMIT_KEYS & set(heading) and not has_rules:
        limits = read_limits(path, shipped).model_dump(exclude={"format", "game"}, exclude_defaults=True)
        sound = f"{path} is a sound limits file for {definition_of(shipped.game).title}."
        return [f"{sound} What it sets:", *_settings_in(limits)] if limits else [f"{sound} It sets nothing."]
    rulebook = load_rulebook(shipped.game, [*variants, path], options)
    _check_playable(rulebook, path)
    changes = changes_between(shipped, rulebook)
    sound = f"{path} is a sound variant of {definition_of(shipped.game).title}."
    if not changes:
        return [f"{sound} It changes nothing."]
    sentences = (f"  {change.sentence}" for change in changes)
    return [f"{sound} What it changes:", *sentences, *_read_back(shipped, rulebook)]


def _read_back(before: Rulebook, after: Rulebook) -> Iterator[str]:
    if cards := changed_cards(before, after):
        yield from ("", "The new and changed cards, as they would be printed:")
    for table, card_id in cards:
        name, *lines = printed_card(after, table, card_id).lines
        yield from ("", f"  {name}", *(f"    {line}" for line in lines))


def _settings_in(table: Mapping[str, Any], prefix: str = "  ") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _settings_in(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {json.dumps(value).removesuffix('.0')}"


def _has_policy_rules(heading: Mapping[str, Any]) -> bool:
    """By their keys, as a rulebook may have a table called `rules` too, and `[[rule]]` is an easy slip."""
    given = heading.get("rules", heading.get("rule"))
    entries = given if isinstance(given, list) else [given]
    return any(isinstance(entry, dict) and entry.keys() & Rule.model_fields for entry in entries)


def _game_of(path: Path) -> str:
    if game := game_named_by([path]):
        return game
    raise InputError(f"{path}: the file names no game. Give one with --game: {' or '.join(GAMES)}.")


def _check_playable(rulebook: Rulebook, path: Path) -> None:
    """A variant may be meant for some player counts only, so it fails only if none can play it."""
    counts, refusals = definition_of(rulebook.game).player_counts, []
    for players in counts:
        try:
            _ = Table(rulebook, players).packed_rules
        except InputError as error:
            refusals.append(f"{path}: cannot be played by {players}: {error}")
    if len(refusals) == len(counts):
        raise InputError("\n".join(refusals))
    for line in refusals:
        log.warning("%s", line)


def _styles_of(policy: Policy) -> list[tuple[str, float]]:
    return [(style.name, style.share) for style in policy.styles]


def _describe_policy(path: Path, rulebook: Rulebook) -> Iterator[str]:
    definition = definition_of(rulebook.game)
    # Where every player count has the same change, it is told once.
    counts_by_change: dict[str, list[str]] = {}
    for players in definition.player_counts:
        table = Table(rulebook, players)
        policy, tuned = load_policy(path.absolute(), table), load_policy("tuned", table)
        for name, value in policy.weights.items():
            if value != tuned.weights[name] or name in policy.held:
                held = ", held in tuning" if name in policy.held else ""
                counts_by_change.setdefault(f"{name} = {value:g}{held}", []).append(str(players))
        if _styles_of(policy) != _styles_of(tuned):
            shares = ", ".join(f"'{name}' {share:.0%}" for name, share in _styles_of(policy))
            counts_by_change.setdefault(f"other styles: {shares or 'none'}", []).append(str(players))
    sound = f"{path} is a sound {policy.kind} policy for {definition.title}, named '{policy.name}'."
    yield (
        f"{sound} {'Where its weights differ from' if counts_by_change else 'It has the weights of'} 'tuned'"
        + (":" if counts_by_change else ".")
    )
    for change, counts in counts_by_change.items():
        everywhere = len(counts) == len(definition.player_counts)
        yield f"  {change}" if everywhere else f"  {change} (players: {', '.join(counts)})"
    if policy.rules:
        yield "Its rules:"
        yield from (f"  {sentence}" for sentence in rule_sentences(policy.rules, [rulebook]))
