"""What the live link adds to a crowd of the stealth sample's guard in LÖVE, while one of them is watched."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from exporters.link_files import add_link
from exporters.lua.printer import lua_literal
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from tests.benchmarks import stealth
from tests.benchmarks.rows import Row
from tests.support.link import PlainEditor
from tests.support.live_games.with_love import write_game

CROWD, MINUTES = 200, 3

# It runs far faster than a game, so the link's clock goes by frames, and it waits after each stretch.
_PLAY = """
local Guard, game, guards, seconds = require("characters.guard"), Game.new(), {}, 0
for number = 1, CROWD do guards[number] = Guard.new(game) end
while link and guards[1].settings.sight ~= 150.5 do
    NOW = NOW + 0.001
    link.update()
    love.timer.sleep(0.002)
    if NOW > 20 then os.exit(1) end
end
guards[1].settings.sight = 150
for _ = 1, MINUTES do
    for _, stretch in ipairs(MINUTE) do
        local start = os.clock()
        game.visible, game.far = stretch[2], stretch[3]
        for _ = 1, stretch[1] do
            for number = 1, #guards do guards[number]:advance_time(1 / 60) end
            NOW = NOW + 1 / 60
            if link then link.update() end
        end
        if stretch[4] then finish(game, "moves") end
        if stretch[5] then finish(game, "strikes") end
        seconds = seconds + os.clock() - start
        print(seconds)
        io.read()
    end
end
os.exit()
"""


def _write(root, minute):
    guard = Path(stealth.__file__).with_name("guard.lua").read_text("utf-8")
    game, finish = guard[: guard.index("local Task")], guard[guard.index("local function finish") :]
    given = f"local MINUTE, MINUTES, CROWD = {lua_literal(minute)}, {MINUTES}, {CROWD}\n"
    write_game(root, given + game + finish[: finish.index("\n\n")] + _PLAY)
    clock = "NOW = 0 function love.timer.getTime() return NOW end\n"
    (root / "main.lua").write_text(clock + (root / "main.lua").read_text("utf-8"), "utf-8")
    folder = root / "characters"
    write_export(TARGETS["lua"].export(Job(stealth.chart(), stealth.PATH, folder)), folder)


def _seconds(root, is_linked):
    with PlainEditor(root / "link.json") as editor:
        environment = os.environ | {"CUECHART_LINK_FILE": str(editor.address_file)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen(["love", root], env=environment, **pipes) as game:
            if is_linked:
                editor.attach()
                editor.send("watch", id=1)
                sight = next(id for id, each in stealth.chart().variables.items() if each.name == "sight")
                editor.send("set", id=1, variable=sight, value=150.5)  # The sign to start.
            for line in game.stdout:
                if line.startswith("Cuechart"):
                    assert "not attached" not in line, line
                    continue
                seconds = float(line)
                if is_linked:
                    editor.send("ping")
                    editor.read()
                game.stdin.write("\n")
    return seconds


def measure():
    for what, minute in stealth.MINUTES.items() if shutil.which("love") else ():
        with tempfile.TemporaryDirectory() as folder:
            for name in ("plain", "linked"):
                Path(folder, name).mkdir()
                _write(Path(folder, name), minute())
            add_link("lua", Path(folder, "linked/characters"))
            pairs = [
                [_seconds(Path(folder, x), x == "linked") for x in ("plain", "linked")] for _ in range(3)
            ]
        plain, linked = (min(each) / MINUTES / stealth.FRAMES * 1e3 for each in zip(*pairs, strict=True))
        measured = f"{linked / plain - 1:.0%} more: {plain:.3f} ms a frame becomes {linked:.3f}"
        yield Row(f"The link's cost to {CROWD} LÖVE guards' {what}", measured, "25%", linked < 1.25 * plain)
