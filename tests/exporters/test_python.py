import copy
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings

from exporters.conformance.runtimes import RUNTIMES
from model.chart import Event, ScriptLine, Speaker, State, Transition
from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.engine.core import configurations
from model.script.syntax.statements import format_speaker
from model.script.syntax.triggers import format_choice, format_event
from model.script.syntax.words import format_literal
from tests.support import strategies
from tests.support.charts import build, sample
from tests.support.exports import export_of, exported, python_class
from tests.support.plans import TracedGame, in_this_process, plan_for


def test_the_export_runs_and_pickles_where_cuechart_is_not_installed(tmp_path):
    (tmp_path / "horn_girl.py").write_bytes(exported(sample("horn_girl"), "python"))
    program = """
import pickle
from horn_girl import HornGirl
npc = HornGirl(host=None, seed=0)
npc.query()
npc = pickle.loads(pickle.dumps(npc))
print(npc.states, npc.take_cues()[0].speaker)
"""
    output = subprocess.check_output([sys.executable, "-S", "-E", "-c", program], cwd=tmp_path, text=True)
    assert output == "['Greeted'] Girl\n"


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("machine", "Machine"),
        ("line", "Line"),
        ("tables", "Tables"),
        ("fault", "Fault"),
        ("TABLES", "TABLES"),
        ("none", "NoneChart"),
        ("a_b", "AB"),
    ],
)
def test_a_key_may_be_a_name_that_the_engine_uses(key, name):
    kind = python_class(build({"A": {"enter": ": {1 + 1}"}}, key=key))
    assert (kind.__name__, kind().take_cues()[0].text) == (name, "2")


def test_a_chart_called_fault_can_still_have_its_faults_caught():
    exec(
        exported(build("A", "A -> A: go / n = 1 // n", variables=[{"name": "n"}], key="fault"), "python"),
        module := {},
    )
    assert module["__all__"] == ["Fault", "Fault_", "SnapshotError", "World"]
    with pytest.raises(module["Fault_"]):
        module["Fault"]().send("go")


@pytest.mark.parametrize(
    ("target", "key", "place"),
    [
        ("python", "guard", "."),
        ("python", "class", "."),
        ("python", "time", "characters"),
        ("python", "random", "characters"),
        ("lua", "guard", "."),
        ("lua", "end", "."),
        ("lua", "table", "characters"),
    ],
)
def test_the_lines_to_paste_work_whatever_the_key(tmp_path, target, key, place):
    export = export_of(build("A B", "A -> B: go", key=key), target)
    name, data = next(iter(export.files.items()))
    assert (f"{place}/{name}" in export.advice) == (place != ".")
    (tmp_path / place).mkdir(exist_ok=True)
    (tmp_path / place / name).write_bytes(data)
    command = {
        "python": [
            sys.executable,
            "-c",
            f"{export.advice}\nimport random\nrandom.seed()\nprint(npc.send('go'))",
        ],
        "lua": ["lua5.1", "-e", f"local host, seed\n{export.advice}\nprint(npc:send('go'))"],
    }[target]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).strip().lower() == "true"


def test_events_named_like_keywords_methods_or_each_other_all_work(tmp_path):
    names = ["tick", "class", "use key", "use_key", "use.key", "1st", "日本", "end"]
    chart = build("A", *(f"A -> : {name} / : {name}" for name in names))
    npc = python_class(chart)()
    for send in (npc.tick_, npc.class_, npc.use_key_, npc.use_key, npc.use_key__, npc.end):
        send()
    npc.tick()
    assert [each.text for each in npc.take_cues()] == [*names[:5], "end"]
    (tmp_path / "npc.lua").write_bytes(exported(chart, "lua"))
    program = (
        'local npc = require("npc").new(); print(npc:tick_(), npc:end_(), npc:send(io.read()), (npc:tick()))'
    )
    output = subprocess.check_output(["lua5.1", "-e", program], cwd=tmp_path, input="日本".encode())
    assert output.split() == [b"true", b"true", b"true", b"nil"]


@given(strategies.awkward_text)
@settings(max_examples=25)
def test_awkward_text_stays_text_in_python_lua_and_json(text):
    words = format_literal(f"{text}\n{text}")
    line = ScriptLine(id=f"line {text}", text=f"{format_speaker(text)}: {words}")
    chart = build("", note=f"{text}\n{text}", initial=text).put(
        State(id=text, name=text, note=text),
        Event(id="e", name=text),
        Speaker(id="s", name=text),
        Transition(id="t", source=text, trigger=format_event(text), actions=(line,)),
        Transition(id=f"choice {text}", source=text, trigger=format_choice(words)),
    )
    plans = [plan_for(chart, "start 0 0", ["send", text, {}], "save latest", "restore 0 latest", "look")]
    both = f"{text}\n{text}"
    for [run] in (in_this_process(plans, lambda _: python_class(chart)), RUNTIMES["lua5.1"](plans)):
        look = run[-1].result
        [said] = look.cues
        assert (look.states, said.speaker, said.text, look.choices[0].text) == ([text], text, both, both)
    assert json.loads(exported(chart, "json"))["phrases"][0]["parts"] == [both]


def test_markup_comes_as_spans():
    [line] = python_class(build({"A": {"enter": ": a{bold}b{italic}c{/italic}{pause}d"}}))().take_cues()
    assert line.spans == [
        ("a", ()),
        ("b", ("bold",)),
        ("c", ("bold", "italic")),
        ("", ("pause",)),
        ("d", ("bold",)),
    ]


def test_an_exception_in_a_query_undoes_the_step_and_one_in_a_command_keeps_later_cues():
    class Host:
        def ready(self):
            npc.tick()

        def wave(self):
            raise KeyError("no arm")

    declared = {"queries": [{"name": "ready"}], "commands": [{"name": "wave"}]}
    npc = python_class(build("A B", "A -> B: ask [ready()]", "A -> B: go /\nwave()\n: later", **declared))(
        Host()
    )
    with pytest.raises(RuntimeError, match="a query must not change"):
        npc.ask()
    with pytest.raises(KeyError):
        npc.go()
    assert (npc.states, [each.text for each in npc.take_cues()]) == (["B"], ["later"])


def test_a_choice_can_be_given_back_as_it_came():
    npc = python_class(build("A B C", 'A -> B: "One"', 'A -> C: "Two"'))()
    npc.choose(npc.choices[1])
    assert npc.states == ["C"]


def test_a_copy_is_independent():
    npc = python_class(sample("horn_girl"))()
    copy.deepcopy(npc).received()
    assert npc.states == ["Silent"]


@given(strategies.charts, strategies.steps)
@settings(max_examples=25)
def test_neither_a_tiny_cache_nor_single_ticks_nor_restoring_changes_a_run(chart, steps):
    def final(steps):
        player = TracedGame(character_class(compile_chart(chart)))
        trace = [player.row("start 0 0"), *(player.row(step) for step in steps if player.npc)]
        return "settles" not in str(trace) and "1,000" not in str(trace) and player.npc.snapshot()

    plain = final([*steps, ["tick", 40]])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(configurations, "CACHE_LIMIT", 60)
        assert plain == final(
            [
                *(each for step in steps for each in (step, "save latest", "restore 0 latest")),
                *[["tick", 1]] * 40,
            ]
        )
