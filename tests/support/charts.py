"""A small vocabulary for building charts in tests."""

from pathlib import Path

from model.chart.tree import join_path, split_path
from model.script.syntax.labels import parse_label
from model.storage.chart_data import chart_from_data
from model.storage.chart_file import load_chart

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE_KEYS = ("horn_girl", "date_detector", "block_bot", "monster", "shopkeeper", "town_guard")


def sample(key):
    return load_chart(SAMPLES / f"{key}.chart.json")


def build(states, *arrows, key="npc", **rest):
    """A chart from paths and arrows. The first child named is the initial one.

        build("Sad/Quiet Sad/Asked Happy", "Quiet -> Asked: query [n < 3]", variables=[{"name": "n"}])

    `states` is a text of paths, or a dict from path to the state's other fields (`kind`, `enter`...).
    `A -> B, C: go` is a fork, `A -> : go` has no target, and `A ~> B: go` is local.
    """
    rows = {}
    for path, fields in (dict.fromkeys(states.split(), ()) if isinstance(states, str) else states).items():
        names = tuple(split_path(path))
        for depth in range(1, len(names) + 1):
            parent = {"parent": join_path(names[: depth - 1])} if depth > 1 else {}
            rows.setdefault(names[:depth], {"name": names[depth - 1], **parent})
        rows[names].update(fields)
    content = {"key": key, **rest}
    for names, row in rows.items():
        parent = rows.get(names[:-1], content)
        if parent.get("kind") != "parallel" and "history" not in row.get("kind", ""):
            parent.setdefault("initial", join_path(names))
    return chart_from_data({**content, "states": list(rows.values()), "transitions": [*map(_arrow, arrows)]})


def _arrow(text):
    ends, _, label = text.partition(":")
    source, targets = ends.replace("~>", "->").split("->")
    trigger, guard, actions = parse_label(label)
    return {
        "source": source.strip(),
        "targets": [each.strip() for each in targets.split(",") if each.strip()],
        "trigger": trigger,
        "guard": guard,
        "actions": actions or [],
        "local": "~>" in ends,
    }


def id_of(chart, path):
    [found] = chart.tree.lookup(path)
    return found
