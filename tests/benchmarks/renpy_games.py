"""Generated Ren'Py games with the same dialogue, as a project's export and as plain script."""

from collections.abc import Iterator
from pathlib import Path

from exporters.project import export_project
from model.chart import Chart
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import save_chart
from tests.support.charts import build

LINES_PER_STATE = 10
_SPEAKERS = ("Ann", "Bob")


def _lines(chart: int, state: int, value: str) -> Iterator[tuple[str, str]]:
    """Speakers and words. The first line of each state shows a value."""
    for line in range(LINES_PER_STATE):
        ending = f"and I have asked you {value} times." if line == 0 else "and the road is long from here."
        yield _SPEAKERS[line % 2], f"This is remark {line} on topic {state} of tale {chart}, {ending}"


def _chart(number: int, size: int) -> Chart:
    """A ring of states, each with its lines and a menu of two choices."""
    states, transitions = {}, []
    for state in range(size):
        states[f"S{state}"] = {
            "enter": [f"{who}: {words}" for who, words in _lines(number, state, "{asked}")]
        }
        transitions.append(f'S{state} -> S{(state + 1) % size}: "Go on from topic {state}"')
        transitions.append(f'S{state} -> S{state}: "Ask again about topic {state}" / asked += 1')
    speakers = [{"name": name} for name in _SPEAKERS]
    return build(states, *transitions, key=f"tale{number}", variables=[{"name": "asked"}], speakers=speakers)


def write_exported(game: Path, charts: int, size: int) -> None:
    """`call npc_tale0_play` plays the first chart."""
    project = game / "charts"
    project.mkdir()
    (project / PROJECT_FILE).write_text('{"format": 1, "exports": [{"to": "renpy", "folder": ".."}]}')
    for number in range(charts):
        save_chart(_chart(number, size), project / f"tale{number}.chart.json")
    outcome = export_project(project)
    assert outcome.written and not outcome.errors, outcome.errors


def write_plain(game: Path, charts: int, size: int) -> None:
    """Has the same lines and menus, and `npc_tale0_play` too."""
    cast = "".join(f'define {name.lower()} = Character("{name}")\n' for name in _SPEAKERS)
    (game / "game" / "cast.rpy").write_text(cast)
    for number in range(charts):
        script = [f"default asked{number} = 0", f"label npc_tale{number}_play:"]
        for state in range(size):
            script.append(f"label .s{state}:")
            script += [
                f'    {who.lower()} "{words}"' for who, words in _lines(number, state, f"[asked{number}]")
            ]
            script += [
                "    menu:",
                f'        "Go on from topic {state}":',
                f"            jump .s{(state + 1) % size}",
                f'        "Ask again about topic {state}":',
                f"            $ asked{number} += 1",
                f"            jump .s{state}",
            ]
        (game / "game" / f"tale{number}.rpy").write_text("\n".join(script) + "\n")
