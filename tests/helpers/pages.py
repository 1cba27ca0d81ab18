"""Finding things on the pages, and working them as people do."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError, expect

_PILES = """surface => [...document.querySelectorAll(`${surface} .pile`)]
    .map(pile => [...pile.children].map(card => card.dataset.word).join(" ")).join(" / ")"""

# On a busy machine, any click or drag may last long enough to count as a hold. So only `Finger.hold` ever does.
SLOW_HOLDS = """{
    const later = window.setTimeout;
    window.setTimeout = (work, delay, ...rest) =>
        later(work, window.event?.type === "pointerdown" && !window.isHolding ? 3600000 : delay, ...rest);
}"""

# The file's bots wait a second before each move.
QUICK_BOTS = """{
    const later = window.setTimeout;
    window.setTimeout = (work, delay, ...rest) => later(work, delay === 1000 ? 0 : delay, ...rest);
}"""
# The file's seeds and keys are the same at every run.
SEEDED = """crypto.getRandomValues = (numbers) => {
    const bytes = new Uint8Array(numbers.buffer);
    let state = Number(sessionStorage.chance ?? 1);
    for (const at of bytes.keys()) bytes[at] = state = (state * 48271) % 2147483647;
    sessionStorage.chance = state;
    return numbers;
};"""


def choose_file(page, selector, content):
    """`content` is bytes, or a value to write as JSON."""
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.locator(selector).set_input_files({"name": "file.json", "mimeType": "text/plain", "buffer": content})


def resume(page, save):
    """From the first page, goes on with a saved match against bots."""
    expect(control(page, "Play")).to_be_visible()
    choose_file(page, "#save", save)
    page.get_by_role("button", name="Go on with").click()
    expect(page.locator("#seats li").first).to_be_visible()
    return page


def sit(open_page, site, token, *screen, **manner):
    page = open_page(site, f"/table#{token}", *screen, **manner)
    expect(page.locator("#seats li").first).to_be_visible()
    return page


def card(page, word, surface="#rack"):
    return page.locator(f'{surface} .card[data-word="{word}"]').first


def control(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    """Clicks buttons in turn, each once the one before has been answered."""
    for name in names:
        control(page, name).click()
        expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def expect_piles(page, wanted, surface="#felt"):
    """Waits until a surface shows just these piles, with / between."""
    try:
        page.wait_for_function(f"([surface, wanted]) => ({_PILES})(surface) === wanted", arg=[surface, wanted])
    except TimeoutError:
        raise AssertionError(f"{surface} shows {page.evaluate(_PILES, surface)!r}, not {wanted!r}") from None


def point(element, across=0.5):
    box = element.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


class Finger:
    """Real touches, which the browser may take for scrolling. Playwright's own dragging sends mouse events."""

    def __init__(self, page):
        self._page, self._session = page, page.context.new_cdp_session(page)

    def touch(self, kind, at=None):
        points = [] if at is None else [{"x": at[0], "y": at[1]}]
        self._session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def hold(self, at, cards):
        """Rests on a card until so many are picked."""
        self._page.evaluate("window.isHolding = true")
        self.touch("Start", at)
        expect(self._page.locator('[aria-pressed="true"]')).to_have_count(cards)
        self._page.evaluate("window.isHolding = false")

    def slide(self, start, end):
        for part in (0.25, 0.5, 0.75, 1):
            self.touch("Move", [old + (new - old) * part for old, new in zip(start, end, strict=True)])
        self.touch("End")

    def drag(self, start, end):
        self.touch("Start", start)
        self.slide(start, end)


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], [node["html"] for node in one["nodes"][:3]]) for one in serious] == []
