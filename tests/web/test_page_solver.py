"""The solver page in a real browser, both as it is served and as the one file that `make js` writes."""

from functools import partial

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import assert_accessible, card, control, expect_piles, press
from helpers.support import VARIANTS

_PALETTE = """() => Object.fromEntries([...document.querySelectorAll("#palette .card")]
    .map(card => [card.dataset.word, card.ariaLabel]))"""


@pytest.fixture
def open_solver(open_either):
    return partial(open_either, "/solver")


def test_the_solver_takes_taps_on_a_phone_and_shows_the_play_in_steps(open_solver):
    page = open_solver("phone")
    for word in ("b6", "k6", "o1", "r9"):
        card(page, word, "#palette").tap()
    card(page, "r9").tap()
    control(page, "New meld").tap()
    for word in ("r3", "r4"):
        card(page, word, "#palette").tap()
    press(page, "Solve")
    expect(page.locator("#status")).to_contain_text("is not a meld")
    for word in ("r5", "r6"):
        card(page, word, "#palette").tap()
    assert_accessible(page)
    press(page, "Solve")
    expect(page.locator("#steps")).to_contain_text("Lay 2 tiles")
    press(page, "Next step")
    expect_piles(page, "r3 r4 r5 / b6 r6 k6")
    assert_accessible(page)
    press(page, "Go on from there", "Solve")
    expect(page.locator("#status")).to_contain_text("There is no play")
    expect_piles(page, "o1", "#rack")
    press(page, "Heap")
    for word in ("o2", "k9", "o3", "r9", "b9"):
        card(page, word, "#palette").tap()
    press(page, "Solve", "Next step", "Next step")
    expect_piles(page, "", "#rack")
    expect(page.locator("#felt .heap")).to_have_count(0)


def test_the_solver_reads_pasted_text_and_asks_what_a_joker_is(open_solver):
    page = open_solver()
    page.get_by_role("combobox", name="Game").select_option("carousel")
    for word in ("7C", "7D"):
        card(page, word, "#palette").wait_for()
    press(page, "Type or paste…")
    page.get_by_role("textbox", name="Table One meld").fill("8♥ 9♥ jk=10♥")
    page.get_by_role("textbox", name="Hand").fill("7h 10c 10s 7X")
    press(page, "Use it")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("7X")
    page.get_by_role("textbox", name="Hand").fill("7h 10c 10s")
    press(page, "Use it")
    expect_piles(page, "8H 9H JK=TH")
    press(page, "New meld")
    for word in ("2C", "2D", "JK"):
        card(page, word, "#palette").click()
    press(page, "Solve")
    page.get_by_role("dialog").get_by_role("button", name="joker as 2 of spades").click()
    expect(page.locator("#steps")).to_contain_text("Lay 3 cards")


def expect_deck(page, rules):
    wanted = {word: face["name"] for word, face in remeld.handbook(rules)["faces"].items()}
    page.wait_for_function(
        f"wanted => `${{Object.entries(({_PALETTE})()).sort()}}` === `${{Object.entries(wanted).sort()}}`", arg=wanted
    )


def test_the_file_has_every_variant_without_per_move_hooks(open_file):
    page = open_file("/solver", "phone")
    game, names = page.get_by_role("combobox", name="Game"), [name for name in VARIANTS if name != "zap"]
    expect(game.locator("option")).to_have_text([name.capitalize() for name in names])
    for name in names:
        game.select_option(name)
        expect_deck(page, remeld.rules(name))


def test_the_address_keeps_the_options_and_even_an_unfinished_meld(open_either):
    page = open_either("/solver", "phone")
    for fold in ("Options", "Rarely used"):
        page.get_by_text(fold, exact=True).click()
    for name, value in {"ranks": "15", "min_run": "4"}.items():
        page.locator(f"[name={name}]").fill(value)
        page.keyboard.press("Tab")
    expect_deck(page, remeld.rules("rummikub", ranks=15))
    for word in ("r13", "r14", "r15"):
        card(page, word, "#palette").tap()
    press(page, "New meld")
    for word in ("b1", "j"):
        card(page, word, "#palette").tap()
    page.reload()
    expect_piles(page, "b1 j")
    expect_piles(page, "r13 r14 r15", "#rack")
    for _ in range(3):
        page.locator("#felt .card").last.tap()
    press(page, "Solve")
    expect(page.locator("#status")).to_contain_text("There is no play")
    press(page, "Hand")
    card(page, "r12", "#palette").tap()
    press(page, "Solve")
    expect(page.locator("#steps")).to_contain_text("Lay 4 tiles")


def test_an_address_may_be_typed_and_a_bad_one_is_refused_in_words(open_either):
    page = open_either("/solver#variant=carousel&table=8h+9h+jk=10h&hand=7♥+10c+10s")
    expect_piles(page, "8H 9H JK=TH")
    press(page, "Solve")
    expect(page.locator("#steps")).to_contain_text("Lay 3 cards")
    expect(open_either("/solver#hand=r3+7X").locator("#status")).to_contain_text("7X")
    for fragment, words in {"variant=nope&hand=r3": "nope", "o.packs=99": "packs", "players=40": "40"}.items():
        page = open_either(f"/solver#{fragment}")
        expect(page.locator("#refusal")).to_contain_text(words, ignore_case=True)
        expect(control(page, "Solve")).to_be_hidden()
