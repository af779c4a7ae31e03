"""A world in the real engine, under saving, loading, rollback and a patch."""

from model.project.project_file import PROJECT_FILE, Project, project_bytes
from model.storage.chart_file import save_chart
from tests.docs.pages import blocks
from tests.support.charts import build
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

MIRA = build(
    "Single Partner",
    "Single -> Partner: propose /\nlove += 5\nbroadcast news",
    key="mira",
    variables=[{"name": "love"}],
    outputs=[{"name": "mood", "expression": "love"}],
)
STORY = """
    "Morning."
    menu:
        "Propose":
            $ npc_mira.propose()
        "Wait":
            $ cast.tick()
    "Theo is [npc_theo.states[0]]."
    call npc_theo_play from after_theo
    "Evening."
    $ cast.tick(2)
    "Theo is [npc_theo.states[0]]."
    return
"""


def export_cast(game, root, later):
    (root / PROJECT_FILE).write_bytes(project_bytes(Project()))
    theo = build(
        "Hopeful Jealous Resigned Glad",
        "Hopeful -> Jealous: news [mira.mood > 0] / : She is at {mira.mood}.",
        "Jealous -> Resigned: after 2",
        *later,
        key="theo",
    )
    paths = {root / f"{chart.key}.chart.json": chart for chart in (MIRA, theo)}
    for path, chart in paths.items():
        save_chart(chart, path)
    for path, chart in paths.items():
        game.export(chart, path)
    return game


def lines(seen):
    return [each for each in seen.transcript if isinstance(each, str)]


def test_the_guides_world_is_rolled_back_saved_and_patched(tmp_path):
    [opening] = [each for each in blocks("docs/renpy.md", "renpy") if "World()" in each]
    (root := tmp_path / "charts").mkdir()
    game = export_cast(Game(tmp_path / "game", opening + STORY), root, [])
    game.lint()
    seen = game.play(
        "next", ("choose", "Propose"), ("save", "engaged"), "rollback", ("choose", "Wait"), "next", "next",
        ("load", "engaged"), "next", "next", "next", "rollback", ("value", "npc_theo.states[0]"), "next",
    )  # fmt: skip
    assert lines(seen) == [
        "Morning.", "Theo is Jealous.", "Theo is Hopeful.", "Evening.", "Theo is Hopeful.",
        "Theo is Jealous.", "She is at 5.", "Evening.", "Theo is Resigned.", "Evening.", "Theo is Resigned.",
    ]  # fmt: skip
    assert seen.values == ["Jealous"]
    export_cast(game, root, ['Resigned -> Glad: [active("mira/Partner")]'])
    assert lines(game.play(("load", "engaged"), "next", "next", "next"))[-1] == "Theo is Glad."
