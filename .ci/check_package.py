"""Checks Remeld as users install it: the sdist, the wheel built from it, and that wheel in a fresh environment.

`check_package.py` builds both, tests the wheel with the oldest dependencies that it allows, and installs from git.
`check_package.py WHEEL` checks only a wheel that is already built.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import venv
import zipfile
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VARIANTS = sorted(path.stem for path in (ROOT / "plugins").glob("*.py"))
JUNK = re.compile(
    r"(^|/)(\.git|\.venv|target|dist|__pycache__|node_modules|\.\w+_cache|\.hypothesis|\.benchmarks|[^/]+\.egg-info)/"
    r"|\.(so|pyd|pyc|whl|log|orig|rej)$|~$|\.DS_Store$|^python/remeld/variants/[a-z]"
)
MOST_SDIST_BYTES = 3_000_000
OLDEST_PYTHON = (3, 11)
SEED = 7
# These builds check what is packed. `make install` shows that the crate optimises, which takes minutes.
QUICK_BUILDS = {
    "CARGO_TARGET_DIR": str(ROOT / "target" / "package"),
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "CARGO_PROFILE_RELEASE_LTO": "off",
}
# Holds what examples/deal.rs printed to the same deal. The two may write a hand in different notations.
SAME_DEAL_IN_PYTHON = """
import re, sys, remeld
game, bot = remeld.Game(sys.argv[1], seed=int(sys.argv[2])), remeld.bot("greedy")
assert list(game.hands) == list(map(remeld.CardSet, re.findall(" is dealt (.*)", sys.argv[3])))
while not game.is_over:
    game.apply(bot.choose(game.view(game.seat)))
assert list(map(game.rules.points, game.hands)) == list(map(int, re.findall(" is left with (.*) points", sys.argv[3])))
"""


def require(holds, what, found=""):
    if not holds:
        sys.exit(f"FAILED: {what}\n{found}")
    print(f"ok: {what}", flush=True)


def run(*command, status=0, **keywords):
    """The finished command, which must end with `status`."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **keywords)
    if done.returncode != status:
        sys.exit(f"FAILED: {' '.join(done.args)} gave status {done.returncode}\n{done.stdout}{done.stderr}")
    return done


def build(folder):
    """Builds the sdist, and the wheel from that."""
    cache = QUICK_BUILDS | dict(os.environ)
    # An sdist's files have old dates, so cargo would take an earlier build of the crate as current.
    run("cargo", "clean", "--release", "--package", "remeld", cwd=ROOT, env=cache)
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder, env=cache)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def check_sdist(sdist):
    with tarfile.open(sdist) as archive:
        names = [name.partition("/")[2] for name in archive.getnames()]
    junk = [name for name in names if JUNK.search(name)]
    require(not junk, "the sdist holds no junk", junk)
    require(sdist.stat().st_size < MOST_SDIST_BYTES, "the sdist is small", sdist.stat().st_size)
    require({"LICENSE", "README.md", "Cargo.lock"} <= set(names), "the sdist has its licence and lock file", names)


def check_wheel(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if not name.endswith("/")}
    require("-cp311-abi3-" in wheel.name, "one wheel serves Python 3.11 and later", wheel.name)
    package = ROOT / "python"
    sources = {path.relative_to(package).as_posix() for path in package.rglob("*") if path.is_file()}
    wanted = {name for name in sources if not JUNK.search(f"python/{name}")}
    wanted |= {"remeld/py.typed", "remeld/_core.pyi", *(f"remeld/variants/{name}.py" for name in VARIANTS)}
    require(wanted <= names, "the wheel has every module and variant, py.typed and the stubs", wanted - names)
    others = [name for name in names - wanted if not re.match(r"remeld/_core\.|remeld-[^/]+\.dist-info/", name)]
    require(not others, "the wheel holds nothing else", others)


class Install:
    """A fresh virtual environment with Remeld and its base dependencies, away from the checkout."""

    def __init__(self, folder, source, **variables):
        self.folder = folder
        self._scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self._variables = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        self._variables = variables | self._variables
        venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
        self.add(source)

    def add(self, *requirements):
        self.run("python", "-m", "pip", "install", "--no-compile", *requirements)

    def run(self, program, *arguments, status=0):
        return run(self._scripts / program, *arguments, status=status, cwd=self.folder, env=self._variables)

    def json(self, *arguments):
        return json.loads(self.run("remeld", *arguments, "--json").stdout)


def check_commands(install):
    home = install.run("python", "-c", "import remeld.variants.zap as zap; print(zap.__file__)").stdout.strip()
    require(Path(home).resolve().is_relative_to(install.folder), "the variants come from the wheel", home)
    listed = sorted(variant["name"] for variant in install.json("variants"))
    require(listed == VARIANTS, f"it finds all {len(VARIANTS)} variants", listed)
    answer = install.json("solve", "carousel", "--table", "8H 9H JK=TH", "--hand", "7H TC TS")
    require(sorted(answer["cards"]) == ["7H", "TC", "TS"], "it solves", answer)
    for name in VARIANTS:
        summary = install.json("simulate", name, "--players", 4, "--deals", 50, "--seed", 1)
        require(summary["deals"] == 50 and sum(summary["wins"]) > 0, f"it simulates {name}", summary)


def check_missing_extras(install, address):
    simulate = ["remeld", "simulate", "machiavelli", "--deals", 10, "--seed", 1]
    for extra, command, status in [
        ("data", [*simulate, "--out", "study"], 2),
        ("data", ["remeld", "report", "."], 2),
        ("cluster", [*simulate, "--cluster", address], 2),
        ("web", ["remeld", "serve"], 2),
        ("rl", ["python", "-c", "import remeld.env"], 1),
    ]:
        said = " ".join(install.run(*command, status=status).stderr.split())
        require(f'pip install ".[{extra}]"' in said, f"`{' '.join(map(str, command))}` asks for {extra}", said)


def check_rust_example(install):
    example = ["cargo", "run", "--quiet", "--locked", "--profile", "test", "--example", "deal", "--"]
    for name in VARIANTS:
        text = install.run("remeld", "rules", name, "--json").stdout
        (path := install.folder / f"{name}.json").write_text(text, encoding="utf-8")
        in_rust = run(*example, path, SEED, cwd=ROOT).stdout
        require("the deal ends" in in_rust, f"the Rust example plays {name}", in_rust)
        if not json.loads(text)["move_hooks"]:
            install.run("python", "-c", SAME_DEAL_IN_PYTHON, name, SEED, in_rust)
            print(f"ok: Rust and Python play the same deal of {name}", flush=True)


def check_lowest_versions(install):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = [*project["project"]["dependencies"], *chain(*project["project"]["optional-dependencies"].values())]
    require(all(">=" in need for need in needs), "every dependency has a lower bound", needs)
    install.add(*(need.replace(">=", "==") for need in needs), *project["dependency-groups"]["test"])
    install.run("pytest", "-m", "lowest", "-n", "2", "--dist", "loadfile", "-p", "no:cacheprovider", ROOT / "tests")
    print("ok: the tests marked `lowest` pass with the oldest dependencies", flush=True)


def check_git_install(folder):
    """From a commit of the working tree, so that a needed file which git ignores is missed."""
    git = "git", f"--git-dir={folder / 'remeld.git'}"
    run("git", "init", "--bare", folder / "remeld.git")
    run(*git, f"--work-tree={ROOT}", "add", "--all", cwd=ROOT)
    author = "-c", "user.name=check", "-c", "user.email=", "-c", "commit.gpgsign=false"
    run(*git, f"--work-tree={ROOT}", *author, "commit", "--no-verify", "--message", "Check", cwd=ROOT)
    install = Install(folder, f"git+{(folder / 'remeld.git').as_uri()}", **QUICK_BUILDS)
    listed = sorted(variant["name"] for variant in install.json("variants"))
    require(listed == VARIANTS, "an install from git has every variant", listed)
    require(install.json("simulate", "zap", "--deals", 2)["deals"] == 2, "an install from git plays")


def main(wheel=None):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        if is_ours := wheel is None:
            sdist, wheel = build(folder)
            check_sdist(sdist)
        wheel = Path(wheel).resolve()
        check_wheel(wheel)
        install = Install(folder, wheel)
        check_commands(install)
        with socket.create_server(("127.0.0.1", 0)) as unused:
            check_missing_extras(install, f"127.0.0.1:{unused.getsockname()[1]}")
        check_rust_example(install)
        if is_ours:
            # The oldest dependencies have no wheels for later Pythons.
            if sys.version_info[:2] == OLDEST_PYTHON:
                check_lowest_versions(install)
            check_git_install(folder / "from-git")


if __name__ == "__main__":
    main(*sys.argv[1:])
