from importlib import import_module

import pytest

from tests.support.charts import SAMPLES


@pytest.fixture
def script(monkeypatch):
    """Imports a module of `scripts/`, where they import each other by their bare names."""
    monkeypatch.syspath_prepend(SAMPLES.parent / "scripts")
    return import_module
