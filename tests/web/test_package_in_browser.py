"""The JavaScript package in a real browser, from a static host."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from helpers.javascript import PACKAGE, needs_package, tool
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

_THINKING = """
import { init, Match } from "ENTRY";
window.thought = init().then(async () => {
  const [match, stopper] = [new Match({ variant: "rummikub", seed: 1 }), new AbortController()];
  while (!match.hint().cards.length) await match.inWorker().botMove("club");
  const before = match.moveCount;
  const endless = match.inWorker({ signal: stopper.signal }).botMove("expert:effort=10000");
  setTimeout(() => stopper.abort());
  const code = await endless.catch((error) => error.code);
  await match.inWorker().botMove("club");
  return [code, match.moveCount - before];
});
"""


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


def test_a_bundled_page_on_a_disk_thinks_in_a_worker_and_cancels(open_page, tmp_path):
    (tmp_path / "app.js").write_text(_THINKING.replace("ENTRY", (PACKAGE / "index.js").as_posix()))
    script = tool("esbuild", tmp_path / "app.js", "--bundle", "--minify")
    (tmp_path / "app.html").write_text(f"<script>{script}</script>", encoding="utf-8")
    page = open_page(SimpleNamespace(address=tmp_path.as_uri()), "/app.html")
    assert page.evaluate("thought") == ["cancelled", 1]


def test_the_solver_s_file_works_from_there_too(host, open_page):
    card(open_page(host, "/solver.html"), "r13", "#palette").wait_for()
