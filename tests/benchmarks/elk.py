"""Lays a chart out with elkjs, for comparison. It is installed from npm into a cache folder on first use."""

import json
import shutil
import subprocess

from model.geometry.cards import card_of, is_in_card, pill_of
from model.geometry.shapes import Rect
from tests.benchmarks.node_packages import installed

VERSION = "0.13.0"
_SCRIPT = """
const ELK = require("elkjs/lib/elk.bundled.js"), elk = new ELK();
const graph = JSON.parse(require("fs").readFileSync(0, "utf8"));
const start = performance.now(), used = process.cpuUsage();
elk.layout(graph).then(result => {
  // On a busy machine the clock overstates, and on an idle one the compiler's threads inflate CPU time.
  const cpu = process.cpuUsage(used);
  const ms = Math.min(performance.now() - start, (cpu.user + cpu.system) / 1000);
  console.log(JSON.stringify({result, ms}));
});
"""
_OPTIONS = {
    "elk.algorithm": "layered",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.hierarchyHandling": "INCLUDE_CHILDREN",
    "elk.json.shapeCoords": "ROOT",
    "elk.json.edgeCoords": "ROOT",
}


def available():
    return bool(shutil.which("npm") and shutil.which("node"))


def elk_layout(chart):
    """The seconds that the layout call took, the states' rectangles, the arrows' lines and the labels."""
    folder = installed("elkjs", VERSION)
    edges = [
        {
            "id": key,
            "sources": [arrow.source],
            "targets": list(arrow.targets),
            "labels": [{"text": key, "width": pill.width, "height": pill.height}],
        }
        for key, arrow in chart.transitions.items()
        if not is_in_card(chart, arrow)
        for pill in [pill_of(chart, arrow)]
    ]
    graph = {"id": "root", "layoutOptions": _OPTIONS, "children": _nodes(chart, None), "edges": edges}
    done = subprocess.run(
        ["node", "-e", _SCRIPT],
        input=json.dumps(graph),
        cwd=folder,
        check=True,
        capture_output=True,
        text=True,
    )
    answer = json.loads(done.stdout)
    rects, pending = {}, list(answer["result"]["children"])
    for node in pending:
        rects[node["id"]] = _rect(node)
        pending += node.get("children", [])
    edges = answer["result"]["edges"]
    lines = {edge["id"]: [_line(section) for section in edge["sections"]] for edge in edges}
    return answer["ms"] / 1000, rects, lines, [_rect(edge["labels"][0]) for edge in edges]


def _nodes(chart, parent):
    return [
        {
            "id": key,
            "width": card.width,
            "height": card.height,
            "children": _nodes(chart, key),
            "layoutOptions": {"elk.padding": f"[top={card.height + 16},left=24,bottom=24,right=24]"},
        }
        for key in chart.tree.children(parent)
        for card in [card_of(chart, key)]
    ]


def _rect(shape):
    return Rect.sized(shape["x"], shape["y"], shape["width"], shape["height"])


def _line(section):
    points = [section["startPoint"], *section.get("bendPoints", []), section["endPoint"]]
    return tuple((round(point["x"], 2), round(point["y"], 2)) for point in points)
