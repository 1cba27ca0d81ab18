"""The JavaScript package in a real browser, from a static host."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from helpers.javascript import PACKAGE, needs_package
from helpers.pages import card

_PLAY = """async () => {
    const { Deal, init, solve } = await import(`${location.origin}/js/index.js`);
    await init();
    const deal = new Deal({ variant: "carousel" });
    while (!deal.isOver) deal.botMove();
    return [solve({ variant: "rummikub", hand: "r1 r2 r3 k9", opened: true }).cards, deal.ending.hands.length];
}"""
_PLAY_IN_A_WORKER = """play => new Promise((resolve) => {
    const source = new Blob([`(${play})().catch(String).then(postMessage)`], { type: "text/javascript" });
    new Worker(URL.createObjectURL(source), { type: "module" }).onmessage = ({ data }) => resolve(data);
})"""


@pytest.fixture(scope="module")
def host():
    needs_package()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=PACKAGE.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield SimpleNamespace(address=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def test_it_is_imported_with_no_bundler_in_a_page_and_in_a_worker(host, open_page):
    page = open_page(host, "/js/")
    assert page.evaluate(_PLAY) == page.evaluate(_PLAY_IN_A_WORKER, _PLAY) == [["r1", "r2", "r3"], 4]


def test_the_solver_s_file_works_from_there_too(host, open_page):
    card(open_page(host, "/solver.html"), "r13", "#palette").wait_for()
