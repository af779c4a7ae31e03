-- One running character: what a game talks to.

local Machine = {fault_of = fault_of}
Machine.__index = Machine

local function require_host(tables, host)
    local lacking = {}
    for _, kind in ipairs({"query", "command"}) do
        append(lacking, collect(sorted_keys(kind == "query" and tables.queries or tables.commands), function(name)
            return not host[name] and "the " .. kind .. " " .. name .. "()"
        end))
    end
    append(lacking, collect(tables.root.variables, function(each)
        return each.game and host[each.name] == nil and "the game variable " .. each.name
    end))
    if lacking[1] then error(tables.key .. ": the host lacks " .. concat(lacking, ", "), 0) end
end

local function prepare(host, seed)
    local tables = Machine._tables
    if host then require_host(tables, host) end
    local m = setmetatable({
        _configuration = configuration_of(tables, NOTHING), _data = {}, _timers = NOTHING, _roll = first_roll(seed),
        _now = 0, _offered = NOTHING, _host = host or false, _watchers = false, _fields = NOTHING, _raised = false,
        _news = false, _stale = false,
    }, Machine)
    for _, each in ipairs(tables.root.variables) do
        if not (host and each.game) then m._data[each.key] = each.default end
    end
    m.vars, m.outputs = setmetatable({m}, Variables), setmetatable({m}, Outputs)
    return m
end

-- The host's methods are the chart's queries and commands, and its fields the game variables.
function Machine.new(host, seed, rolls)
    local m, tables = prepare(host, seed or 0), Machine._tables
    m:force_rolls(rolls or NOTHING)
    local entry = Entry.new(tables, NOTHING)
    entry:add(tables:lookup(tables.root.initial), tables.root)
    step(m, {plan = assemble(m._configuration, NOTHING, NOTHING, entry, NOTHING)})
    publish(m)
    return m
end

-- Carries on from a snapshot, even one made before the chart was edited.
function Machine.restore(data, host)
    local m = prepare(host, 0)
    restore_into(m, data)
    return m
end

Machine.snapshot = snapshot_of

local function described_event(m, name, fields)
    local event = m._tables:event_named(name)
    local given = event and {} or copy(fields)
    for _, each in ipairs(event and event.parameters or NOTHING) do given[each[1]] = as_type(fields[each[2]], each[3]) end
    return {send = event and event.id or "", name = name, fields = given}
end

-- True if a transition took the event.
function Machine:send(event, fields)
    if not self._tables.known_events[event] then check_event(self._tables, event) end
    local c = self._configuration
    if self._watchers then
        tell(self, "input", described_event(self, event, fields or NOTHING))
    else
        local move = c.moves[event]
        if move then
            self._configuration = move
            return true
        elseif move == false then
            return false
        end
    end
    local route = c.routes[event] or route_of(c, event)
    if route.contained and not self._watchers then
        self._fields = fields or NOTHING
        local plan, v = select_plan(self, route, self._data), {}
        if not plan then return false end
        for key, value in next, self._data do v[key] = value end
        take(self, plan, v)
        self._data = v
        return true
    end
    local taken = step(self, route, fields)
    if self._news then publish(self) end
    return taken
end

-- Lets time pass. The same as `count` single ticks, but idle ones cost nothing.
function Machine:tick(count)
    local timer = self._timers[1]
    if not count and self._configuration.calm and not self._watchers and not (timer and timer.due <= self._now + 1) then
        self._now = self._now + 1
        return
    end
    count = as_type(count or 1, "int")
    if not count or count < 0 then error("ticks are counted in whole numbers from 0 up", 2) end
    tell(self, "input", {tick = count})
    while count > 0 do
        count = count - 1
        if not (tick_once(self) or self._configuration.restless) then
            timer = self._timers[1]
            local idle = timer and math.max(0, math.min(count, timer.due - self._now - 1)) or count
            self._now, count = self._now + idle, count - idle
        end
    end
end

-- Looks at the game again without time passing: tries always-transitions and renews the choices.
function Machine:refresh(choices_only)
    tell(self, "input", {refresh = true, choices_only = not not choices_only})
    self._stale = false
    if choices_only or not step(self, route_of(self._configuration, ALWAYS)) then renew_choices(self) end
    publish(self)
end

-- A stale menu is renewed first. That is an input like any other, so recordings hold it.
local function current_offers(m)
    if m._stale and m._watchers ~= ASKING then
        m._stale = false
        if m._configuration.live_choices then m:refresh(true) end
    end
    return m._offered
end

-- For tests: the next dice give these, from 0 (lowest) to 1. With `again`, the last one stays.
function Machine:force_rolls(fractions, again)
    tell(self, "input", {rolls = copy(fractions), ["repeat"] = again or false})
    local forced = collect(fractions, function(each) return 1 + math.max(0, math.min(floor(each * DICE), DICE - 1)) end)
    forced.generator, forced.again = generator_of(self), again
    self._roll = forced[1] and forced or forced.generator
end

-- Whether `send` would take this event now. It sees the same dice, and changes nothing.
function Machine:can(event, fields)
    check_event(self._tables, event)
    local route = route_of(self._configuration, event)
    return preview(self, function(m, v) return select_plan(m, route, v) end, fields) ~= nil
end

function Machine:cannot(event, fields)
    check_event(self._tables, event)
    return not self:can(event, fields)
end

-- The events that would be taken now, and those for which it depends on their fields.
function Machine:events()
    return collect(self._tables.events, function(event)
        local fine, result = pcall(self.can, self, event.name)
        if not fine and not (fault_of(result) or NOTHING).missing_field then error(result, 0) end
        return result and event.name
    end)
end

function Machine:states()
    return collect(self._configuration.leaves, function(state) return state.name end)
end

-- Takes a name at any level, or `Parent/Child`.
function Machine:is_in(name)
    local found = self._tables.endings[name] or error(self._tables.key .. " has no state " .. tostring(name), 2)
    local whole = find(found, function(state) return state.path == name end)
    return find(whole and {whole} or found, function(state) return self._configuration.active[state] end) ~= nil
end

function Machine:finished()
    return self._configuration.finished
end

function Machine:choices()
    return collect(current_offers(self), function(each) return worded(self, {id = each.choice.id, values = each.values}) end)
end

-- Takes one of `choices()`: given itself, its place in that list (from 1), or its id.
function Machine:choose(which)
    which = type(which) == "table" and which.id or which
    local offer = current_offers(self)[which] or find(self._offered, function(each) return each.choice.id == which end)
    if not offer then
        error(self._tables.key .. " offers " .. #self._offered .. " choices, and " .. show(which) .. " is not one", 2)
    end
    tell(self, "input", {choose = offer.choice.id})
    -- The guard is not asked again: what was offered can be taken.
    step(self, {plan = plan_of(self._configuration, {offer.choice}, self._data)})
    publish(self)
    return true
end

-- The lines and commands that the host did not take, oldest first. Each is given once.
function Machine:take_cues()
    local cues = self._cues or {}
    self._cues = nil
    if find(cues, function(cue) return cue.kind ~= "line" end) then self._stale = true end
    return cues
end

function Machine:languages()
    return sorted_keys(self._tables.languages)
end

function Machine:language()
    return self._language
end

-- One of `languages()`, or nil for the chart's own words.
function Machine:set_language(name)
    if name and not self._tables.languages[name] then error(self._tables.key .. " has no language " .. name, 2) end
    self._language = name
    for _, cue in ipairs(self._cues or NOTHING) do
        if cue.kind == "line" then worded(self, cue) end
    end
end

local function swap_watcher(m, old, new)
    local watchers = append(collect(m._watchers or NOTHING, function(each) return each ~= old and each end), {new})
    m._watchers = watchers[1] and watchers or false
end

-- Tells the callback of each exit, transition and entry once its step has settled. Gives a function to stop.
function Machine:listen(callback)
    local listener = {}
    function listener.microstep(m, plan)
        for _, group in ipairs({{"exit", plan.exits}, {"transition", plan.transitions}, {"entry", plan.entries}}) do
            for _, row in ipairs(group[2]) do
                add_news(m, {notify = function() callback({kind = group[1], id = row.id, name = row.name}) end})
            end
        end
    end
    swap_watcher(self, nil, listener)
    return function() swap_watcher(self, listener) end
end

-- Starts keeping about the last `limit` inputs and host answers, for `recording`. 0 stops it.
function Machine:record(limit)
    limit = math.min(limit or 10000, 100000)
    local function stretch() return {snapshot = snapshot_of(self), entries = {}} end
    local recorder = {latest = stretch()}
    function recorder.answer(m, entry)
        -- The game may have changed its variables after the input that it gave from inside a command.
        if recorder.interrupted and not m._outbox then
            entry, recorder.interrupted = copy(entry), false
            entry.resumed = true
        end
        recorder.overflowed = #recorder.latest.entries >= limit
        if not recorder.overflowed then table.insert(recorder.latest.entries, entry) end
    end
    function recorder.input(m, entry)
        recorder.interrupted = m._outbox and true
        if recorder.interrupted then
            entry = copy(entry)
            entry.nested = true
        elseif recorder.overflowed or #recorder.latest.entries * 2 >= limit then
            recorder.earlier, recorder.latest = not recorder.overflowed and recorder.latest, stretch()
        end
        recorder.answer(m, entry)
    end
    swap_watcher(self, self._recorder, limit > 0 and recorder or nil)
    self._recorder = limit > 0 and recorder or nil
end

-- Plain data that, saved as JSON, opens in Cuechart's simulator.
function Machine:recording()
    local recorder = self._recorder or error("call record() first", 2)
    if recorder.overflowed then return {recording = 2, snapshot = snapshot_of(self), entries = {}} end
    local first = recorder.earlier or recorder.latest
    local entries = append(copy(first.entries), recorder.earlier and recorder.latest.entries or NOTHING)
    return {recording = 2, snapshot = first.snapshot, entries = entries}
end
