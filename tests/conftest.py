import pytest

from remeld import _registry


@pytest.fixture(autouse=True)
def _own_plugins(monkeypatch):
    """A plugin that one test registers is gone for the next."""
    monkeypatch.setattr(_registry, "_current", _registry.registry())
