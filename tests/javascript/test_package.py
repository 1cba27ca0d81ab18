"""The JavaScript package that `make js` writes, as users install it. The `.test.mjs` files here run in Node."""

import gzip
import json
import re
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

import remeld
from helpers.engine import Client
from helpers.javascript import PACKAGE, tool
from helpers.support import ROOT, run

MANUAL = (ROOT / "docs" / "javascript.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^```js\n(.*?)^```", MANUAL, re.MULTILINE | re.DOTALL)
GAME = next(code for code in EXAMPLES if "node:readline" in code)
# A little over its size, so that growth is noticed.
# For the usual entry, and for `remeld/slim`.
MOST_GZIPPED_BYTES = {"inline.js": 650_000, "remeld.wasm": 900_000}
# Prints TypeScript that holds real answers to the declared types, which refuse both a missing member and a further one.
TYPED_ANSWERS = """
import * as remeld from "remeld";
await remeld.init();
const typed = (type, value) => console.log(`(${JSON.stringify(value)}) satisfies ${type};`);
console.log('import type * as r from "remeld";');
const position = { variant: "rummikub", table: "r3 r4 r5 r6", heap: "k1 k2", hand: "b6 k6 k3" };
typed("r.About", remeld.about());
typed("r.Variant[]", remeld.variants());
typed("r.Rules", remeld.rules({ variant: "twist" }));
typed("r.Deck", remeld.deck({ variant: "twist" }));
typed("r.Layout", remeld.read(position));
typed("r.Answer", remeld.solve(position));
typed("r.Hint", remeld.hint(position));
typed("ReturnType<typeof r.plays>", remeld.plays(position));
typed("r.Arranged", remeld.arrange({ variant: "rummikub", cards: "r1 r2 r3", limit: 2 }));
for (const { name } of remeld.variants()) {
  const deal = new remeld.Deal({ variant: name, seed: 1 });
  typed("r.Action[]", deal.actions());
  typed('ReturnType<r.Deal["hint"]>', deal.hint());
  while (!deal.isOver) typed("r.Action", deal.botMove());
  typed("r.View", deal.view(0));
  typed("r.PublicView", deal.view(null));
  typed("r.DealEvent[]", deal.events(0));
  typed("r.Ending", deal.ending);
}
const match = new remeld.Match({ variant: "carousel", players: 2, seed: 1 });
match.resign(1);
typed("r.MatchResult", match.result);
typed("r.Standing", match.standing);
typed("r.DealEvent[]", match.events(0));
"""
MISTAKES = """
import { canGoOut, Deal, solve } from "remeld";
// @ts-expect-error
solve({ variant: "carousel", hand: 7 });
// @ts-expect-error
new Deal({ variant: "carousel" }).view(null).hand;
// @ts-expect-error
canGoOut({ variant: "carousel", hand: "7H", must_keep: "7H" });
"""
SOLVING = """
import { init, solve } from "ENTRY";
init(SOURCE).then(() => console.log(...solve({ variant: "carousel", table: "8H 9H TH", hand: "7H" }).cards));
"""
THINKING = """
import { init, Match } from "remeld";
init().then(async () => {
  const match = Match.fromCards({ variant: "carousel", hands: ["7H 2C", "9S"], table: "8H 9H TH", stock: "KD" });
  await match.inWorker().botMove("club");
  console.log(...(await match.inWorker().hint()).cards);
});
"""
SAVING = """
import { init, Match, variants } from "remeld";
await init();
for (const { name, players } of variants()) {
  const match = new Match({ variant: name, players: players[0], options: { match_deals: 2 }, seed: 2n ** 63n });
  match.data.names = ["Łukasz", null];
  while (match.deal === 0 || match.view(null).moves < 3) match.botMove("points");
  console.log(match.save());
  match.resign(1);
  while (!match.isOver) match.botMove();
  console.log(match.save());
}
"""
NAMES = """
import * as all from "remeld";
const classes = [all.Deal, all.Match, Object.getPrototypeOf(all.Match)];
console.log(...Object.keys(all), ...classes.flatMap(({ prototype }) => Reflect.ownKeys(prototype)));
"""
IN_A_WORKER = """
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { init, solve } from "remeld";
const position = { variant: "rummikub", hand: "r1 r2 r3 k9", opened: true };
if (isMainThread) new Worker(new URL(import.meta.url)).on("message", (cards) => console.log(...cards));
else parentPort.postMessage(await init().then(() => solve(position).cards));
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A folder in which the packed package is installed."""
    folder = tmp_path_factory.mktemp("app")
    quiet = "--offline", "--no-audit", "--no-update-notifier", f"--cache={folder / 'cache'}"
    (folder / "package.json").write_text('{"type": "module"}')
    tool("npm", "install", *quiet, "./" + tool("npm", "pack", *quiet, PACKAGE, cwd=folder).split()[-1], cwd=folder)
    return folder


def output_of(app, name, code):
    (app / name).write_text(code, encoding="utf-8")
    return tool("node", name, cwd=app)


def type_check(app, *names):
    flags = "--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext", "--target", "es2022"
    tool("tsc", *flags, *names, cwd=app)


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(path):
    assert re.search(r"^# pass [1-9]", tool("node", "--test-reporter=tap", path), re.MULTILINE)


def test_the_package_is_whole_and_has_not_grown(app):
    installed = app / "node_modules" / "remeld"
    assert json.loads((installed / "package.json").read_text())["version"] == remeld.__version__
    assert {"LICENSE", "README.md", "index.d.ts"} <= {path.name for path in installed.iterdir()}
    # An app downloads one of the two copies of the WebAssembly.
    scripts = [path for path in installed.glob("*.js") if path.name != "inline.js"]
    for name, most in MOST_GZIPPED_BYTES.items():
        assert sum(len(gzip.compress(path.read_bytes())) for path in [installed / name, *scripts]) <= most


def test_the_readme_links_to_no_page_that_the_package_lacks(app):
    readme = (app / "node_modules" / "remeld" / "README.md").read_text(encoding="utf-8")
    assert re.findall(r"\]\((?!https:|#)[^)]*", readme) == []
    assert "the engine (`docs/engine.md`)" in readme


def test_it_works_in_a_worker_thread(app):
    assert output_of(app, "worker.js", IN_A_WORKER) == "r1 r2 r3\n"


@pytest.mark.parametrize(
    ("flags", "bundle"),
    [
        (["--platform=node", "--format=esm"], "bundle.mjs"),
        (["--platform=node", "--format=cjs"], "bundle.cjs"),
        (["--platform=browser", "--format=iife", "--minify"], "bundle.js"),
    ],
)
def test_a_bundle_works_by_itself_and_so_does_its_worker(app, tmp_path, flags, bundle):
    (app / "entry.js").write_text(THINKING)
    tool(
        "esbuild",
        "entry.js",
        "--bundle",
        "--log-override:empty-import-meta=error",
        *flags,
        f"--outfile={tmp_path / bundle}",
        cwd=app,
    )
    assert tool("node", bundle, cwd=tmp_path) == "7H\n"


@pytest.mark.parametrize("entry", ["remeld", "remeld/slim"])
def test_init_takes_a_path_or_a_url(app, entry):
    path = app / "node_modules" / "remeld" / "remeld.wasm"
    for source in (str(path), str(path.relative_to(app)), path.as_uri()):
        assert (
            output_of(app, "source.js", SOLVING.replace("ENTRY", entry).replace("SOURCE", json.dumps(source))) == "7H\n"
        )


def test_a_bundle_of_the_slim_entry_has_no_webassembly(app):
    (app / "slim.js").write_text(SOLVING.replace("ENTRY", "remeld/slim").replace("SOURCE", '"remeld.wasm"'))
    assert len(tool("esbuild", "slim.js", "--bundle", cwd=app)) < 30_000


def test_its_package_json_is_exported(app):
    code = 'console.log(require("remeld/package.json").version)'
    assert output_of(app, "version.cjs", code).strip() == remeld.__version__


def test_the_declarations_need_neither_the_dom_nor_node(app):
    for name, entry in (("usual.ts", "remeld"), ("slim.ts", "remeld/slim")):
        (app / name).write_text(
            f'import {{ init, Deal }} from "{entry}"; await init("a"); new Deal({{ variant: "a" }});'
        )
    type_check(app, "--lib", "es2022", "usual.ts", "slim.ts")


def test_the_declarations_fit_real_answers_and_catch_mistakes(app):
    (app / "answers.ts").write_text(output_of(app, "answers.js", TYPED_ANSWERS) + MISTAKES, encoding="utf-8")
    type_check(app, "answers.ts")


def test_the_examples_of_the_manual_print_what_it_says(app):
    for arguments, name in re.findall(r"^remeld (.*) > (\S+)$", MANUAL, re.MULTILINE):
        (app / name).write_text(run(*arguments.split(), cwd=ROOT, check=True).stdout, encoding="utf-8")
    code = "".join(code for code in EXAMPLES if code != GAME)
    assert output_of(app, "manual.js", code).splitlines() == re.findall(r"console\.log.* // (.*)", code)


def test_python_opens_each_variants_save_and_writes_the_same_text(app):
    saves = output_of(app, "saving.js", SAVING).splitlines()
    assert len(saves) > 20
    assert [remeld.Match.from_json(text).to_json() for text in saves] == saves


@pytest.mark.parametrize("variant", ["rummikub", "carousel"])
def test_the_manuals_game_can_be_played_to_its_end(app, variant):
    """The player follows the hints, after one mistake. Python's engine is given the same moves."""
    assert len(GAME.splitlines()) <= 30
    (app / "game.js").write_text(GAME.replace("players: 2", "players: 2, seed: 3"), encoding="utf-8")
    call, pipes = Client(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    status = call("create", variant=variant, players=2, seed=3, match=True)
    with subprocess.Popen(["node", "game.js", variant], cwd=app, encoding="utf-8", **pipes) as game:

        def answer_to(line):
            print(line, file=game.stdin, flush=True)
            return "".join(takewhile(lambda letter: letter not in ("", ">"), iter(lambda: game.stdout.read(1), None)))

        while game.stdout.read(1) not in ("", ">"):
            pass
        assert re.search("xyz|not allowed now", answer_to("xyz"))
        while not status["is_over"]:
            if status["to_move"] == 1:
                status = call("bot_move", game=1, bot="ladder:level=5")["status"]
                continue
            cards, word = re.search(r"You can lay: (.*)\n(?s:.*)lay, or (\w+)", answer_to("hint")).groups()
            status = call("apply", game=1, move=word if cards == "nothing" else {"cards": cards})["status"]
            shown = answer_to(word if cards == "nothing" else cards)
    assert (game.returncode, shown.split("Final scores:")[1].split()) == (0, list(map(str, status["result"]["scores"])))


def test_the_manual_names_all_that_the_package_exports(app):
    names = set(output_of(app, "names.js", NAMES).split()) - {"constructor", "journal", "withData"}
    assert [name for name in sorted(names) if not re.search(rf"`(new )?{name}\b", MANUAL)] == []
