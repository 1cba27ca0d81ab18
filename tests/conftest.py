import os
import random
import signal
import sysconfig
from collections import Counter

import pytest

from remeld._play import game as _game
from remeld._variants import registry as _registry

# A run in the background inherits an ignored Ctrl-C, which the tests of interrupting need.
signal.signal(signal.SIGINT, signal.default_int_handler)
# `make tools` installs its programs beside Python's.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


def pytest_addoption(parser):
    parser.addoption("--leave-nothing-out", action="store_true", help="fail if any test is skipped")


def _left_out(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    reports = reporter.stats.get("skipped", []) if reporter else []
    return Counter(report.longrepr[2].removeprefix("Skipped: ") for report in reports)


def pytest_terminal_summary(terminalreporter, config):
    if reasons := _left_out(config):
        terminalreporter.section("Left out")
        for reason, count in reasons.items():
            terminalreporter.line(f"{count} test{'s' * (count > 1)}: {reason}")
        terminalreporter.line("`make tools` installs every tool that the tests use. It needs micromamba.")


def pytest_sessionfinish(session):
    if session.config.getoption("--leave-nothing-out") and _left_out(session.config):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _own_plugins(monkeypatch):
    """A plugin that one test registers is gone for the next."""
    monkeypatch.setattr(_registry, "_current", _registry.registry())


@pytest.fixture(autouse=True)
def _own_luck(monkeypatch, request):
    """Games without a seed differ from each other, but not from one run of a test to the next."""
    monkeypatch.setattr(_game, "urandom", random.Random(request.node.nodeid).randbytes)
