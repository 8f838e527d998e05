"""The kinds and cards that a policy file's rules may name, and what is wrong with those that it does."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sim.bots.rules import Rule
from sim.contract import CardName, Rulebook
from sim.errors import suggestion
from sim.games import definition_of
from sim.inputs.problems import Problem, quoted
from sim.inputs.shipped import all_expansions, shipped_rulebook
from sim.inputs.validation import attempt
from sim.wording import listed


def _known_cards(rulebooks: Sequence[Rulebook]) -> dict[str, CardName]:
    """The shipped cards count too, whether or not a variant or an option leaves them out."""
    game = rulebooks[0].game
    known = [shipped_rulebook(game, all_expansions(game)), *rulebooks]
    return {name: card for one in known for name, card in definition_of(game).card_names(one).items()}


def rule_sentences(rules: Sequence[Rule], rulebooks: Sequence[Rulebook]) -> list[str]:
    names = _known_cards(rulebooks)
    return [rule.sentence(names, definition_of(rulebooks[0].game).money_unit) for rule in rules]


def rule_problems(given: Any, rulebooks: Sequence[Rulebook]) -> Iterator[Problem]:
    """Those that the model of a rule cannot see. `given` is the file's own list."""
    names = _known_cards(rulebooks) if given else {}
    definition = definition_of(rulebooks[0].game)
    for index, entry in enumerate(given if isinstance(given, list) else ()):
        rule = attempt(Rule, entry)[0] if isinstance(entry, Mapping) else None
        if rule and rule.kind not in definition.heuristic.rule_kinds:
            advice = suggestion(rule.kind, definition.heuristic.rule_kinds)
            path = ("rules", index, "never" if rule.never else "prefer")
            yield Problem(path, f"{definition.title} has no move of the kind '{rule.kind}'. {advice}")
        elif rule:
            yield from (Problem(("rules", index, "card"), cause) for cause in _card_faults(rule, names))


def _card_faults(rule: Rule, names: Mapping[str, CardName]) -> Iterator[str]:
    fitting = [name for name, card in names.items() if rule.kind in card.kinds]
    for name in rule.card or ():
        if not fitting:
            yield f"a move of the kind '{rule.kind}' has no card."
        elif name not in names:
            advice = "If a variant adds it, give that variant too."
            yield f"unknown card {quoted(name)}. {suggestion(name, fitting)} {advice}"
        elif name not in fitting:
            kinds = listed((f"'{kind}'" for kind in names[name].kinds), "or")
            yield f"{quoted(name)} goes with {kinds}, not with '{rule.kind}'."


def idle_rules(rules: Sequence[Rule], rulebooks: Sequence[Rulebook]) -> Iterator[Problem]:
    """The rules, and the cards in them, that can never change a move at any player count."""
    definition = definition_of(rulebooks[0].game)
    if not (rules and definition.possible_moves):
        return
    names = _known_cards(rulebooks)
    tables = [
        definition.possible_moves(one, count) for one in rulebooks for count in definition.player_counts
    ]
    last_round = max(table.rounds for table in tables)
    for index, rule in enumerate(rules):
        has_cards = rule.kind in tables[0].cards
        possible = {card for table in tables for card in table.cards.get(rule.kind, ())}
        causes = [
            f"with these cards and options, no move of the kind '{rule.kind}' can have {names[name].title}."
            for name in rule.card or ()
            if possible.isdisjoint(names[name].ids)
        ]
        if has_cards and not possible and not rule.card:
            causes.append(f"with these cards and options, there is no move of the kind '{rule.kind}'.")
        if rule.rounds.start > last_round:
            causes.append(f"no game has more than {last_round} rounds.")
        if rule.prefer and _is_forbidden(rule, rules, names, last_round):
            causes.append("a 'never' rule forbids every move that it prefers.")
        yield from (
            Problem(("rules", index), f"all or part of it can never act: {cause}") for cause in causes
        )


def _is_forbidden(rule: Rule, rules: Sequence[Rule], names: Mapping[str, CardName], last_round: int) -> bool:
    def ids(one: Rule) -> set[str]:
        return {card for name in one.card or () for card in names[name].ids}

    bans = [other for other in rules if other.never == rule.kind]
    for number in range(rule.from_round or 1, min(rule.rounds.stop, last_round + 1)):
        now = [ban for ban in bans if number in ban.rounds]
        is_each_banned = rule.card and ids(rule) <= set().union(*map(ids, now))
        if not is_each_banned and all(ban.card for ban in now):
            return False
    return bool(bans)
