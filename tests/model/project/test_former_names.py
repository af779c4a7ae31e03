import pytest

from model.project.embedding import embed
from model.project.sharing import with_shared
from tests.support.charts import build, id_of

RENAMED = {"id": "outer", "name": "hurt", "former_names": ["hit"], "fields": [{"name": "damage"}]}


def linked(chart, other):
    return embed(chart, chart.states[id_of(chart, "A")], other)


@pytest.mark.parametrize("combine", [with_shared, linked])
@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ([], {"hit"}),
        ([{"name": "hurt", "former_names": ["bash"]}], {"hit", "bash"}),
        ([{"name": "hurt", "fields": [{"name": "damage"}]}], {"hit"}),
        ([{"name": "hit"}], set()),
    ],
)
def test_former_names_pass_through_sharing_and_links_unless_an_event_has_taken_them(combine, own, expected):
    chart = combine(build("A", events=own), build("B", events=[RENAMED]))
    [hurt] = (each for each in chart.events.values() if each.name == "hurt")
    assert set(hurt.former_names) == expected and [each.name for each in hurt.fields] == ["damage"]
