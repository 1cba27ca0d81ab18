"""The C library's boundary, and the examples that use it."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import remeld
from helpers.c import DIST, CClient, called, library
from helpers.engine import Client
from helpers.support import ROOT
from helpers.tools import needs

MANUAL = (ROOT / "docs" / "c.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples" / "c" / "match.c"
STRICT = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{DIST}"]
STATIC = [DIST / "libremeld.a", "-lpthread", "-ldl", "-lm"]
SHARED = [f"-L{DIST}", "-lremeld", f"-Wl,-rpath,{DIST}"]
LEAKED = 99
FORGETFUL = """
#include "remeld.h"
int main(void) {
    RemeldEngine *engine = remeld_engine_new();
    char *reply;
    for (int round = 0; round < 9; round++) remeld_call(engine, "about", "{}", &reply);
    remeld_engine_free(engine);
}
"""


@pytest.fixture(autouse=True)
def _built():
    library()


def ran(*command, status=0, **keywords):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **keywords)
    assert done.returncode == status, done.stdout[-2000:] + done.stderr
    return done


def checked_for_leaks(source, folder, *arguments, status=0):
    """With valgrind, or where there is none with the compiler's own checker."""
    program, valgrind = folder / "program", shutil.which("valgrind")
    ran("cc", *STRICT, *([] if valgrind else ["-fsanitize=address"]), source, *SHARED, "-o", program)
    checker = [valgrind, "--quiet", "--leak-check=full", f"--error-exitcode={LEAKED}"] if valgrind else []
    return ran(*checker, program, *arguments, status=status, env=os.environ | {"ASAN_OPTIONS": f"exitcode={LEAKED}"})


def require_pythons_match(output, variant="rummikub", seed=7, follows_hints=False):
    call = Client()
    status, seats = call("create", variant=variant, players=3, seed=seed, match=True, options={"match_deals": 2}), []
    while not status["is_over"]:
        seats.append(str(status["to_move"]))
        if not (follows_hints and status["to_move"] == 0):
            status = call("bot_move", game=1)["status"]
        elif (hint := call("hint_move", game=1))["cards"]:
            status = call("apply", game=1, move={"table": hint["table"]})["status"]
        else:
            status = call("default_move", game=1)["status"]
    assert re.findall(r"^seat (\d):", output, re.M) == seats
    assert list(map(int, re.findall(r"scores (\S+)", output))) == status["result"]["scores"]


@pytest.mark.parametrize("variant", ["rummikub", "twist"])
def test_the_c_example_plays_pythons_match_and_leaks_nothing(variant, tmp_path):
    require_pythons_match(checked_for_leaks(EXAMPLE, tmp_path, variant, 5).stdout, variant, 5)


def test_an_error_leaks_nothing_either(tmp_path):
    assert "zap" in checked_for_leaks(EXAMPLE, tmp_path, "zap", status=1).stderr


def test_the_checker_finds_a_leak(tmp_path):
    (source := tmp_path / "forgetful.c").write_text(FORGETFUL)
    checked_for_leaks(source, tmp_path, status=LEAKED)


def test_the_static_library_plays_and_scores_pythons_match(tmp_path):
    ran("cc", *STRICT, EXAMPLE, *STATIC, "-o", tmp_path / "match")
    require_pythons_match(ran(tmp_path / "match").stdout)


def test_the_c_sharp_example_plays_and_scores_pythons_match(tmp_path):
    needs("mcs", "mono")
    program, variables = tmp_path / "Program.exe", os.environ | {"LD_LIBRARY_PATH": str(DIST)}
    sources = sorted((ROOT / "examples" / "csharp").glob("*.cs"))
    ran("mcs", "-warnaserror", "-r:System.Runtime.Serialization", f"-out:{program}", *sources, env=variables)
    require_pythons_match(ran("mono", program, env=variables).stdout, follows_hints=True)
    assert "“x”" in ran("mono", program, "“x”", status=1, env=variables | {"LC_ALL": "C.UTF-8"}).stderr


def test_the_manuals_program_runs_as_c_and_as_c_plus_plus(tmp_path):
    needs("c++")
    (source := tmp_path / "solve.c").write_text(re.search(r"```c\n(.*?)```", MANUAL, re.S)[1])
    for compiler in (["cc", *STRICT], ["c++", f"-I{DIST}", "-xc++"]):
        ran(*compiler, source, *SHARED, "-o", tmp_path / "solve")
        assert ran(tmp_path / "solve").stdout.strip() in MANUAL


def test_the_manual_names_every_function_of_the_header():
    declared = set(re.findall(r"(remeld_\w+)\(", (DIST / "remeld.h").read_text(encoding="utf-8")))
    assert declared == set(re.findall(r"^\| `(remeld_\w+)", MANUAL, re.M))
    assert library().remeld_version().decode() == remeld.__version__


def test_null_pointers_and_bad_text_give_errors():
    call = CClient()
    for arguments, code, cause in [
        ((None, b"about", b"{}"), "bad_params", "`engine` is a null"),
        ((call.engine, None, b"{}"), "bad_params", "`method` is a null"),
        ((call.engine, b"about", None), "bad_params", "`params` is a null"),
        ((call.engine, b"ab\xffout", b"{}"), "not_json", "`method` is not UTF-8"),
        ((call.engine, b"solve", b'{"hand": "\xed\xa0\x80"}'), "not_json", "`params` is not UTF-8"),
        ((call.engine, b"solve", b'{"hand": '), "not_json", "JSON"),
        ((call.engine, b"solve", b"[" * 100_000), "not_json", "JSON"),
        ((call.engine, b"solve", b"7"), "bad_params", "an object"),
        ((call.engine, b"solve", b'{"variant": "tahiti", "hand": "\\ud800"}'), "bad_params", "hand"),
        ((call.engine, b"solve", b'{"variant": "tahiti", "hand": "7\\u0000"}'), "bad_card", "not a card"),
        ((call.engine, b"", b""), "unknown_method", "solve"),
    ]:
        number, error = called(*arguments)
        assert (number, error["data"]["code"], cause in error["message"]) == (error["code"], code, True), error
    assert library().remeld_call(call.engine, b"create", b'{"variant": "tahiti"}', None) == -32602
    library().remeld_engine_free(None)
    library().remeld_text_free(None)
    assert called(call.engine, b"games", b"") == (0, [])


def test_threads_may_share_an_engine():
    def played(call, seed):
        status = call("create", variant="carousel", seed=seed)
        while not status["is_over"]:
            status = call("bot_move", game=status["game"])["status"]
        return status["result"]

    shared = CClient()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda seed: played(shared, seed), range(16)))
    assert together == [played(CClient(), seed) for seed in range(16)]
