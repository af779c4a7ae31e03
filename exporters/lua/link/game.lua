-- What a LÖVE game calls, and how the link finds its characters and their files.

local machines = setmetatable({}, {__mode = "v"}) -- by a character's number
local pause_callbacks = {}
local platform = copy(connection)
local wall_clock = love.timer and love.timer.getTime or socket.gettime
platform.engine, platform.title = "lua", ""
platform.stand_in, platform.pack, platform.unpack = taping_stand_in, pack_piece, unpack_piece

function platform.dial()
    platform.title = love.window and love.window.getTitle() or love.filesystem.getIdentity()
    return connection.dial()
end

function platform.keep(number, m) machines[number] = m end
function platform.find(number) return machines[number] end
function platform.new_like(m, tables) return new_machine(tables, m.facade, m.host, 0) end
function platform.tell(text) print("Cuechart: " .. text) end

function platform.perform(number, request)
    if not machines[number] then return "" end
    local _, problem = pcall(obey_request, machines[number], request)
    return tostring(problem)
end

function platform.on_pause(is_paused)
    for _, callback in ipairs(pause_callbacks) do callback(is_paused) end
end

local link = open_link(platform, wall_clock())

-- The class stays the same table, so whatever has required it gets the new chart too.
local function reload_class(name, class)
    package.loaded[name] = nil
    local newer = require(name)
    local problem = replace_chart(link, newer._tables)
    if problem == "" then
        class._tables = newer._tables
        for member, value in pairs(newer) do class[member] = class[member] or value end
    end
    return problem
end

function platform.reload(key)
    for name, class in pairs(package.loaded) do
        local tables = type(class) == "table" and rawget(class, "_tables")
        if type(tables) == "table" and tables.key == key and tostring(name):match("[^./]*$") == key then
            local _, problem = pcall(reload_class, name, class)
            package.loaded[name] = class
            return tostring(problem)
        end
    end
    return characters_of(link, key)[1] and "the game did not load it with require" or ""
end

local for_love = {}

-- The link does this itself whenever the game takes its events. A loop that never does must call it.
function for_love.update() update_link(link, wall_clock()) end

-- What the editor calls it. Otherwise that is its name in its world, or its chart's key and a number.
function for_love.name(character, text)
    adopt_machine(character._machine)
    name_character(link, character._machine, tostring(text))
end

-- Whether the editor has stopped the characters' time.
function for_love.is_paused() return link.is_paused end

-- It is given true when the characters are paused, and false when they go on.
function for_love.on_pause(callback) pause_callbacks[#pause_callbacks + 1] = callback end

-- LÖVE's error screen takes events too, so the editor can still look into a game that a fault has stopped.
if love.event then
    local pump = love.event.pump
    function love.event.pump(...)
        for_love.update()
        return pump(...)
    end
end
