-- The whole game, and the host of its three characters. It uses nothing of LÖVE, so plain Lua can play it.

local land = require("land")
local HornGirl = require("characters.horn_girl")
local Shopkeeper = require("characters.shopkeeper")
local TownGuard = require("characters.town_guard")

local World = {}
World.__index = World

local STEPS = {left = {-1, 0}, right = {1, 0}, up = {0, -1}, down = {0, 1}}
local POSTS = {
    ["At gate"] = {x = 10, y = 4}, ["On wall"] = {x = 10, y = 2},
    ["In yard"] = {x = 9, y = 7}, ["Resting"] = {x = 10, y = 8},
}

local function meet(a, b)
    return a.x == b.x and a.y == b.y
end

function World.new(seed)
    local world = setmetatable({
        gold = 25, bag = {pelt = true}, lines = {},
        player = {x = 4, y = 5}, amulet = {x = 17, y = 2},
    }, World)
    world.girl = {x = 5, y = 6, npc = HornGirl.new(world, seed)}
    world.mabel = {x = 4, y = 2, npc = Shopkeeper.new(world, seed)}
    world.guard = {x = 10, y = 4, npc = TownGuard.new(world, seed)}
    world.people = {world.girl, world.mabel, world.guard}
    world:narrate("The girl by the well looks as if she has lost something.")
    return world
end

-- What the charts ask of their host. `gold` is their game variable.

function World:say(line)
    table.insert(self.lines, line)
end

function World:has_item(item)
    return self.bag[item]
end

function World:give_item(item)
    self.bag[item] = true
end

function World:take_item(item)
    self.bag[item] = nil
end

function World:ring_bell()
    self:narrate("The alarm bell rings out over the roofs.")
end

-- The guard's chart declares it, so the host needs it, although nobody fights in this game.
function World:strike(power)
    self:narrate("The guard strikes for " .. power .. ".")
end

-- What the player does.

function World:narrate(text)
    self:say({text = text})
end

-- The character who is waiting for an answer, if any.
function World:asking()
    for _, person in ipairs(self.people) do
        if person.npc:choices()[1] then return person.npc end
    end
end

function World:press(key)
    local asking = self:asking()
    if self.lines[1] then
        if key == "space" or key == "return" then table.remove(self.lines, 1) end
    elseif asking then
        if asking:choices()[tonumber(key)] then self:choose(asking, tonumber(key)) end
    elseif STEPS[key] then
        self:walk({x = self.player.x + STEPS[key][1], y = self.player.y + STEPS[key][2]})
    elseif key == "w" then
        self:narrate("You whistle.")
        self.guard.npc:noise()
    end
end

-- The guard's chart has no command to open a gate, so the game listens for the state that means it.
function World:choose(npc, number)
    local stop = npc:listen(function(change)
        if change.kind == "entry" and change.name == "Waved on" then self.gate_open = true end
    end)
    npc:choose(number)
    stop()
end

function World:walk(place)
    if meet(place, self.girl) then
        self.girl.npc:send(self.bag.amulet and "received" or "query")
        self.bag.amulet = nil
    elseif meet(place, self.mabel) then
        self.mabel.npc:talk()
    elseif meet(place, self.guard) or meet(place, land.gate) and not self.gate_open then
        self.guard.npc:greet()
    elseif land.is_open(place.x, place.y) then
        self.player = place
        self:search()
        self:pass_turn()
    end
end

function World:search()
    if self.amulet and meet(self.player, self.amulet) then
        if self.bag.lantern then
            self.amulet, self.bag.amulet = nil, true
            self:narrate("Something shines in the lantern's light: an amulet!")
        else
            self:narrate("Something is caught in the roots, but it is too dark to work it free.")
        end
    end
end

-- The chart says where the guard should be, and the game walks him there.
function World:pass_turn()
    local guard = self.guard
    guard.npc:tick()
    local post = POSTS[guard.npc:states()[1]] or guard
    local function towards(from, to) return from + math.max(-1, math.min(1, to - from)) end
    local place = {x = towards(guard.x, post.x), y = towards(guard.y, post.y)}
    if not meet(place, self.player) then guard.x, guard.y = place.x, place.y end
end

function World:won()
    return self.girl.npc:is_in("Happy")
end

return World
