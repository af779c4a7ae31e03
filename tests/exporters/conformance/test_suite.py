"""The conformance cases, on every runtime. Each runtime is started once."""

import shutil
import subprocess
from functools import partial

import pytest

from exporters.conformance.runtimes import RUNTIMES, driver_source, in_python, run_driver
from exporters.conformance.suite import case_groups, check_runtime, load_cases
from tests.support.dotnet import CSHARP
from tests.support.godot import needs_godot, strictly_in_godot
from tests.support.plans import LUAS, in_this_process
from tests.support.renpy_harness.game import on_every_renpy

# Ren'Py 7 is not packaged, so a few empty objects stand in for it.
WITHOUT_RENPY = r"""
import io
class renpy:
    has_label = staticmethod(lambda name: False)
    get_filename_line = staticmethod(lambda: ("script.rpy", 1))
    write_log = staticmethod(lambda _, text: warnings.warn(text[14:].encode("utf-8"), RuntimeWarning))
    not_infinite_loop = staticmethod(lambda seconds: None)
    session = {}
    class game: post_init = []
    class config: developer, start_callbacks = False, []
    class python:
        StoreDict = dict
        class StoreModule(object):
            def __init__(self, names): self.__dict__ = names
def load_early_blocks(path):
    class preferences: language = None
    names = dict(renpy=renpy, python_dict=dict, list=list, object=object, _preferences=preferences)
    renpy.store = renpy.python.StoreModule(names)
    script = io.open(path, encoding="utf-8").read().replace("\npython early", "\ninit -9999 python")
    pieces = re.split(r"(?m)^init (-\d+) python.*\n", script)[1:]
    for _, block in sorted(zip(pieces[::2], pieces[1::2]), key=lambda each: int(each[0])):
        eval(compile("if True:\n" + block, "export", "exec"), names, {})
    [Npc] = [each.Npc for name, each in names.items() if name.startswith("cuechart_")]
    def kind(host, seed, **tuning):
        npc = Npc(host or False, seed, **tuning)
        npc.states
        return npc
    kind.restore = lambda data, host: Npc.restore(data, host or False)
    kind.World = sys.modules[Npc.__module__].World
    return kind
main(sys.argv[1], load_early_blocks)
"""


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


@pytest.mark.parametrize("runtime", ["python", *LUAS, "js", CSHARP])
def test_on_an_export(runtime):
    assert failures(RUNTIMES[runtime]) == {}


@needs_godot
def test_in_godot_with_no_warning_or_leak():
    assert failures(strictly_in_godot) == {}


def test_on_the_python_export_under_python_2(python2):
    assert failures(partial(in_python, interpreter=[python2])) == {}


@on_every_renpy
def test_on_the_renpy_export_in_the_real_engine():
    assert failures(RUNTIMES["renpy"]) == {}


def test_on_the_python_inside_the_renpy_export_under_python_2(python2, tmp_path):
    script = tmp_path / "driver.py"
    script.write_text(driver_source("python_entry") + WITHOUT_RENPY, "utf-8")
    # Changing the language needs the real engine.
    groups = [each for each in case_groups() if each != "languages"]
    assert failures(partial(run_driver, [python2, script], "renpy"), groups) == {}


def test_each_case_has_its_own_name_and_ends_with_an_expectation():
    with load_cases() as cases:
        assert len({each.name for each in cases}) == len(cases)
        assert [each.name for each in cases if each.rows[-1].end != len(each.plan.steps)] == []
