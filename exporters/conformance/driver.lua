-- The driver for Lua: plays the plans of docs/conformance.md on exported modules. Its argument is the folder.

local json = dofile((arg[0]:gsub("driver%.lua$", "../lua/json.lua")))
local unpack, folder = table.unpack or unpack, arg[1]
local verbs, warnings = {}, {}
local game -- the state of the plan that is being played

local function append(list, item) list[#list + 1] = item end

function warn(message)
    if message ~= "@on" then append(warnings, (message:gsub("^.-%.lua:%d+: ", ""))) end
end

local function cue_data(cue)
    if cue.kind == "line" then return {line = cue.id, speaker = cue.speaker, text = cue.text} end
    if cue.kind ~= "broadcast" then return {command = cue.name, args = cue.args} end
    return {event = cue.event, fields = cue.fields}
end

local function map(list, change)
    local result = {}
    for index, item in ipairs(list) do result[index] = change(item) end
    return result
end

local function perform(step) return verbs[step[1]](unpack(step, 2)) end

local unlogged = {send = true, choose = true, done = true, fail = true}

local function react(name, cue)
    game.calls = game.calls + 1
    append(game.log, cue)
    local due = {}
    for _, each in ipairs(game.scheduled) do
        if each.call == game.calls and (cue or not each.cues_only) then append(due, each.step) end
    end
    for _, step in ipairs(game.reactions[name] or {}) do append(due, step) end
    for _, step in ipairs(due) do
        local result = perform(step)
        if result ~= nil and not unlogged[step[1]] then append(game.log, {result = result}) end
    end
end

local function keep_task(name, task)
    game.tasks[name] = game.tasks[name] or {}
    table.insert(game.tasks[name], 1, task)
    task:on_cancel(function() append(game.log, {change = "cancel", name = name}) end)
end

local function find_task(name, age) return game.tasks[name][1 + (age or 0)] end

local takers = {}
function takers.say(_, line) react("say", cue_data(line)) end
function takers.stage_direction(_, cue) react("stage_direction", cue_data(cue)) end
function takers.broadcast(_, event, fields) react("broadcast", {event = event, fields = fields}) end

local function new_host(given)
    local host = given.variables
    for name, answer in pairs(given.queries) do
        game.answers[name] = answer
        host[name] = function(_, ...)
            react(name)
            local particular = game.answers[name .. json.encode({...})]
            if particular == nil then return game.answers[name] end
            return particular
        end
    end
    for _, name in ipairs(given.commands) do
        host[name] = function(_, ...) react(name, {command = name, args = {...}}) end
    end
    for _, name in ipairs(given.tasks) do
        host[name] = function(_, task, ...)
            keep_task(name, task)
            react(name, {command = name, args = {...}})
        end
    end
    for _, name in ipairs(given.takes) do host[name] = takers[name] end
    return host
end

for verb, method in pairs({
    send = "send", can = "can", cannot = "cannot", tick = "tick", refresh = "refresh", force = "force_rolls",
    next = "next_line", events = "events", ["in"] = "is_in", snapshot = "snapshot", record = "record",
    advance = "advance_time", time_left = "time_left",
    recording = "recording", shut_down = "shut_down",
}) do
    verbs[verb] = function(...) return game.npc[method](game.npc, ...) end
end

function verbs.start(chart, seed, variant, settings)
    local options = variant and {seed = seed, variant = variant ~= "" and variant or nil, settings = settings}
    game.npc = game.classes[chart + 1].new(game.host, options or seed)
end

function verbs.save(name) game.saves[name] = json.decode(json.encode(game.npc:snapshot())) end
function verbs.restore(chart, name) game.npc = game.classes[chart + 1].restore(game.saves[name], game.host) end
function verbs.done(name, age, value) return find_task(name, age):done(value) end
function verbs.fail(name, age) return find_task(name, age):fail() end
function verbs.cancelled(name, age) return find_task(name, age).cancelled end
function verbs.spans() return map(game.npc:choices(), function(choice) return choice.spans end) end
function verbs.choose(choice) return game.npc:choose(type(choice) == "number" and choice + 1 or choice) end
function verbs.get(name) return game.npc.vars[name] end
function verbs.set(name, value) game.npc.vars[name] = value end
function verbs.variant() return game.npc:variant() end
function verbs.setting(name) return game.npc.settings[name] end
function verbs.tune(name, value) game.npc.settings[name] = value end
function verbs.output(name) return game.npc.outputs[name] end
function verbs.language(name) game.npc:set_language(name ~= "" and name or nil) end
function verbs.unlisten() table.remove(game.listeners)() end
function verbs.answer(name, value, args) game.answers[name .. (args and json.encode(args) or "")] = value end
function verbs.on(name, ...) game.reactions[name] = {...} end
function verbs.at(call, step) append(game.scheduled, {call = call, step = step}) end
function verbs.at_cue(call, step) append(game.scheduled, {call = call, step = step, cues_only = true}) end
function verbs.element() return game.fault.element end
function verbs.echo(value) return value end
function verbs.throw() error("the host failed", 0) end

function verbs.take_cues()
    return map(game.npc:take_cues(), function(cue)
        if cue.task then keep_task(cue.name, cue.task) end
        return cue_data(cue)
    end)
end

function verbs.choices()
    return map(game.npc:choices(), function(choice) return {id = choice.id, text = choice.text} end)
end

function verbs.all_choices()
    return map(game.npc:all_choices(), function(choice) return {choice.text, choice.reason} end)
end

function verbs.line() return (game.npc:current_line() or {}).text end

function verbs.look()
    if not game.npc then return nil end
    local cues = verbs.take_cues()
    local choices = verbs.choices()
    return {states = game.npc:states(), finished = game.npc:finished(), cues = cues, choices = choices}
end

function verbs.listen()
    local function hear(change) append(game.log, {change = change.kind, name = change.name}) end
    append(game.listeners, game.npc:listen(hear))
end

function verbs.game(name, value)
    if value == nil then return game.host[name] end
    game.host[name] = value
end

local function audience() return game.hearers end

local function world()
    game.world = game.world or game.classes[1].World.new(audience)
    return game.world
end

function verbs.audience(names) game.hearers = names end
function verbs.add(name) world():add(game.npc, name) end
function verbs.remove(name) world():remove(name) end
function verbs.use(name) game.npc = assert(world():get(name)) end
function verbs.world_send(event, fields) world():send(event, fields) end
function verbs.world_tick(count) world():tick(count) end
function verbs.world_advance(seconds) world():advance_time(seconds) end
function verbs.world_save(name) game.saves[name] = json.decode(json.encode(world():snapshot())) end

function verbs.cast()
    return map(world():names(), function(name) return {name, unpack(world():get(name):states())} end)
end

function verbs.world_restore(save, charts)
    local function make(name, _, snapshot)
        return charts[name] and game.classes[charts[name] + 1].restore(snapshot, game.host)
    end
    game.world = game.classes[1].World.restore(game.saves[save], make, audience)
    game.npc = nil
end

local function failure_data(message)
    for _, class in ipairs(game.classes) do
        local fault = class.fault_of(message)
        if fault then
            game.fault = fault
            return {fault = fault.reason, message = message}
        end
    end
    return {error = true, message = tostring(message)}
end

local function observe(step)
    game.calls, game.log, warnings = 0, {}, {}
    local fine, result = pcall(perform, step)
    local seen = fine and {result = result} or failure_data(result)
    if step[1] ~= "at" and step[1] ~= "at_cue" then game.scheduled = {} end
    seen.log, seen.warnings = game.log, warnings
    return seen
end

local classes = {}

local function load_class(file)
    classes[file] = classes[file] or dofile(folder .. "/" .. file)
    return classes[file]
end

local function play(plan)
    game = {saves = plan.saves, answers = {}, reactions = {}, scheduled = {}, listeners = {}, tasks = {}}
    game.classes = map(plan.charts, load_class)
    game.host = plan.host and new_host(plan.host)
    return map(plan.steps, observe)
end

local request = json.decode(assert(io.open(folder .. "/request.json", "rb")):read("*a"))
local reply = assert(io.open(folder .. "/reply.json", "wb"))
reply:write(json.encode(map(request.plans, play)))
reply:close()
