"""What `make js` writes, and the tools that run it."""

import subprocess

from helpers.support import ROOT
from helpers.tools import needs, needs_built

PACKAGE, OFFLINE_PAGE = ROOT / "dist" / "js", ROOT / "dist" / "play.html"


def needs_package():
    needs_built(PACKAGE / "index.js", "js")


def tool(name, *arguments, cwd=None):
    """The output of node, npm or tsc, which must succeed."""
    needs_package()
    needs(name)
    done = subprocess.run([name, *map(str, arguments)], capture_output=True, encoding="utf-8", cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
