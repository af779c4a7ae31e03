"""What is particular to JavaScript. The conformance tests run on it too."""

import json
import re
import shutil
import subprocess

import pytest

from editor.cli import main
from exporters.js.runtime import character_members
from exporters.writing import write_export
from tests.docs.pages import blocks, text_of
from tests.support.awkward import awkward_chart
from tests.support.charts import SAMPLES, build, sample
from tests.support.exports import export_of

WALKER = build(
    {"Walk": {"kind": "scene", "scene": ["steps = await walk(3)"]}, "There": {}, "Lost": {}, "Stopped": {}},
    "Walk -> There: done",
    "Walk -> Lost: failed",
    "Walk -> Stopped: stop",
    "There -> : feel / mood = event.mood",
    key="walker",
    enums=[{"name": "Mood", "options": [{"name": "calm"}, {"name": "cross"}]}],
    variables=[{"name": "steps"}, {"name": "mood", "type": "Mood"}, {"name": "pace", "setting": True}],
    events=[{"name": "feel", "fields": [{"name": "mood", "type": "Mood"}]}],
    commands=[{"name": "walk", "parameters": [{"name": "far"}], "task": True, "result": "int"}],
)
AWKWARD_KEYS = ("object", "math", "world", "fault", "tables", "character", "line", "task", "number")
AWKWARD_WORDS = (
    "constructor",
    "toString",
    "new",
    "arguments",
    "modulo",
    "repeated",
    "then",
    "task",
    "valueOf",
)


def export_all(folder, *charts):
    (folder / "package.json").write_text('{"type": "module"}')
    for chart in charts:
        write_export(export_of(chart, "js"), folder)


def printed(folder, program):
    (folder / "main.js").write_text(program, "utf-8")
    done = subprocess.run(["node", "main.js"], cwd=folder, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split("\n")[:-1]


def awkwardly_named(key, word):
    return build(
        {"A": {"during": [f"{word} += 1 // ({word} + 1) + {word} % 7"]}, "B": {}},
        f"A -> B: {word} [event.{word} == {word}]",
        key=key,
        variables=[{"name": word}],
        events=[{"name": word, "fields": [{"name": word}]}],
        commands=[{"name": "wave", "parameters": [{"name": word}]}],
    )


def test_the_guide_prints_what_it_says_and_names_every_member(tmp_path):
    export_all(tmp_path, sample("town_guard"))
    program = "\n".join(blocks("docs/javascript.md", "js"))
    assert printed(tmp_path, program) == re.findall(r"; // (.*)", program)
    words = set(re.findall(r"\w+", text_of("docs/javascript.md")))
    assert character_members() <= words


def test_a_promise_finishes_or_fails_a_task_and_leaving_aborts_its_signal(tmp_path):
    export_all(tmp_path, WALKER)
    program = """
        import {Walker} from "./walker.js";
        import {setTimeout as sleep} from "node:timers/promises";
        const arrives = new Walker({async walk(far) { return far * 2; }});
        const trips = new Walker({async walk() { throw new Error("no path"); }});
        const stops = new Walker({walk: (far, {signal}) => sleep(60000, 1, {signal})});
        stops.stop();
        await sleep(1);
        console.log(arrives.states[0], arrives.vars.steps, trips.states[0], stops.states[0]);
    """
    assert printed(tmp_path, program) == ["There 6 Lost Stopped"]


def test_names_that_javascript_has_are_names_like_any_other(tmp_path):
    pairs = list(zip(AWKWARD_KEYS, AWKWARD_WORDS, strict=True))
    export_all(tmp_path, *(awkwardly_named(*each) for each in pairs))
    program = f"""
        for (const [key, word] of {json.dumps(pairs)}) {{
            const Chart = (await import(`./${{key}}.js`))[key[0].toUpperCase() + key.slice(1)];
            const first = await new Chart();
            first.tick(3);
            const npc = Chart.restore(JSON.parse(JSON.stringify(first.snapshot())));
            console.log(npc.send(word, {{[word]: 4}}), npc.states[0], Object.values({{...npc.vars}}).join());
        }}
    """
    assert printed(tmp_path, program) == ["true B 4"] * len(pairs)


def test_awkward_text_comes_out_exactly(tmp_path):
    texts = ["</script><!--", "`${alert(1)}`", "a\u2028b*/", "😀 \"'\\", "שלום", "__proto__"]
    export_all(tmp_path, *(awkward_chart(text).but(key=f"npc{n}") for n, text in enumerate(texts)))
    program = f"""
        for (const [n, text] of {json.dumps(texts)}.entries()) {{
            const npc = new (await import(`./npc${{n}}.js`))[`Npc${{n}}`]();
            const seen = [npc.states[0], npc.choices[0].text, npc.vars.word, npc.takeCues()[0].text];
            console.log(JSON.stringify([...seen, npc.send(text) && npc.takeCues()[0].args[0]]));
        }}
    """
    assert [json.loads(line) for line in printed(tmp_path, program)] == [[text] * 5 for text in texts]
    assert not re.search(r"</|<!", (tmp_path / "npc0.js").read_text("utf-8"))


def test_a_projects_charts_share_a_runtime_that_knows_its_events_and_refuses_another_version(tmp_path):
    export_all(tmp_path)
    for source in ("village", "monster.chart.json"):
        assert main(["export", str(SAMPLES / source), "--to", "js", "-o", str(tmp_path)]) == 0
    program = """
        import {Baker, Fault} from "./baker.js";
        import * as other from "./monster.js";
        console.warn = console.log;
        console.log(Fault === other.Fault);
        new Baker().send("hit");
        new Baker().send("hitt");
    """
    same, warning = printed(tmp_path, program)
    assert same == "true" and '"hitt"' in warning
    chart = tmp_path / "baker.js"
    chart.write_text(
        re.sub(r'requireVersion\("\w+', 'requireVersion("old', chart.read_text("utf-8")), "utf-8"
    )
    [message] = printed(tmp_path, 'await import("./baker.js").catch((error) => console.log(error.message));')
    assert "different versions" in message


@pytest.mark.skipif(not shutil.which("tsc"), reason="TypeScript is not installed")
def test_the_declarations_pass_strict_typescript_and_catch_a_games_mistakes(tmp_path):
    awkward = [awkwardly_named(*each) for each in zip(AWKWARD_KEYS, AWKWARD_WORDS, strict=True)]
    export_all(tmp_path, WALKER, sample("town_guard"), sample("mira"), awkward_chart("*/ `a`"), *awkward)
    game = """
        import {Walker, WalkerHost, World} from "./walker.js";
        import {TownGuard} from "./town_guard.js";
        const host: WalkerHost = {async walk(far, {signal}) { return signal.aborted ? 0 : far; }};
        const npc = new World().add(new Walker(host, {seed: 1, settings: {pace: 2}}));
        npc.feel({mood: "cross"});
        npc.send("stop");
        const steps: number = Walker.restore(npc.snapshot(), host).vars.steps;
        for (const cue of npc.takeCues()) if (cue.kind === "task") cue.task.done(cue.args[0]);
        npc.send("stopp"); // wrong
        npc.feel({mood: "crosss"}); // wrong
        npc.vars.steps = "many"; // wrong
        new Walker({async walk() { return "far"; }}); // wrong
        new Walker(host, {settings: {speed: 2}}); // wrong
        new TownGuard({gold: 1, ring_bell() {}}); // wrong
    """
    (tmp_path / "game.ts").write_text(game)
    sources = sorted(each.name for each in tmp_path.glob("*.ts"))
    command = ["tsc", "--strict", "--noEmit", "--target", "es2020", "--module", "es2020", *sources]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    wrong = [f"game.ts({n}" for n, line in enumerate(game.splitlines(), 1) if line.endswith("wrong")]
    assert re.findall(r"^(\S+\(\d+),", report, re.MULTILINE) == wrong, report


def test_a_misspelled_option_is_refused(tmp_path):
    export_all(tmp_path, WALKER)
    program = """import {Walker} from "./walker.js";
        try { new Walker({walk() {}}, {varient: "dog"}); } catch (error) { console.log(`${error}`); }"""
    assert printed(tmp_path, program)[0].startswith("TypeError: varient is no option")
