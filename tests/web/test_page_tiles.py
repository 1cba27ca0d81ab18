"""How the tiles handle on the table's page, in a real browser."""

import json
import math
import random

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import Finger, assert_accessible, card, control, drag, expect_piles, point, press, sit
from helpers.site import staged

RUNS = "b3 b4 b5 b6 b7 / r2 r3 r4 r5 r6 r7 r8"
_PLACES = """surface => [...document.querySelectorAll(`${surface} .pile`)].map(pile => ({
    number: pile.dataset.place,
    cards: [...pile.children].map(card => card.dataset.word).join(" "),
    boxes: [...pile.children].map(card => [
        pile.getBoundingClientRect().x + card.offsetLeft, pile.getBoundingClientRect().y + card.offsetTop,
        card.offsetWidth, card.offsetHeight,
    ]),
}))"""


def begun(site, hand="b5 o5 k5 o1 o2 o3 k13", **options):
    """Two runs are on the table, both players have opened, and Ben is to move."""
    save = staged("rummikub", ["b8 k10 o13", hand], table=RUNS, opened=True, first=1, **options)
    return site.table(save, "Ada", "Ben")["seats"]


def places(page, surface="#felt"):
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    return page.evaluate(_PLACES, surface)


def open_felt(page, across=0.3, down=0.85):
    box = page.locator("#felt").bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def jumps(before, after):
    """The melds that are in both and have moved."""
    old = [pile["cards"] for pile in before]
    kept = [pile for pile in after if old.count(pile["cards"]) == [one["cards"] for one in after].count(pile["cards"])]
    return [pile["cards"] for pile in kept if pile["boxes"] not in [one["boxes"] for one in before]]


def tiles_by_word(page, surface):
    return {
        word: box
        for pile in places(page, surface)
        for word, box in zip(pile["cards"].split(), pile["boxes"], strict=True)
    }


@pytest.mark.parametrize("screen", ["phone", "sideways"])
def test_runs_split_under_a_finger_and_melds_lie_where_they_are_put(site, open_page, screen):
    page = sit(open_page, site, begun(site)[1], screen)
    finger, start = Finger(page), places(page)
    finger.drag(point(card(page, "b5")), point(card(page, "b7", "#felt")))
    expect_piles(page, "b3 b4 b5 / b5 b6 b7 / r2 r3 r4 r5 r6 r7 r8")
    finger.drag(point(card(page, "r5", "#felt")), dropped := open_felt(page))
    expect_piles(page, "b3 b4 b5 / b5 b6 b7 / r2 r3 r4 / r6 r7 r8 / r5")
    assert point(card(page, "r5", "#felt")) == pytest.approx(dropped, abs=25)
    pieces = [box for pile in places(page)[2:4] for box in pile["boxes"]]
    assert [x for x, *_ in pieces] == pytest.approx(
        [x for x, *_ in start[1]["boxes"][:3] + start[1]["boxes"][4:]], abs=1
    )
    for word in ("o5", "k5"):
        finger.drag(point(card(page, word)), point(card(page, "r5", "#felt")))
    expect(page.locator("#status")).to_contain_text("That works")
    finger.hold(held := point(card(page, "r6", "#felt")), cards=3)
    finger.slide(held, dropped := open_felt(page, 0.7))
    assert point(card(page, "r6", "#felt")) == pytest.approx(dropped, abs=25)
    press(page, "Reset")
    assert places(page) == start
    press(page, "Undo")
    laid = places(page)
    press(page, "End turn")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Ada is to move")
    assert (len(places(page)), jumps(laid, places(page))) == (5, [])


def midgame(melds):
    """The save of a deal among greedy players, at the first turn of seat 0 with so many melds."""
    match, bot = remeld.Match("rummikub", 2, seed=4), remeld.bot("greedy")
    while match.seat or len(match.view(0).table) < melds or not match.view(0).opened[0]:
        match.apply(bot.choose(match.view(match.seat)))
    return json.loads(match.to_json())


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_untouched_melds_stay_put_over_fifty_drags(site, open_page, screen):
    page = sit(open_page, site, site.table(midgame(7), "Ada", "Ben")["seats"][0], screen)
    move, chance = Finger(page).drag if screen == "phone" else lambda *ends: drag(page, *ends), random.Random(1)
    changes, jumped, shrunk = 0, [], 0

    def any_tile(piles):
        x, y, width, height = chance.choice(chance.choice(piles)["boxes"])
        return x + width * chance.choice([0.2, 0.8]), y + height / 2

    for count in range(50):
        if count % 10 == 9:
            press(page, "Reset")
        before, hand = places(page), places(page, "#rack")
        start = any_tile(hand if hand and chance.random() < 0.4 else before)
        end = any_tile(before) if chance.random() < 0.7 else point(control(page, "New meld"))
        move(start, end if math.dist(start, end) > 10 else open_felt(page))
        after = places(page)
        changes += after != before
        if after[0]["boxes"][0][2] < before[0]["boxes"][0][2]:
            shrunk += 1
        else:
            touched = [
                pile
                for pile in before
                if any(x <= start[0] <= x + w and y <= start[1] <= y + h for x, y, w, h in pile["boxes"])
            ]
            jumped += [cards for cards in jumps(before, after) if cards not in [pile["cards"] for pile in touched]]
    assert (jumped, changes > 40, shrunk <= (screen == "phone")) == ([], True, True)


def test_untouched_melds_stay_put_through_a_deal(site, open_page):
    seats = site.table(midgame(2), "Ada", "Ben")["seats"]
    page, players = sit(open_page, site, seats[0]), [site.visit(token) for token in seats]
    plays = 0
    for at in range(players[0].snapshot["at"], 200):
        snapshot, _ = (player.until(lambda snapshot, at=at: snapshot["at"] == at) for player in players)
        if snapshot["scores"]:
            break
        before = places(page)
        players[snapshot["view"]["to_move"]].take_turn()
        view = players[0].until(lambda snapshot, at=at: snapshot["at"] > at)["view"]
        expect(page.locator("#stock")).to_have_text(str(view["stock_size"]))
        expect(page.locator("#felt .card")).to_have_count(len(" ".join(view["table"]).split()))
        assert jumps(before, places(page)) == []
        plays += view["table"] != snapshot["view"]["table"]
    assert plays > 10


def test_the_rack_keeps_groups_and_one_is_picked_up_whole(site, open_page):
    page = sit(open_page, site, begun(site, "b5 o5 k5 o1 o2 o3", stock="r13")[1], "phone")
    finger = Finger(page)
    expect_piles(page, "b5 / o1 o2 o3 o5 / k5", "#rack")
    finger.drag(point(card(page, "o5")), open_rack := (60, point(card(page, "b5"))[1] + 55))
    finger.drag(point(card(page, "k5")), point(card(page, "o5"), 0.9))
    card(page, "b5").tap()
    page.touchscreen.tap(*point(card(page, "k5"), 1.5))
    expect_piles(page, "o1 o2 o3 / o5 k5 b5", "#rack")
    assert point(card(page, "o5")) == pytest.approx(open_rack, abs=25)
    finger.drag(point(card(page, "o5")), point(card(page, "k5"), 0.9))
    expect_piles(page, "o1 o2 o3 / k5 o5 b5", "#rack")
    arranged = tiles_by_word(page, "#rack")
    finger.hold(held := point(card(page, "o2")), cards=3)
    finger.slide(held, open_felt(page))
    expect_piles(page, f"{RUNS} / o1 o2 o3")
    press(page, "Undo")
    assert tiles_by_word(page, "#rack") == arranged
    page.locator("#stock").tap()
    expect(page.locator("#rack .marked")).to_have_attribute("data-word", "r13")
    expect(page.locator("#stock")).to_be_disabled()
    page.reload()
    expect_piles(page, "o1 o2 o3 / k5 o5 b5 / r13", "#rack")
    assert tiles_by_word(page, "#rack").items() > arranged.items()


def test_the_keyboard_makes_groups_splits_a_run_and_draws(site, open_page):
    page = sit(open_page, site, begun(site)[1])

    def type_keys(keys):
        for key in keys.split():
            page.keyboard.press(key)
            places(page)

    card(page, "o5").focus()
    type_keys("Shift+ArrowRight")
    expect_piles(page, "b5 / o1 o2 o3 / o5 k5 k13", "#rack")
    type_keys("Shift+ArrowRight")
    expect_piles(page, "b5 / o1 o2 o3 / k5 o5 k13", "#rack")
    type_keys("ArrowUp Shift+Space Shift+ArrowDown")
    expect_piles(page, "b5 / k5 o5 k13 / o1 o2 o3", "#rack")
    type_keys("n Home Space Shift+Tab Home Enter")
    expect_piles(page, "b3 b4 b5 / b5 b6 b7 / r2 r3 r4 r5 r6 r7 r8 / o1 o2 o3")
    expect(page.locator("#felt :focus")).to_have_attribute("data-word", "b5")
    type_keys("Control+z Control+z Shift+Tab Enter")
    expect(page.locator("#log")).to_contain_text("You drew")


def test_a_plan_is_private_outlasts_other_moves_and_becomes_the_turn(site, open_page):
    hands = [RUNS.replace("/", "") + " b5 r9 o13", "k1 k2 k3 k9", "b8 o4 o5 o6 k8"]
    tokens = site.table(staged("rummikub", hands, RUNS, opening_points=0, match_deals=4), "Ada", "Ben", "Cy")["seats"]
    page, ben, cy = sit(open_page, site, tokens[0], "phone"), site.visit(tokens[1]), site.visit(tokens[2])
    finger = Finger(page)
    expect(page.locator("#deal")).to_have_text("Deal 1 of 4")
    expect(page.get_by_role("img", name="has opened")).to_have_count(1)
    finger.drag(point(card(page, "r9")), point(card(page, "r8", "#felt"), 0.9))
    expect(page.locator("#status")).to_contain_text("Only you see your plan")
    expect(control(page, "End turn")).to_be_disabled()
    ben.do("act", move={"cards": "k1 k2 k3"})
    expect_piles(page, "b3 b4 b5 b6 b7 / k1 k2 k3 / r2 r3 r4 r5 r6 r7 r8 r9")
    # Another player moves while a tile is in the air.
    finger.touch("Start", start := point(card(page, "b5")))
    finger.touch("Move", (start[0], start[1] - 60))
    cy.until(lambda snapshot: snapshot["turn"])
    cy.do("act", move={"cards": "o4 o5 o6"})
    expect(page.locator("#felt .card")).to_have_count(19)
    finger.slide(start, point(card(page, "b5", "#felt")))
    expect(page.locator("#status")).to_contain_text("That works")
    expect(page.locator("#felt .laid")).to_have_count(2)
    expect(page.get_by_role("img", name="has opened")).to_have_count(3)
    assert_accessible(page)
    page.reload()
    expect(page.locator("#felt .marked:not(.laid)")).to_have_count(6)
    press(page, "End turn")
    ben.until(lambda snapshot: "r9" in str(snapshot["view"]["table"]))
    assert not [message for message in ben.heard[:-1] if "r9" in message]
    expect(page.locator("#felt .marked")).to_have_count(0)


def test_one_who_watches_a_turn_can_start_a_plan(site, open_page):
    ada, ben = begun(site)
    page = sit(open_page, site, ada)
    site.visit(ben).do("move_cards", cards=["k13"], source="hand")
    expect_piles(page, f"{RUNS} / k13")
    drag(page, point(card(page, "b8")), point(card(page, "b7", "#felt"), 0.9))
    expect_piles(page, "b3 b4 b5 b6 b7 b8 / r2 r3 r4 r5 r6 r7 r8")
    press(page, "Reset")
    expect_piles(page, f"{RUNS} / k13")


@pytest.mark.parametrize("screen", ["phone", "sideways"])
def test_end_turn_stays_on_screen_with_a_full_table_and_a_hand_of_forty(site, open_page, screen):
    melds = [" ".join(f"{colour}{rank}" for rank in range(1, 14)) for colour in "bork"] + ["b1 b2 b3", "o1 o2 o3"]
    hand = " ".join(f"{colour}{rank}" for colour in "bork" for rank in range(4, 14))
    save = staged("rummikub", [" ".join([*melds, "k1"]), hand, "r1", "r2"], " / ".join(melds))
    page = sit(open_page, site, site.table(save, "Ada", "Ben", "Cy", "Di", turn_seconds=3600)["seats"][1], screen)
    felt = page.locator("#felt").bounding_box()
    expect(page.locator(".scrolls")).to_have_count(0)
    for names in (["Hint"], ["Next step"], ["Lay it out"], ["Draw", "Draw instead"]):
        expect(page.locator("#commit")).to_be_in_viewport(ratio=1)
        assert page.locator("#felt").bounding_box() == felt
        press(page, *names)
    expect(page.locator("#rack .card")).to_have_count(41)
    assert_accessible(page)
