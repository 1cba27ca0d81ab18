"""What `help()` shows of the classes that an app uses."""

import doctest
import inspect

import pytest

from remeld import Draft, Game, Match


@pytest.mark.parametrize("kind", [Game, Match, Draft])
def test_every_public_member_is_described_and_the_examples_run(kind):
    public = [name for name in vars(kind) if name[0] != "_" and name != "data"]
    assert [name for name in public if not inspect.getdoc(getattr(kind, name))] == []
    failed, attempted = doctest.testmod(inspect.getmodule(kind))
    assert (failed, attempted > 0) == (0, True)
