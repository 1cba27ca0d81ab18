"""The folder of results: who can open it, and getting deals and reports back from it."""

import base64
import re
import shutil
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import duckdb
import pandas
import polars
import pyarrow.parquet as pq
import pytest

import remeld
from helpers.simulation import QUICK, Patient, moody, plugin_text, rows, shards
from helpers.support import DATA, run
from remeld import studies

pytestmark = pytest.mark.lowest
STUDIES = {
    "deals": ({}, {"deals": 13, "seed": 2**64 - 1}),
    "rotations": ({}, {"deals": 12, "bots": "random,greedy,points", "rotate": True}),
    "matches": ({"players": [2, 3]}, {"matches": 4, "bots": "random,greedy,...", "rotate": True}),
    "sweep": ({"variant": ["carousel", "zap"], "max_play": [4, None], "players": [2, 3]}, {"deals": 3, "threads": 1}),
}


@pytest.fixture(scope="module", params=STUDIES)
def study(request, tmp_path_factory):
    folder, (over, arguments) = tmp_path_factory.mktemp("study") / "results", STUDIES[request.param]
    summaries = studies.sweep("carousel", over, **arguments, out=folder, records=f"{folder}.jsonl", shard_size=5)
    return folder, summaries


def test_pandas_polars_and_duckdb_open_the_folder_as_it_is(study):
    folder, summaries = study
    expected = [(row["index"], row["variant"], row["seed"], row["score_0"]) for row in rows(folder)]
    names = ["index", "variant", "seed", "score_0"]
    assert len({index for index, *_ in expected}) == len(expected) == sum(summary.deals for summary in summaries)
    assert list(pandas.read_parquet(folder)[names].itertuples(index=False, name=None)) == expected
    assert polars.read_parquet(folder).select(names).rows() == expected
    for source in (folder, folder / "*.parquet"):
        assert duckdb.read_parquet(str(source)).select(*names).fetchall() == expected


def test_each_row_agrees_with_its_record_and_replays_from_its_index(study):
    folder, summaries = study
    opened, lines = studies.load(folder), folder.with_suffix(".jsonl").read_text(encoding="utf-8").splitlines()
    assert opened.summaries == summaries
    assert opened.done == opened.total
    for row, line in zip(rows(folder), lines, strict=True):
        game = opened.game(row["index"])
        assert game.to_json() == line
        record, seats = game.record(), range(row["players"])
        assert all(row[name] == record[name] for name in ("variant", "players", "seed", "deal", "first", "end"))
        assert all(row[f"option_{name}"] == value for name, value in record["options"].items())
        assert [seat for seat in seats if row[f"won_{seat}"]] == record["winners"]
        assert row.get(f"score_{row['players']}") is None


def test_the_shard_size_changes_only_the_files(tmp_path):
    found = []
    for size in (1, 7, None):
        summary = remeld.simulate("machiavelli", **QUICK, deals=20, out=tmp_path / str(size), shard_size=size)
        found.append((summary, rows(tmp_path / str(size))))
    assert found[0] == found[1] == found[2]
    assert len(shards(tmp_path / "1")) == 20
    assert max(pq.read_metadata(shard).num_rows for shard in shards(tmp_path / "7")) <= 7


def test_the_largest_scores_are_stored_exactly(tmp_path):
    (tmp_path / "mine.py").write_text(plugin_text(penalty=-(10**10)), encoding="utf-8")
    summary = remeld.simulate(remeld.register(tmp_path / "mine.py"), deals=9, out=tmp_path / "r")
    assert studies.load(tmp_path / "r").summaries == [summary]
    assert summary.mean_scores[0] == sum(row["score_0"] for row in rows(tmp_path / "r")) / 9 < -(10**9)


def test_a_python_bot_must_be_given_again_to_replay(tmp_path):
    remeld.simulate("machiavelli", **QUICK, bots=[moody, Patient(2)], deals=5, threads=1, out=tmp_path)
    opened = studies.load(tmp_path)
    assert opened.game(3, [moody, Patient(2)]).result.turns == rows(tmp_path)[3]["turns"]
    with pytest.raises(remeld.InputError, match=r"unknown bot .moody.*give the run's bots"):
        opened.game(3)
    with pytest.raises(remeld.RecordError, match="now plays differently"):
        opened.game(3, Patient(30))
    with pytest.raises(remeld.InputError, match="from 0 to 4"):
        opened.game(5)


def test_an_index_past_the_end_of_a_match_has_no_deal(tmp_path):
    remeld.simulate("machiavelli", **QUICK, matches=2, out=tmp_path)
    with pytest.raises(remeld.InputError, match="no deal with the index 2"):
        studies.load(tmp_path).game(2)


def test_a_folder_in_format_1_always_opens(tmp_path):
    folder = DATA / "formats" / "results-1"
    opened, table = studies.load(folder), rows(folder)
    for setting, summary in enumerate(opened.summaries):
        ours = [row for row in table if row["setting"] == setting]
        assert (summary.variant, summary.players, summary.matches, summary.seed) == ("carousel", setting + 2, 6, 1)
        assert (summary.deals, summary.turns) == (len(ours), sum(row["turns"] for row in ours))
        assert summary.wins[1] == sum(row["match_won_1"] is True for row in ours)
        assert [pair.other for pair in summary.differences] == ["greedy"]
    assert opened.done == 12


def rewritten(path, change=lambda table: table, note=lambda text: text):
    table, text = pq.read_table(path), pq.read_metadata(path).metadata[b"remeld"]
    pq.write_table(change(table).replace_schema_metadata({"remeld": note(text)}), path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda shard: shard.write_bytes(shard.read_bytes()[:-9]), "damaged.*delete it"),
        (lambda shard: shard.write_bytes(b""), "damaged"),
        (lambda shard: rewritten(shard, change=lambda table: table.slice(1)), "gained or lost rows"),
        (lambda shard: rewritten(shard, note=lambda text: b"[" * 100_000), "damaged"),
        (lambda shard: rewritten(shard, note=lambda text: b'{"format": 4}'), "needs a newer version"),
        (lambda shard: rewritten(shard, note=lambda text: text.replace(b'"seed":1', b'"seed":2')), "another run"),
        (lambda shard: shard.rename(shard.with_name("part-000-000000000099.parquet")), "another run"),
        (lambda shard: shard.with_name("run.parquet").unlink(), "has no run.parquet"),
        (lambda shard: shutil.rmtree(shard.parent), "not a folder"),
    ],
)
def test_a_damaged_folder_is_refused(damage, cause, tmp_path):
    folder = shutil.copytree(DATA / "formats" / "results-1", tmp_path / "results")
    damage(shards(folder)[0])
    with pytest.raises(remeld.RecordError, match=cause):
        studies.load(folder)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_a_report_is_one_page_beside_the_folder(tmp_path):
    folder = shutil.copytree(DATA / "formats" / "results-1", tmp_path / "results")
    done, before = run("report", folder), sorted(folder.iterdir())
    assert (done.returncode, done.stdout) == (0, f"{tmp_path.resolve() / 'results.html'}\n")
    assert sorted(folder.iterdir()) == before
    page = Page(tmp_path / "results.html")
    assert len(page.links) >= 4
    for link in page.links:
        drawing = base64.b64decode(link.removeprefix("data:image/svg+xml;base64,"))
        assert ElementTree.fromstring(drawing).tag.endswith("svg")
    for summary in studies.load(folder).summaries:
        assert f"{summary.by_bot['random'].win_share:.2%}" in page.text
    assert "not finished" not in page.text


def test_a_report_keeps_names_as_text_and_owns_up_to_missing_deals(tmp_path):
    bot = Patient(1)
    bot.__name__ = name = r"<script>$\nope{$[/b]"
    summary = remeld.simulate(
        "machiavelli", **QUICK, bots=[bot, "greedy"], deals=2, threads=1, out=tmp_path / "r", shard_size=1
    )
    shards(tmp_path / "r")[1].unlink()
    page = Page(studies.load(tmp_path / "r").report(tmp_path / "page.html"))
    assert "script" not in page.tags
    assert name in page.text
    assert name in str(summary)
    assert "not finished: 1 of 2 deals" in page.text


def test_a_report_needs_no_plugin(tmp_path):
    (tmp_path / "mine.py").write_text(plugin_text(), encoding="utf-8")
    remeld.simulate(remeld.register(tmp_path / "mine.py"), deals=3, out=tmp_path / "r")
    assert run("report", tmp_path / "r", "--output", tmp_path / "page.html").returncode == 0
    assert "mine, 4 greedy players" in Page(tmp_path / "page.html").text


@pytest.mark.parametrize(
    ("module", "extra", "call"),
    [
        ("pyarrow", "data", lambda: remeld.simulate("zap", out="results")),
        ("pyarrow", "data", lambda: studies.load("results")),
        ("matplotlib", "data", lambda: studies.load(DATA / "formats" / "results-1").report("page.html")),
        ("distributed", "cluster", lambda: remeld.simulate("zap", cluster="an address")),
    ],
)
def test_a_missing_extra_says_what_to_install(module, extra, call, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(remeld.RemeldError, match=re.escape(f'pip install ".[{extra}]"')):
        call()
    assert not list(tmp_path.iterdir())


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    remeld.simulate("machiavelli", deals=2, out="~/results", records="~/records")
    assert studies.load("~/results").report("~/page.html") == home / "page.html"
    assert {"results", "records", "page.html"} <= {path.name for path in home.iterdir()}
    assert list(tmp_path.iterdir()) == [home]


def test_neither_a_report_nor_another_run_goes_inside_a_folder(tmp_path):
    remeld.simulate("machiavelli", deals=2, out=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for name in ("page.html", "run.parquet"):
        with pytest.raises(remeld.InputError, match="keep the report outside"):
            studies.load(tmp_path).report(tmp_path / name)
    with pytest.raises(remeld.InputError, match="keep other results outside"):
        remeld.simulate("machiavelli", deals=2, out=tmp_path / "later" / "second")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_settings_whose_bots_share_a_name_are_told_apart(tmp_path):
    studies.sweep("machiavelli", {"bots": [Patient(1), Patient(9)]}, **QUICK, deals=2, threads=1, out=tmp_path / "r")
    page = studies.load(tmp_path / "r").report().read_text(encoding="utf-8")
    assert re.findall("<summary>(.*?)</summary>", page) == ["machiavelli (setting 0)", "machiavelli (setting 1)"]


@pytest.mark.filterwarnings("error")
def test_a_plot_shows_a_name_in_any_script(tmp_path):
    bot = type("漢字\x1b", (Patient,), {})(1)
    remeld.simulate("machiavelli", bots=[bot, "greedy"], deals=2, threads=1, out=tmp_path / "r")
    page = studies.load(tmp_path / "r").report().read_text(encoding="utf-8")
    drawing = ElementTree.fromstring(base64.b64decode(re.findall('base64,([^"]*)', page)[0]))
    assert "漢字\\x1b" in drawing.itertext()
