-- Puts a snapshot back, also into a chart that has been edited since.

local restore_into
do
    local PATHS, VALUES, TEXTS = {{"text"}}, {["*"] = "value"}, {["*"] = "text"}
    local COUNT, ROLL = {low = 0, high = LARGEST}, {low = 1, high = DICE}
    local SNAPSHOT = {
        shape = "text", clock = COUNT, chance = ROLL, states = PATHS, variables = VALUES, history = {["*"] = PATHS},
        visits = {["*"] = COUNT}, elapsed = {["*"] = COUNT}, used = {["*"] = {low = 1, high = 2}},
        rolls = {["*"] = ROLL}, spent = {"text"}, timers = {{left = {low = -LARGEST, high = LARGEST}}}, cues = {{}},
        choices = {{id = "text", stamp = "text", offered = "bool", values = TEXTS}},
    }
    local SINCE_FORMAT_2 = {constants = TEXTS, assigned = {"text"}, done = {"text"}, tried = TEXTS, stale = "bool"}
    local ENTRIES = {
        transition = {transition = "text"}, event = {event = "text", name = "text", fields = VALUES},
        command = {command = "text", fields = VALUES}, line = {line = "text", values = TEXTS},
    }

    local function conform(value, form, place)
        local result
        if form == "value" then
            if as_type(value, "float") or as_type(value, "text") then result = value end
        elseif type(form) == "string" then
            result = as_type(value, form)
        elseif form.low then
            result = as_type(value, "int")
            result = result and result >= form.low and result <= form.high and result or nil
        elseif type(value) == "table" and (next(value) == nil or (value[1] ~= nil) == (form[1] ~= nil)) then
            result = copy(value)
            for key in pairs((form["*"] or form[1]) and value or form) do
                result[key] = conform(value[key], form["*"] or form[1] or form[key], form[1] and place or place .. "/" .. key)
            end
        end
        if result == nil then error("the snapshot is damaged: " .. place:gsub("^/", "") .. " is missing or wrong", 0) end
        return result
    end

    local function read_snapshot(tables, given)
        if type(given) ~= "table" or given.chart == nil or type(given.format) ~= "number" then
            error("this is not a snapshot", 0)
        elseif given.format > SNAPSHOT_FORMAT then
            error("the snapshot has format " .. show(given.format) .. ", which is newer than this export", 0)
        elseif given.chart ~= tables.key then
            error("the snapshot is of the chart " .. tostring(given.chart) .. ", not " .. tables.key, 0)
        end
        local saved = conform(given, SNAPSHOT, "")
        if saved.format > 1 then
            saved = conform(saved, SINCE_FORMAT_2, "")
        else
            -- The game may have set any of them.
            saved.constants, saved.assigned, saved.stale = NOTHING, sorted_keys(saved.variables), false
        end
        -- `altered` notes that a state or a value is not as it was saved.
        saved.reshaped, saved.altered = saved.shape ~= tables.shape, false
        for name, kinds in pairs({timers = {"transition", "event"}, cues = {"line", "command", "event"}}) do
            saved[name] = collect(saved[name], function(entry)
                entry.kind = find(kinds, function(kind) return entry[kind] end) or kinds[1]
                return conform(entry, ENTRIES[entry.kind], name)
            end)
        end
        if #saved.states == 0 or find(saved.states, function(path) return #path == 0 end) then
            error("the snapshot is damaged: it names no state", 0)
        end
        return saved
    end

    -- The state itself, or where it was redirected, or else the same for its nearest ancestor.
    local function survivor(tables, path)
        for index = #path, 1, -1 do
            local state = tables.states[path[index]] or tables.states[tables.redirects[path[index]] or false]
            if state and not state.remembers then return state end
        end
        return nil
    end

    -- The innermost of the survivors that can be active together. Those that are still themselves win.
    local function compatible(tables, paths)
        local chosen, kept = {}, {}
        for _, unchanged in ipairs({true, false}) do
            for _, path in ipairs(paths) do
                local state = survivor(tables, path)
                if state and (state.id == path[#path]) == unchanged then
                    local chain = collect(append({state}, state.ancestors), function(s) return s.parent and s end)
                    if not find(chain, function(s) return s.parent.kind ~= "parallel" and (chosen[s.parent] or s) ~= s end) then
                        for _, each in ipairs(chain) do chosen[each.parent] = each end
                        kept[state] = true
                    end
                end
            end
        end
        return collect(in_order(kept), function(state) return not chosen[state] and state end)
    end

    local function as_declared(value, kind, default)
        value = converted(value, kind)
        if value == nil then return default end
        return value
    end

    -- New parts of a chart may read an event's fields, and a restore has no event.
    local function unless_faulty(m, fallback, work, ...)
        local fine, result = pcall(work, m, m._data, ...)
        m._watchers = false
        if not fine and not fault_of(result) then error(result, 0) end
        if fine then return result end
        return fallback
    end

    local function restore_history(m, saved)
        for id, paths in pairs(saved.history) do
            local history = m._tables.states[id]
            local kept = history and history.remembers and collect(compatible(m._tables, paths), function(state)
                if not state.inside[history.parent] then return nil end
                while history.kind == "history" and state.parent ~= history.parent do state = state.parent end
                return state
            end)
            if kept and kept[1] then m._data["history:" .. id] = distinct(kept) end
        end
    end

    -- Marks what the character must have entered and chosen to be where it is.
    local function infer_past(m, saved)
        local tables, v, seen = m._tables, m._data, {}
        local pending = collect(m._configuration.states, function(state) return state.id end)
        append(append(pending, sorted_keys(saved.visits)), sorted_keys(saved.used))
        for _, paths in pairs(saved.history) do append(pending, collect(paths, function(path) return path[#path] end)) end
        while pending[1] do
            local id = table.remove(pending)
            local state, transition = not seen[id] and tables.states[id], not seen[id] and tables.transitions[id]
            seen[id] = true
            if state then
                v["visits:" .. id] = v["visits:" .. id] or 1
                append(append(pending, state.implies or NOTHING), {state.parent.id})
            elseif transition then
                pending[#pending + 1] = transition.source.id
                if saved.format == 1 then v["used:" .. id] = 1 end
            end
        end
    end

    local function restore_variable(m, saved, variable)
        local v, before = m._data, saved.variables[variable.id]
        local value = converted(before, variable.type)
        if value ~= nil and not variable.game and find(saved.assigned, function(id) return id == variable.id end) then
            v["assigned:" .. variable.id] = true
        elseif value == nil or saved.constants[variable.id] ~= variable.constant then
            value = variable.default
            if variable.argument then
                v[variable.key] = value
                value = as_type(unless_faulty(m, value, variable.argument), variable.type)
            end
        end
        v[variable.key] = clamp(variable, value)
        if before ~= nil and show(before) ~= show(v[variable.key]) then saved.altered = true end
    end

    local function restore_data(m, saved, state)
        local v = m._data
        for _, each in ipairs(state.variables) do
            if not (m._host and each.game) then restore_variable(m, saved, each) end
        end
        if state.parent then
            v["visits:" .. state.id] = v["visits:" .. state.id] or 1
            v["since:" .. state.id] = m._now - (saved.elapsed[state.id] or 0)
        end
        for _, key in ipairs(rolls_of(state.transitions)) do v[key] = saved.rolls[key:sub(6)] or roll(m) end
    end

    local function restore_states(m, saved)
        local tables, shared = m._tables, m._data
        local entry, wanted, named = Entry.new(tables, shared), compatible(tables, saved.states), {}
        entry:add(wanted[1] and wanted or tables:lookup(tables.root.initial), tables.root)
        m._configuration = configuration_of(tables, entry.states)
        for _, path in ipairs(saved.states) do named[path[#path]] = true end
        local leaves = m._configuration.leaves
        saved.altered = #leaves ~= #saved.states or find(leaves, function(s) return not named[s.id] end) ~= nil
        if saved.altered and not saved.reshaped then
            error("the snapshot is damaged: its states cannot be active together in this chart", 0)
        end
        if saved.reshaped or saved.format == 1 then infer_past(m, saved) end
        for _ = 1, 100 do
            m._data = copy(shared)
            for _, state in ipairs(append({tables.root}, m._configuration.states)) do restore_data(m, saved, state) end
            local branch = find(m._configuration.always, function(each)
                return each.source.kind == "decision" and (not each.guard or unless_faulty(m, false, each.guard))
            end)
            if not branch then return end
            m._configuration = plan_of(m._configuration, {branch}, m._data).target
        end
    end

    local function event_of(tables, entry)
        local event = find(tables.events, function(each) return each.id == entry.event end) or tables:event_named(entry.name)
        local fields = {}
        for _, each in ipairs(event and event.parameters or NOTHING) do
            fields[each[2]] = as_declared(entry.fields[each[1]], each[3], ZEROS[each[3]])
        end
        return event and event.name, fields
    end

    local function restore_timers(m, saved)
        local wanted, waiting = transitions_of(m._configuration.states, "after"), {}
        for _, each in ipairs(wanted) do waiting[each.id] = each end
        for _, entry in ipairs(saved.timers) do
            if entry.kind == "event" then
                local name, fields = event_of(m._tables, entry)
                if name then insert_timer(m, m._now + entry.left, name, fields) end
            elseif waiting[entry.transition] then
                insert_timer(m, m._now + entry.left, waiting[entry.transition])
                waiting[entry.transition] = nil
            end
        end
        for _, id in ipairs(saved.spent) do waiting[id] = nil end
        for _, each in ipairs(wanted) do
            if waiting[each.id] then start_timer(m, unless_faulty(m, 1, delay_of, each), each) end
        end
    end

    local function restored_values(m, id, entry)
        local phrase, values = m._tables.phrases[id], {}
        local lacking = find(phrase.keys, function(key) return not entry.values[key] end)
        local fresh = lacking and unless_faulty(m, NOTHING, values_of, phrase) or NOTHING
        for index, key in ipairs(phrase.keys) do values[index] = entry.values[key] or fresh[index] or "" end
        return values
    end

    local function restored_offer(m, saved, choice)
        local verdict = find(saved.choices, function(each) return each.id == choice.id end)
        local kept
        if verdict and verdict.stamp == (choice.stamp or "") then
            kept = verdict.offered and {choice = choice, values = restored_values(m, choice.id, verdict)}
            if not saved.altered then return kept end
        end
        return unless_faulty(m, kept, offer_of, choice, false)
    end

    -- Nothing if what it stood for has been deleted.
    local function restored_cue(m, entry)
        if entry.kind == "line" then
            return m._tables.phrases[entry.line]
                and worded(m, {kind = "line", id = entry.line, values = restored_values(m, entry.line, entry)})
        elseif entry.kind == "event" then
            local name, fields = event_of(m._tables, entry)
            return name and broadcast_cue(name, fields)
        end
        for name, declared in pairs(m._tables.commands) do
            if declared.id == entry.command then
                local args = {}
                for index, each in ipairs(declared.parameters) do
                    args[index] = as_declared(entry.fields[each[1]], each[3], ZEROS[each[3]])
                end
                return {kind = "command", name = name, args = args}
            end
        end
        return nil
    end

    function restore_into(m, snapshot)
        local saved = read_snapshot(m._tables, snapshot)
        m._now, m._roll = saved.clock, saved.chance
        for id, mark in pairs(saved.used) do m._data["used:" .. id] = mark end
        for id, count in pairs(saved.visits) do
            if m._tables.states[id] then m._data["visits:" .. id] = count end
        end
        restore_history(m, saved)
        restore_states(m, saved)
        if not m._configuration.finished then
            restore_timers(m, saved)
            m._offered = collect(m._configuration.choices, function(each) return restored_offer(m, saved, each) end)
        end
        m._cues = collect(saved.cues, function(entry) return restored_cue(m, entry) end)
        m._stale = saved.stale
        catch_up(m, saved, saved.reshaped, saved.altered)
    end
end
