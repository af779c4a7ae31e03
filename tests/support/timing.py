"""Keeps window tests from depending on how fast the machine is, and finds those that do."""

import random
import time

import pytest

PATIENCE = 120_000
_DELAYS = (0, 0, 0.05, 0.3, 1.2)


def pytest_addoption(parser):
    parser.addoption(
        "--jitter",
        metavar="SEED",
        help="make background jobs and the tests that wait for them late at random",
    )


@pytest.fixture
def qtbot(qtbot, request, monkeypatch):
    """Its `waitUntil` is patient enough for a busy machine."""
    wait_until, seed = qtbot.waitUntil, request.config.getoption("jitter")
    chance = random.Random(f"{seed} {request.node.nodeid}")

    def wait(condition):
        wait_until(condition, timeout=PATIENCE)
        if seed:
            qtbot.wait(int(1000 * chance.choice(_DELAYS)))
            wait_until(condition, timeout=PATIENCE)

    qtbot.waitUntil = wait
    if seed:
        _delay_background_jobs(monkeypatch, chance)
    return qtbot


def _delay_background_jobs(monkeypatch, chance):
    from editor.core.background import Background

    start = Background.start

    def start_late(self, work, done):
        delay = chance.choice(_DELAYS)

        def late(cancelled):
            time.sleep(delay)
            return work(cancelled)

        start(self, late, done)

    monkeypatch.setattr(Background, "start", start_late)
