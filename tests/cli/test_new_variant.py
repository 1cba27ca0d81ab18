"""The package that `remeld new-variant` writes, and the tutorial that builds on it."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from helpers.authoring import with_path
from helpers.support import ROOT, run

EXAMPLE = ROOT / "examples" / "remeld-scarlet"


def python(*arguments, **keywords):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(package, site):
    """Installs a package with pip, and gives the environment that has it."""
    python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--target", site, package)
    return with_path(site)


def files(folder):
    names = ("pyproject.toml", "README.md", "*.py", "tests/*.py")
    return {path.name: path.read_text(encoding="utf-8") for name in names for path in folder.glob(name)}


def test_a_new_package_installs_and_passes_as_it_is(tmp_path):
    assert "pip install -e ./remeld-my-game" in run("new-variant", "my-game", cwd=tmp_path).stdout
    package = tmp_path / "remeld-my-game"
    env = installed(package, tmp_path / "site")
    assert "1 passed" in python("-m", "pytest", cwd=package, env=env)
    shutil.rmtree(package)
    assert json.loads(run("simulate", "my-game", "--deals", 20, "--json", env=env).stdout)["deals"] == 20
    assert "my-game passes" in run("check-variant", "my-game", "--deals", 1, env=env).stdout
    assert "already a variant" in run("new-variant", "my_game", cwd=tmp_path, env=env).stderr


def test_the_example_installs_and_is_played(tmp_path):
    env = installed(shutil.copytree(EXAMPLE, tmp_path / "copy"), tmp_path / "site")
    records = tmp_path / "deals.jsonl"
    done = run("simulate", "scarlet", "--deals", 10, "--seed", 1, "--records", records, env=env)
    assert done.returncode == 0
    moves = [move for line in records.read_text().splitlines() for move in json.loads(line)["moves"]]
    plays = [move["cards"] for move in moves if move["action"] == "play"]
    assert len(plays) > 50
    assert all(any(card[1] in "DH" for card in cards) for cards in plays)
    assert run("replay", records, env=env).returncode == 0


@pytest.mark.parametrize(
    "name", ["", "Mine", "9lives", "../up", "a b", "end-", "é", "a\n", "x" * 41, "zap", "finagle", "taken"]
)
def test_a_bad_or_taken_name_writes_nothing(name, tmp_path):
    (tmp_path / "remeld-taken").mkdir()
    done = run("new-variant", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert [path.name for path in tmp_path.rglob("*")] == ["remeld-taken"]


def test_the_tutorial_runs_and_ends_at_the_example(tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    package, steps, ran = tmp_path / "remeld-scarlet", [], []
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "python" and "def test_" in block:
            (package / "tests" / "test_scarlet.py").write_text(block, encoding="utf-8")
        elif language == "python":
            steps.append(block)
            (package / "remeld_scarlet.py").write_text("\n\n".join(steps), encoding="utf-8")
        for program, *arguments in map(shlex.split, block.splitlines() if language == "sh" else ()):
            if program == "pytest":
                assert "3 passed" in python("-m", "pytest", cwd=package)
            elif program == "remeld" and arguments[0] == "new-variant":
                assert run(*arguments, cwd=tmp_path).returncode == 0
            elif program == "remeld":
                # In place of the editable install, which would change the environment of the tests.
                arguments += ["--effort", "0.02"] * (arguments[0] == "playtest")
                done = run(*arguments, "--plugin", "remeld_scarlet.py", cwd=package)
                assert (done.returncode, "scarlet" in done.stdout) == (0, True), done.stderr
                ran.append(arguments[0])
    assert {"variants", "rules", "simulate", "check-variant", "playtest"} <= {*ran}
    assert files(package) == files(EXAMPLE)
