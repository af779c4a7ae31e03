-- Draws a world. It only reads the characters: `states`, `is_in` and `choices`.

local land = require("land")

local g = love.graphics
local TILE = 48
local COLOURS = {
    grass = "8fb96a", wood = "40634a", path = "d6c191", wall = "7d7f8c", mortar = "666875", tree = "2a4a38",
    water = "5aa2d6", timber = "7a5230", skin = "f2d3b1", gold = "ffd866", panel = "22252e", text = "f1efe8",
    faint = "a2a7b5", You = "6aa9e8", Girl = "e07fbc", Mabel = "e6a04f", Guard = "d5d9f2",
}
local small, large = g.newFont(13), g.newFont(19)

local function colour(name, alpha)
    local hex = COLOURS[name]
    local function part(at) return tonumber(hex:sub(at, at + 1), 16) / 255 end
    g.setColor(part(1), part(3), part(5), alpha or 1)
end

local function paint(name, shape, ...)
    colour(name)
    g[shape]("fill", ...)
end

local function centre(place)
    return (place.x - 0.5) * TILE, (place.y - 0.5) * TILE
end

local function draw_tile(world, place)
    local kind, x, y = land.at(place.x, place.y), centre(place)
    local ground = kind == "#" and "wall" or kind:find("[=+]") and "path" or place.x > land.gate.x and "wood" or "grass"
    paint(ground, "rectangle", x - 24, y - 24, TILE, TILE)
    if kind == "#" then
        paint("mortar", "rectangle", x - 20, y - 18, 26, 14, 3)
        paint("mortar", "rectangle", x - 6, y + 4, 26, 14, 3)
    elseif kind == "T" then
        paint("timber", "rectangle", x - 3, y + 10, 6, 12)
        paint("tree", "polygon", x, y - 23, x + 19, y + 14, x - 19, y + 14)
    elseif kind == "~" then
        paint("wall", "circle", x, y, 20)
        paint("water", "circle", x, y, 13)
    elseif kind == "+" then
        paint("timber", "rectangle", x - 6, y - 24, 12, world.gate_open and 8 or TILE)
    end
end

local function draw_person(place, name, caption)
    local x, y = centre(place)
    paint(name, "rectangle", x - 12, y - 4, 24, 24, 8)
    paint("skin", "circle", x, y - 10, 9)
    if name == "Girl" then
        paint("text", "polygon", x - 9, y - 14, x - 12, y - 25, x - 3, y - 18)
        paint("text", "polygon", x + 9, y - 14, x + 12, y - 25, x + 3, y - 18)
    end
    if caption then
        local width = small:getWidth(caption) + 12
        colour("panel", 0.75)
        g.rectangle("fill", x - width / 2, y - 45, width, 19, 6)
        colour("text")
        g.print(caption, small, math.floor(x - width / 2 + 6), y - 43)
    end
end

local function draw_land(world)
    for y = 1, land.height do
        for x = 1, land.width do draw_tile(world, {x = x, y = y}) end
    end
    if world.amulet then
        local x, y = centre(world.amulet)
        colour("gold", 0.6 + 0.4 * math.sin(love.timer.getTime() * 4))
        g.circle("fill", x, y, world.bag.lantern and 8 or 3)
    end
    if world.bag.lantern then
        local x, y = centre(world.player)
        colour("gold", 0.25)
        g.circle("fill", x, y, 44)
    end
    for name, person in pairs({Girl = world.girl, Mabel = world.mabel, Guard = world.guard}) do
        draw_person(person, name, table.concat(person.npc:states(), ", "))
    end
    draw_person(world.player, "You")
end

local function write(text, name, font, y, align)
    colour(name)
    g.printf(text, font, 24, y, g.getWidth() - 48, align)
end

local function draw_panel(world, top)
    local line, asking = world.lines[1], world:asking()
    local hint = "Arrow keys walk. Walk into someone to talk. W whistles."
    if line then
        write(line.speaker or "", COLOURS[line.speaker] and line.speaker or "text", large, top + 20)
        write(line.text, "text", large, top + (line.speaker and 50 or 20))
        hint = "Space goes on."
    elseif asking then
        for number, choice in ipairs(asking:choices()) do
            write(number .. ".  " .. choice.text, "text", large, top - 10 + number * 30)
        end
        hint = "Number keys choose."
    elseif world:won() then
        write("The amulet is home again. The end.", "gold", large, top + 20)
    end
    local belongings = {}
    for item in pairs(world.bag) do table.insert(belongings, item) end
    table.sort(belongings)
    table.insert(belongings, 1, world.gold .. " gold")
    write(hint, "faint", small, g.getHeight() - 30)
    write(table.concat(belongings, ", "), "gold", small, g.getHeight() - 30, "right")
end

return function(world)
    paint("panel", "rectangle", 0, 0, g.getDimensions())
    draw_land(world)
    draw_panel(world, land.height * TILE)
end
