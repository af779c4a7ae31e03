"""A short way to write a small chart: its states as paths, and its transitions as arrows."""

from collections.abc import Mapping
from typing import Any

from model.chart import Chart
from model.chart.tree import join_path, split_path
from model.script.syntax.labels import parse_label
from model.storage.chart_data import chart_from_data


def build(
    states: str | Mapping[str, Any], *transitions: str | dict[str, Any], key: str = "npc", **rest: Any
) -> Chart:
    """A chart from paths and arrows. The first child named is the initial one.

        build("Sad/Quiet Sad/Asked Happy", "Quiet -> Asked: query [n < 3]", variables=[{"name": "n"}])

    `states` is a text of paths, or a dict from path to the state's other fields (`kind`, `enter`...).
    `A -> B, C: go` is a fork, `A -> : go` has no target, and `A ~> B: go` is local.
    A transition that needs an id is a dict of its fields.
    """
    rows: dict[tuple[str, ...], dict[str, Any]] = {}
    for path, fields in (dict.fromkeys(states.split(), ()) if isinstance(states, str) else states).items():
        names = tuple(split_path(path))
        for depth in range(1, len(names) + 1):
            parent = {"parent": join_path(names[: depth - 1])} if depth > 1 else {}
            rows.setdefault(names[:depth], {"name": names[depth - 1], **parent})
        rows[names].update(fields)
    content = {"key": key, **rest}
    for names, row in rows.items():
        holder = rows.get(names[:-1], content)
        if holder.get("kind") != "parallel" and "history" not in row.get("kind", ""):
            holder.setdefault("initial", join_path(names))
    content["states"] = list(rows.values())
    content["transitions"] = [_transition(each) if isinstance(each, str) else each for each in transitions]
    return chart_from_data(content)


def _transition(text: str) -> dict[str, Any]:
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
