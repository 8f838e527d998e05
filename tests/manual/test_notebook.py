import json
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

NOTEBOOK = Path(__file__).parents[2] / "docs" / "three-questions.ipynb"
CELLS = [cell for cell in json.loads(NOTEBOOK.read_text())["cells"] if cell["cell_type"] == "code"]


def test_the_notebook_is_stored_without_outputs():
    assert [cell["outputs"] for cell in CELLS] == [[]] * len(CELLS)


def test_the_notebook_answers_each_question_with_a_sentence_and_a_figure(capsys):
    plt.switch_backend("agg")
    names = {}
    for cell in CELLS:
        exec("".join(cell["source"]), names)
    figures = plt.get_fignums()
    plt.close("all")
    answers = capsys.readouterr().out.splitlines()
    assert len(answers) == len(figures) == 3
    assert not any("nan" in answer for answer in answers)
    # The last round's leader is the winner, and four players have 35 turns and a final action each.
    assert names["leader_wins"]["mean"].iloc[-1] == pytest.approx(1, abs=0.02)
    assert names["per_game"].sum().tolist() == pytest.approx([36, 36])
