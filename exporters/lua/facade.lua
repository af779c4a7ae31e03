-- What a game talks to. Each method hands over to the engine.

local function worded(m, words, values)
    local phrase = m.tables.phrases[words.id]
    local spans = spans_of(m.tables, m.language, phrase, values)
    words.text, words.spans, words.speaker = plain_text(spans), {}, speaker_of(m.tables, m.language, phrase, values)
    words.expression, words.tags = phrase.expression, copy(phrase.tags or {})
    for index, span in ipairs(spans) do words.spans[index] = {span.text, span.styles} end
    return words
end

-- Answer a task once, at any time. An answer after that, or after it was cancelled, only gives false.
local Task = {}
function Task.__index(task, name)
    if name == "cancelled" then return task._running.cancelled end
    return Task[name]
end
function Task:done(value) return finish_task(self._machine, self._running.ticket, value) end
function Task:fail() return fail_task(self._machine, self._running.ticket) end
function Task:on_cancel(callback) when_cancelled(self._running, callback) end

local function public_task(m, cue) return setmetatable({_machine = m, _running = cue.task}, Task) end

local function public_cue(m, cue)
    if cue.kind == "line" then return worded(m, {kind = "line", id = cue.name}, cue.values) end
    if cue.kind == "command" then return {kind = "command", name = cue.name, args = cue.arguments} end
    if cue.task then return {kind = "task", name = cue.name, args = cue.arguments, task = public_task(m, cue)} end
    if cue.kind == "direction" then
        local row = m.tables.directions[cue.name]
        return {
            kind = "direction", id = row.id, name = row.verb, args = direction_words(row),
            subject = row.subject, attributes = copy(row.attributes), place = row.place,
        }
    end
    return {kind = "broadcast", name = "broadcast", args = {cue.name, cue.fields}, event = cue.name, fields = cue.fields}
end

local StandIn = {}
function StandIn.__index(stand_in, name)
    local m = stand_in[1]
    local query = m.tables.queries[name]
    if query then return function(_, ...) return ask_host(m, query, {...}) end end
    return read_game(m, game_variable(m.tables, name))
end

local FACADE = {renews_menus = true}
function FACADE.stand_in(m) return setmetatable({m}, StandIn) end
function FACADE.deliver(m, effect)
    local host, kind = m.host, effect.kind
    local method = host[host_method(effect)]
    if not method then return false end
    if kind == "command" then
        method(host, unpack(effect.arguments))
    elseif kind == "task" then
        method(host, public_task(m, effect), unpack(effect.arguments))
    elseif kind ~= "broadcast" then
        method(host, public_cue(m, effect))
    else
        method(host, effect.name, effect.fields)
    end
    return true
end

-- The nearest line that is the game's own, where Lua will tell.
local function games_line()
    local inspect = rawget(_G, "debug") and debug.getinfo
    for level = 2, inspect and 20 or 0 do
        local caller = inspect(level, "Sl")
        if caller and caller.currentline > 0 and caller.source ~= inspect(1, "S").source then
            return caller.short_src .. ":" .. caller.currentline .. ": "
        end
    end
    return ""
end

-- Lua 5.4 starts with its warnings off.
function FACADE.warn(message)
    message = games_line() .. message
    local lua_warn, streams = rawget(_G, "warn"), rawget(_G, "io")
    if lua_warn then
        if _VERSION >= "Lua 5.4" then lua_warn("@on") end
        lua_warn(message)
    elseif streams and streams.stderr then
        streams.stderr:write("Lua warning: ", message, "\n")
    else
        print("Lua warning: " .. message)
    end
end

-- `npc.vars`, `npc.settings` and `npc.outputs`. Each is a table that holds only its machine.
local Vars, Settings, Outputs = {}, {}, {}
function Settings.__index(view, name) return read_setting(view[1], name) end
function Settings.__newindex(view, name, value) write_setting(view[1], name, value) end
function Vars.__index(view, name) return read_variable(view[1], name) end
function Vars.__newindex(view, name, value) write_variable(view[1], name, value) end
function Outputs.__index(view, name) return read_output(view[1], name) end
function Outputs.__newindex() error("outputs are worked out by the chart and cannot be set", 2) end

local Character = {fault_of = fault_of}

-- True if a transition took the event.
function Character:send(_event, fields)
    local m = self._machine
    fields = fields or NO_FIELDS
    return send_event(m, _event, fields) -- inline
end

-- Lets time pass. The same as `count` single ticks, but idle ones cost nothing.
function Character:tick(count)
    local m = self._machine
    count = count or 1
    pass_ticks(m, count) -- inline
end

-- Lets seconds pass, and runs the ticks that fall in them if the chart has ticks per second.
function Character:advance_time(seconds)
    local m = self._machine
    if type(seconds) ~= "number" then return pass_seconds_in_full(m, seconds) end
    pass_seconds(m, seconds) -- inline
end

-- The seconds until the menu times out, or nil if it does not.
function Character:time_left() return menu_time_left(self._machine) end

-- Looks at the game again without time passing: tries always-transitions and renews the choices.
function Character:refresh(choices_only) refresh_machine(self._machine, not not choices_only) end

-- Leaves every state, which runs exit actions and cancels tasks. The character is then finished.
function Character:shut_down() shut_down_machine(self._machine) end

-- For tests: the next dice give these, from 0 (lowest) to 1. With `again`, the last one stays.
function Character:force_rolls(fractions, again) force_dice(self._machine, fractions, not not again) end

-- Whether `send` would take this event now. It sees the same dice, and changes nothing.
function Character:can(event, fields) return would_take(self._machine, event, fields or NO_FIELDS) end
function Character:cannot(event, fields) return not self:can(event, fields) end

-- The events that would be taken now, and those for which it depends on their fields.
function Character:events() return possible_events(self._machine) end

-- The names of the active innermost states.
function Character:states() return leaf_names(self._machine) end

-- Takes a name at any level, or `Parent/Child`.
function Character:is_in(name) return is_in_state(self._machine, name) end
function Character:variant() return variant_name(self._machine) end
function Character:finished() return self._machine.configuration.finished end

function Character:choices()
    local choices = {}
    for index, offer in ipairs(current_offers(self._machine)) do
        choices[index] = worded(self._machine, {id = offer.choice.id, available = true}, offer.values)
    end
    return choices
end

-- With the locked ones, which are not `available` and have a `reason`.
function Character:all_choices()
    local m, choices = self._machine, {}
    for index, item in ipairs(shown_menu(m)) do
        local reason = not item.available and worded(m, {id = item.choice.reason}, item.reason_values).text or nil
        choices[index] = worded(m, {id = item.choice.id, available = item.available, reason = reason}, item.values)
    end
    return choices
end

-- The line that a scene is waiting on, or nil.
function Character:current_line()
    local line = current_line_of(self._machine)
    return line and public_cue(self._machine, line)
end

-- Lets the scene go on. False if none is waiting on a line, or if it is waiting for a choice.
function Character:next_line() return go_to_next_line(self._machine) end

-- Takes one of `choices()`: given itself, its place in that list (from 1), or its id.
function Character:choose(which) return choose_offer(self._machine, type(which) == "table" and which.id or which, 1) end

-- The lines and commands that the host did not take, oldest first. Each is given once.
function Character:take_cues()
    local cues = {}
    for index, cue in ipairs(take_waiting_cues(self._machine, LARGEST)) do cues[index] = public_cue(self._machine, cue) end
    return cues
end

function Character:languages() return sorted_keys(self._machine.tables.languages) end
function Character:language() return self._machine.language end

-- One of `languages()`, or nil for the chart's own words.
function Character:set_language(name) switch_language(self._machine, name or nil) end

-- Tells the callback of each exit, transition and entry once its step has settled. Gives a function to stop.
function Character:listen(callback)
    local listener = {hear = function(kind, id, name) callback({kind = kind, id = id, name = name}) end}
    add_listener(self._machine, listener)
    return function() remove_listener(self._machine, listener) end
end

-- Starts keeping about the last `limit` inputs and host answers, for `recording`. 0 stops it.
function Character:record(limit) start_recording(self._machine, limit or 10000) end

-- Plain data that, saved as JSON, opens in Cuechart's simulator.
function Character:recording() return recording_of(self._machine) end

-- Plain data for a saved game.
function Character:snapshot() return snapshot_of(self._machine) end

-- A cast of characters, of any charts, who share time and broadcasts.
local World = {}
World.__index, Character.World = World, World

-- `audience(sender, event, fields)` gives the names of those who hear a broadcast; nil is everyone.
function World.new(audience) return setmetatable({_state = new_world(audience or nil)}, World) end

-- Gives the character back. Other charts know it by its name, which is by default its chart's key.
function World:add(character, name)
    add_member(self._state, character._machine, character, name)
    return character
end

function World:remove(name) remove_member(self._state, name) end

-- The character of this name, or nil.
function World:get(name) return (find_member(self._state, name) or {}).character end

-- In the order in which they were added.
function World:names() return member_names(self._state) end

-- Sends an event to everyone.
function World:send(event, fields) send_to_all(self._state, event, fields or NO_FIELDS) end

-- Gives everyone ticks. A character who is only waiting costs nothing.
function World:tick(count) tick_world(self._state, count or 1) end

-- Lets seconds pass for everyone. How they are sliced into calls never changes a run.
function World:advance_time(seconds) advance_world(self._state, seconds) end

-- Plain data for a saved game, with the whole cast.
function World:snapshot() return world_snapshot(self._state) end

-- `make(name, chart, snapshot)` restores one character, or gives nil to leave it out.
function World.restore(data, make, audience)
    local world = World.new(audience)
    for _, saved in ipairs(begin_world_restore(world._state, data)) do
        local character = make(saved.name, saved.chart, saved.snapshot)
        if character then rejoin_world(world._state, character._machine, character, saved) end
    end
    return world
end

local function character_class(tables)
    local Class = copy(Character)
    Class.__index, Class._tables = Class, tables

    local function unstarted(host, seed)
        local m = new_machine(Class._tables, FACADE, host or nil, floor(seed))
        local npc = {_machine = m, vars = setmetatable({m}, Vars), outputs = setmetatable({m}, Outputs)}
        if m.tables.has_settings then npc.settings = setmetatable({m}, Settings) end
        return setmetatable(npc, Class)
    end

    -- The host's methods are the chart's queries and commands, and its fields the game variables.
    -- In place of the seed, a table may give any of `seed`, `rolls`, `variant` and `settings`.
    function Class.new(host, seed, rolls)
        local options = type(seed) == "table" and seed or {seed = seed, rolls = rolls}
        local npc = unstarted(host, options.seed or 0)
        configure_machine(npc._machine, options.variant, options.settings)
        npc:force_rolls(options.rolls or {})
        start_machine(npc._machine)
        return npc
    end

    -- Carries on from a snapshot, even one made before the chart was edited.
    function Class.restore(data, host)
        local npc = unstarted(host, 0)
        restore_machine(npc._machine, data)
        return npc
    end

    return Class
end
