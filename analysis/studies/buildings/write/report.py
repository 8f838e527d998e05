"""Puts the building study's report together."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from analysis.experiments.card_values import RankedCard
from analysis.report.document import (
    Block,
    Bullets,
    Code,
    Link,
    Paragraph,
    Report,
    Section,
    Span,
    Strong,
    Text,
)
from analysis.studies.buildings.card_measures import averaged
from analysis.studies.buildings.results import Evidence, is_changed
from analysis.studies.buildings.write import sections
from analysis.studies.buildings.write.expansion import expansion_part
from analysis.studies.buildings.write.headlines import (
    bans_sentence,
    headlines,
    play_sentence,
    sources_sentence,
    worth_phrase,
)
from analysis.studies.buildings.write.method import method
from analysis.studies.buildings.write.tables import count_table
from analysis.studies.buildings.write.wording import CAUSES, Wording, provenance_word
from analysis.studies.shared.counts import counted, with_players
from analysis.studies.shared.example_replays import example_replay
from analysis.studies.shared.phrases import amount, section_id, set_draws_note
from analysis.studies.shared.retests import ROLLOUT
from sim.wording import listed


def write(findings: pl.DataFrame, evidence: Evidence) -> Report:
    settings, words = evidence.settings, Wording(evidence)
    audits = [expansion_part(words, audit) for audit in evidence.audits]
    parts = [
        sections.ranking(words),
        *(section for audit in audits for section in audit.sections),
        sections.prices(words),
        sections.sources(words),
        sections.timing(words),
        sections.pairs(words),
        sections.other_bots(words),
        sections.bans_and_play(words),
        _card_by_card(words),
        method(words),
    ]
    return Report(
        title=f"{settings.title}: what each building is worth",
        subtitle=_subtitle(words),
        notices=list(_notices(words)),
        headlines=headlines(words, [text for audit in audits for text in audit.headlines]),
        sections=[part for part in parts if part],
        replays=[example_replay(game) for game in evidence.examples],
        limits=list(_limits(words)),
        command=settings.command("study", "buildings"),
        findings=findings,
    )


def _subtitle(words: Wording) -> str:
    settings = words.evidence.settings
    policy = settings.lineup(settings.tables[0])[0].name
    return (
        f"{counted(len(words.evidence.cards), 'card')}, in {words.evidence.games:,} games between “{policy}” "
        f"bots {with_players([table.players for table in settings.tables])}. Brackets show where a true "
        "average very likely lies."
    )


def _notices(words: Wording) -> Iterator[Text]:
    cards = [card.card for card in words.evidence.cards]
    if stand_ins := sorted(card.name for card in cards if card.stand_in):
        share = (
            "This card is a stand-in"
            if len(cards) == 1
            else f"Stand-ins: {len(stand_ins)} of these {len(cards)} cards"
        )
        yield [
            Strong(f"{share}."),
            " The printed text was not available, so a stand-in's action or numbers are made up, and its "
            f"verdict says nothing about the printed card of that name: {listed(stand_ins)}.",
        ]
    if changed := _changed_cards(words):
        yield [
            "Changed by the variant:",
            *changed[:-1],
            ". Its faults come first, as others may follow from them.",
        ]
    if words.evidence.unfinished:
        yield words.evidence.unfinished_note


def _changed_cards(words: Wording) -> list[Span]:
    changed = [card for card in words.evidence.cards if is_changed(card.card)]
    entries = [
        (" ", words.link(card.card), f", {card.verdict} (rank {words.evidence.ranks[card.card.id]})", ";")
        for card in changed
    ]
    return [span for entry in entries for span in entry]


def _card_by_card(words: Wording) -> Section:
    cards = sorted(words.evidence.cards, key=lambda card: card.card.name)
    return Section("Card by card", [_card_section(words, card) for card in cards])


def _card_section(words: Wording, ranked: RankedCard) -> Section:
    card = ranked.card
    price = "Cannot be bought" if card.cost is None else f"Price {card.cost}"
    facts = [
        *(
            f"Also, {words.fault(ranked, name)}"
            for name, side in ranked.sides.items()
            if name != ranked.deciding_side and (name, side.verdict) in CAUSES
        ),
        f"As a gift it {worth_phrase(words, ranked)}" if averaged(ranked, "worth").known else "",
        sources_sentence(words, ranked),
        bans_sentence(words, ranked),
        play_sentence(ranked),
        _timing_sentence(words, ranked),
    ]
    source: list[Span] = ["Id ", Code(card.id), f". Provenance: {card.provenance or 'not given'}"]
    blocks: list[Block] = [
        Paragraph(f"{price}, value {card.value}. {card.text}"),
        Paragraph(words.verdict(ranked)),
        Bullets([fact for fact in facts if fact]),
        count_table(words, ranked.values, f"{words.label(card)} by player count", of_one_card=True),
        Paragraph(source),
    ]
    tags = [ranked.verdict, *["stand-in"] * card.stand_in]
    return Section(card.name, blocks, id=section_id(card), folded=True, tags=tags)


def _timing_sentence(words: Wording, card: RankedCard) -> str:
    players = words.evidence.usual_players
    timings = [one for one in words.evidence.timings if (one.subject, one.players) == (card.card.id, players)]
    worths = [f"{amount(one.lead)} in round {one.round}" for one in timings]
    return f"The lead that a gift adds, {with_players([players])}, is {listed(worths)}." if worths else ""


def _limits(words: Wording) -> Iterator[Text]:
    evidence = words.evidence
    trials = {value.players: value.experiments.trial for value in evidence.values}
    scores = [
        f"{trials[players].level('table_score').value:.0f} {with_players([players])}"
        for players in sorted(trials)
    ]
    yield (
        "Every figure is about how these bots play. A card that they use badly looks weaker than it is, so "
        "check a verdict of too weak against its uses and a replay. Their average score is "
        f"{listed(scores)}."
    )
    yield from set_draws_note(evidence.values)
    looked_ahead = sum(test.policy == ROLLOUT for test in evidence.retests)
    yield (
        f"Verdicts tested again with the look-ahead bot: {looked_ahead}; under other strategies: "
        f"{len({test.subject for test in evidence.retests if test.policy != ROLLOUT})}. The others rest on "
        "one bot."
    )
    yield (
        "Too strong means out of line with the other cards, not a mistake. A game may be built round an "
        "action that everyone needs, and as everyone may use it, it need not favour any one player."
    )
    yield (
        "The price is the printed cost in money. Goods paid to build a card are not priced. A fair price far "
        "from the printed one is an extrapolation: test a change with what-if before you print it."
    )
    sorts = Counter(provenance_word(card.card) for card in evidence.cards)
    yield [
        Link("Where the cards' figures come from", "provenance"),
        f": {', '.join(f'{count} {sort}' for sort, count in sorts.most_common())}. ",
        "Cards affect one another, so a wrong card also bends the figures of the rest.",
    ]
    yield words.evidence.unfinished_note
