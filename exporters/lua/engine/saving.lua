-- A machine as plain data, in the same form as the Python export's. Everything goes by permanent id.

local SNAPSHOT_FORMAT = 2

local function snapshot_of(m)
    local tables, data, c = m._tables, m._data, m._configuration
    local function kept_under(prefix, convert)
        local kept = {}
        for key, value in pairs(data) do
            if key:sub(1, #prefix) == prefix then kept[key:sub(#prefix + 1)] = convert and convert(value) or value end
        end
        return kept
    end
    local function paths_of(states)
        return collect(states, function(state)
            local path = {state.id}
            for _, outer in ipairs(state.ancestors) do
                if outer.id then table.insert(path, 1, outer.id) end
            end
            return path
        end)
    end
    local function saved_event(name, fields)
        local event = tables:event_named(name)
        local saved = {event = event.id, name = name, fields = {}}
        for _, each in ipairs(event.parameters) do saved.fields[each[1]] = fields[each[2]] end
        return saved
    end
    local function saved_values(id, values)
        local saved = {}
        for index, key in ipairs(tables.phrases[id].keys) do saved[key] = values[index] end
        return saved
    end
    local function saved_cue(cue)
        if cue.kind == "line" then return {line = cue.id, values = saved_values(cue.id, cue.values)} end
        if cue.kind == "broadcast" then return saved_event(cue.event, cue.fields) end
        if cue.kind ~= "command" then return nil end
        local saved = {command = tables.commands[cue.name].id, fields = {}}
        for index, each in ipairs(tables.commands[cue.name].parameters) do saved.fields[each[1]] = cue.args[index] end
        return saved
    end
    local variables, constants, running, tried = {}, {}, {}, {}
    for _, state in ipairs(append({tables.root}, c.states)) do
        for _, variable in ipairs(state.variables) do
            variables[variable.id], constants[variable.id] = data[variable.key], variable.constant
        end
    end
    local done = collect(c.states, function(state) return is_done(state, c.active) and state end)
    for _, each in ipairs(append(transitions_of(done, "done"), c.always)) do tried[each.id] = each.stamp or "" end
    for _, timer in ipairs(m._timers) do running[timer.cause] = true end
    return {
        format = SNAPSHOT_FORMAT, chart = tables.key, shape = tables.shape, clock = m._now,
        chance = generator_of(m), states = paths_of(c.leaves), variables = variables, history = kept_under("history:", paths_of),
        visits = kept_under("visits:"), used = kept_under("used:"), rolls = kept_under("roll:"),
        elapsed = kept_under("since:", function(since) return m._now - since end),
        timers = collect(m._timers, function(timer)
            local saved = timer.fields and saved_event(timer.cause, timer.fields) or {transition = timer.cause.id}
            saved.left = timer.due - m._now
            return saved
        end),
        spent = collect(transitions_of(c.states, "after"), function(each) return not running[each] and each.id end),
        choices = collect(c.choices, function(choice)
            local offer = find(m._offered, function(each) return each.choice == choice end)
            local values = saved_values(choice.id, offer and offer.values or NOTHING)
            return {id = choice.id, stamp = choice.stamp or "", offered = offer ~= nil, values = values}
        end),
        constants = constants, assigned = sorted_keys(kept_under("assigned:")), tried = tried, stale = m._stale,
        done = collect(done, function(state) return state.id end),
        cues = collect(append(copy(m._cues or NOTHING), m._outbox or NOTHING), saved_cue),
    }
end
