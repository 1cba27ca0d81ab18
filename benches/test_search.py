"""Each question from Python, from text to answer, on 800 positions with known answers; and whole deals."""

import pytest
from workloads import STYLES, known

import remeld

QUESTIONS = {
    "most cards": lambda position: position.best_play(),
    "most points": lambda position: position.best_play("points"),
    "can play": lambda position: position.can_play(),
    "playable cards": lambda position: position.playable_cards(),
    "hint": lambda position: position.hint(),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("style", STYLES)
def test_800_positions(benchmark, style, question):
    benchmark.group, texts = style, known(style)
    assert any(benchmark(lambda: [QUESTIONS[question](remeld.Position(*text)) for text in texts]))


@pytest.mark.benchmark(group="500 deals")
@pytest.mark.parametrize("variant", [variant.name for variant in remeld.list_variants()])
def test_greedy_deals_on_one_core(benchmark, variant):
    assert benchmark(remeld.simulate, variant, 4, deals=500, threads=1, progress=False).deals == 500
