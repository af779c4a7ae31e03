import shutil

import pytest

from exporters.lua.printer import lua_literal
from tests.support.live_games import NAMES, RunningGame

TARGET, FOLDER = "lua", "characters"
MARK = pytest.mark.skipif(not shutil.which("love"), reason="LÖVE is not installed")

_OPENING = """
io.stdout:setvbuf("no")
setmetatable(_G, {__index = function(_, name) error("there is no global " .. name, 2) end})
local link = love.filesystem.getInfo("characters/_cuechart_link.lua") and require("characters._cuechart_link")
"""
_CONFIGURATION = """
function love.conf(settings)
    settings.identity = "The Wall"
    for name in pairs(settings.modules) do
        settings.modules[name] = name == "event" or name == "timer" or name == "data"
    end
end
"""
_GAME = f"""
local Npc, host, cast, shown = require("characters.npc"), {{noise = function() return 0.5 end}}, {{}}, nil
for number, name in ipairs({lua_literal(NAMES)}) do
    cast[number] = Npc.new(host)
    if link then link.name(cast[number], name) end
end
if link then link.on_pause(function(paused) print(paused and "PAUSED" or "RESUMED") end) end

function love.update(seconds)
    for _, npc in ipairs(cast) do pcall(npc.advance_time, npc, seconds) end
    local line = cast[1]:current_line()
    if line and line.text ~= shown then print("LINE " .. line.text) end
    shown = line and line.text
    love.timer.sleep(0.015)
end
"""


def write_game(root, program):
    """With no window. The program has the local `link`."""
    (root / "conf.lua").write_text(_CONFIGURATION)
    (root / "main.lua").write_text(_OPENING + program, "utf-8")


def launch(root, fragment):
    write_game(root, _GAME)
    return RunningGame(["love", str(root)])
