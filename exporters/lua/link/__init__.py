"""The live link's file for LÖVE."""

from functools import cache

from exporters.lua.runtime import (
    RUNTIME_MODULE,
    chained_blocks,
    handwritten,
    printed,
    runtime_version,
    shared_names,
)
from exporters.targets import GENERATED, LINK_STEM
from model.compiler.subset.modules import engine_link

LINK_MODULE = f"_{LINK_STEM}"
LINK_FILE = f"{LINK_MODULE}.lua"

_HEADER = f"""\
-- {GENERATED}
-- Lets Cuechart watch and tune a running LÖVE game. This file is for development: leave it out of a release.
-- At the top of main.lua, with the name of this file's folder:
--
-- local link = love.filesystem.getInfo("characters/{LINK_FILE}") and require("characters.{LINK_MODULE}")

-- A packed game that has this file by mistake does without it.
if love.filesystem.isFused() or love.filesystem.getSource():lower():match("%.love$") then return false end

local runtime = require(((... or ""):match("^.*[./]") or "") .. "{RUNTIME_MODULE}")
local engine = setmetatable({{}}, {{__index = runtime}})"""


@cache
def link_source() -> str:
    check = f'engine.require_version("{runtime_version()}", "{LINK_MODULE}")'
    json = handwritten("json").removesuffix("return json\n")
    by_hand = (handwritten(f"link/{name}") for name in ("connection", "stand_ins", "packing", "game"))
    parts = [*map(printed, engine_link()), json, *by_hand]
    blocks = chained_blocks(parts, shared_names(), frozenset({"for_love"}))
    return f"{_HEADER}\n{check}\n\n{blocks}\n\nreturn engine.for_love\n"
