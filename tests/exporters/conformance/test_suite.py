"""The conformance cases, on every runtime. Each runtime is started once."""

import shutil
import subprocess
from functools import partial

import pytest

from exporters.conformance.runtimes import RUNTIMES, in_python
from exporters.conformance.suite import case_groups, check_runtime, load_cases
from tests.support.plans import LUAS, in_this_process


def failures(runtime, groups=()):
    with load_cases(groups) as cases:
        mismatches = check_runtime(cases, runtime)
    return {case.name: mismatch for case, mismatch in zip(cases, mismatches, strict=True) if mismatch}


@pytest.fixture
def python2(monkeypatch):
    monkeypatch.setenv("PYENV_VERSION", "2.7")
    python = shutil.which("python2")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip("Python 2.7 is not installed")
    return python


@pytest.mark.parametrize("group", case_groups())
def test_on_the_simulators_engine(group):
    assert failures(in_this_process, [group]) == {}


@pytest.mark.parametrize("runtime", ["python", *LUAS])
def test_on_an_export(runtime):
    assert failures(RUNTIMES[runtime]) == {}


def test_on_the_python_export_under_python_2(python2):
    assert failures(partial(in_python, interpreter=[python2])) == {}


def test_each_case_has_its_own_name_and_ends_with_an_expectation():
    with load_cases() as cases:
        assert len({each.name for each in cases}) == len(cases)
        assert [each.name for each in cases if each.rows[-1].end != len(each.plan.steps)] == []
