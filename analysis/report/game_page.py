"""A game on one page, quoted from the summaries of its studies."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import count

from analysis.report.document import Figure, plain, words_in
from analysis.report.listing import FINDING_WORDS, PAGE_WORDS, STAND_INS, Entry, shortened
from analysis.report.markdown import as_line, document, escaped
from analysis.report.page import render
from sim.games import definition_of

MOST_STUDIES = 6
FIGURE_WORDS = 130  # a wordier figure would leave the findings too few
CAVEAT = "Bots played every game. Each heading leads to that study's summary, its limits and its evidence."
STAND_IN_NOTICE = "A stand-in card is made up, so what is found about it says nothing of the printed card."


def game_title(game: str) -> str:
    return f"{definition_of(game).title} on one page"


def game_files(game: str, studies: Sequence[Entry]) -> dict[str, str]:
    """The page and the Markdown by their names."""
    title, shown = game_title(game), studies[:MOST_STUDIES]
    notice = STAND_IN_NOTICE if any(study.has_stand_ins for study in shown) else ""
    caveat = CAVEAT + f" The index lists {len(studies) - len(shown)} more." * (len(studies) > len(shown))
    drawn = next((one for one in shown if one.figure and _figure_words(one.figure) <= FIGURE_WORDS), None)
    figure = drawn.figure if drawn else None
    taken = words_in("#", title, ">", notice, caveat, "portsim All reports") + sum(
        one.label_words for one in shown
    )
    quotes = _quotes(shown, PAGE_WORDS - taken - (_figure_words(figure) if figure else 0))
    parts = list(zip(shown, quotes, strict=True))

    def markdown() -> Iterator[str]:
        yield f"# {escaped(title)}"
        yield notice and f"> {notice}"
        for study, findings in parts:
            yield f"## [{escaped(study.topic)}]({study.address}/{study.opening}.md)"
            yield " ".join(
                filter(None, [f"*{STAND_INS}.*" * study.has_stand_ins, as_line(escaped(study.notice))])
            )
            yield "\n".join(f"- {as_line(escaped(finding))}" for finding in findings)
            if figure and study is drawn:
                yield f"**{escaped(figure.title)}**"
                yield f"![{escaped(figure.title)}]({study.address}/{study.figure_file})"
                yield as_line(escaped(plain(figure.caption)))
        yield caveat

    page = render(
        "game.html", title=title, notice=notice, parts=parts, drawn=drawn, caveat=caveat, stand_ins=STAND_INS
    )
    return {f"{game}.html": page, f"{game}.md": document(markdown())}


def _figure_words(figure: Figure) -> int:
    """The Markdown has the title twice."""
    labels = html.unescape(re.sub(r"<[^>]*>", " ", figure.svg))
    return words_in(figure.title, figure.caption) + max(words_in(labels), words_in(figure.title))


def _quotes(studies: Sequence[Entry], room: int) -> list[list[str]]:
    """Each study's first finding, then each one's second, and so on while whole ones fit.

    None is skipped, as a finding may lean on the one before it. Each costs a word more, for its bullet.
    """
    most = min(FINDING_WORDS, room // len(studies) - 1)
    firsts = ([shortened(first, most) for first in study.headlines[:1]] for study in studies)
    quotes = [list(filter(None, first)) for first in firsts]
    room -= sum(1 + words_in(*first) for first in quotes)
    for rank in count(1):
        going_on = [
            (own, study.headlines[rank])
            for own, study in zip(quotes, studies, strict=True)
            if len(own) == rank < len(study.headlines) and words_in(own[0]) == words_in(study.headlines[0])
        ]
        if not going_on:
            break
        for own, finding in going_on:
            if words_in(finding) < room:
                own.append(finding)
                room -= 1 + words_in(finding)
    return quotes
