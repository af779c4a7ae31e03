"""Names and text that mean something to C#."""

import json
import re

import pytest

from exporters.csharp.names import KEYWORDS, OBJECT_MEMBERS
from model.script.naming import name_error
from tests.support.awkward import awkward_chart
from tests.support.charts import SAMPLES, build, sample
from tests.support.dotnet import compiled, export_all, needs_dotnet, printed
from tests.support.exports import exported
from tests.support.strategies import AWKWARD

pytestmark = needs_dotnet
TEXTS = [*AWKWARD, "a\u2028b*/", "</summary>", "\\u0041", "שלום", "Node", "Object", "𝒳 ǅ", "9 lives"]
TYPE_NAMES = ("bool", "int", "float", "text", "none")
PROGRAM = """
    using Cuechart;
    Character.Warning += _ => { };
    foreach (Chart chart in Exports.Charts)
    {
        Character npc = chart.Restore(chart.Start().Snapshot());
        Value seen = npc.Send("proceed") ? npc.States[0] : "";
        if (npc.Choices.Count > 0)
        {
            var line = (Line)chart.Start().TakeCues()[0];
            seen = Value.List(new[] { npc.States[0], npc.Choices[0].Text, npc.Vars["word"], line.Text });
        }
        System.Console.WriteLine(seen.ToJson());
    }
"""


def identifiers(text):
    return set(re.findall(r"\b[A-Za-z]\w*", re.sub(r'//.*|"[^"\n]*"', "", text)))


def snake_case(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def awkward_words():
    """Those that a chart may use, of C#'s own and of those that an export or its base class has."""
    base = (SAMPLES.parent / "exporters/csharp/sources/Character.cs").read_text("utf-8")
    api = exported(sample("block_bot"), "csharp").decode().partition("class Scripts_")[0]
    more = "value var dynamic record field async yield get set item names slot overrides variants settings"
    more += " setting_values reset_value cancellation get_value get_vars é 日本 a_b a__b a_b_ ab"
    words = {*map(snake_case, identifiers(base + api) | OBJECT_MEMBERS), *KEYWORDS, *more.split()}
    return [each for each in sorted(words) if not name_error(each, called=True) and each not in TYPE_NAMES]


def chart_with(lines, *arrows, **declared):
    states = {"A": {}, "B": {"kind": "scene", "scene": [*lines, "wait 1"]}}
    return build(states, "A -> B: proceed", *arrows, **declared)


def charts_named(words):
    """One for each thing that a word may name."""

    def named(**more):
        return [{"name": each, **more} for each in words]

    def with_parameter(**more):
        return [{"name": each, "parameters": [{"name": each}], **more} for each in words]

    counting = [f"{each} += 1" for each in words]
    yield chart_with(counting, variables=named())
    yield chart_with(counting, variables=named(game=True))
    yield chart_with([], variables=named(setting=True), variants=named())
    yield chart_with([], outputs=named(expression="1"))
    yield chart_with([], events=[{"name": each, "fields": [{"name": each}]} for each in words])
    yield chart_with([f"{each}(1)" for each in words], commands=with_parameter())
    yield chart_with([f"await {each}(1)" for each in words], commands=with_parameter(task=True))
    yield chart_with([f": {{{each}(1)}}" for each in words], queries=with_parameter(type="int"))
    yield chart_with([], enums=[{"name": "Word", "options": named()}])
    enums = {each.title().replace("_", ""): each for each in words}
    yield chart_with(
        [],
        enums=[{"name": name, "options": [{"name": word}]} for name, word in enums.items()],
        variables=[{"name": f"held{number}", "type": name} for number, name in enumerate(enums)],
        events=named(),
    )


def awkward_keys():
    """The names of the runtime's types, and of the members that every character has."""
    sources = "".join(
        each.read_text("utf-8") for each in (SAMPLES.parent / "exporters/csharp/sources").iterdir()
    )
    types = re.findall(r"^    \w[\w ]* (?:class|struct|enum|interface) (\w+)", sources, re.MULTILINE)
    others = (
        "node object system cuechart engine core vars tick slot overrides variants restore i dynamic stage"
    )
    return sorted({*map(snake_case, types), *others.split()})


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    by_role = [each.but(key=f"role{number}") for number, each in enumerate(charts_named(awkward_words()))]
    by_key = [chart_with(["n += 1"], variables=[{"name": "n"}]).but(key=key) for key in awkward_keys()]
    by_text = [awkward_chart(text).but(key=f"text{number}") for number, text in enumerate(TEXTS)]
    export_all(folder := tmp_path_factory.mktemp("awkward"), *by_role, *by_key, *by_text)
    (folder / "Main.cs").write_text(PROGRAM)
    seen = list(map(json.loads, printed(compiled(folder, "-langversion:latest", f'-doc:"{folder}/doc.xml"'))))
    return seen[: -len(TEXTS)], seen[-len(TEXTS) :]


def test_a_name_that_csharp_or_the_export_has_is_a_name_like_any_other(results):
    assert len(results[0]) > 40 and set(results[0]) == {"B"}


def test_awkward_text_comes_out_exactly(results):
    assert results[1] == [[text] * 4 for text in TEXTS]
