-- Takes the transitions that an edit to the chart has made due in a restored machine.

-- `reshaped`: the tree of states has changed. `altered`: restoring changed a state or a value.
local function catch_up(m, saved, reshaped, altered)
    local c, visits, done, taken = m._configuration, m._data, {}, {}
    local function is_new(transition)
        if altered and transition.targets[1] then return true end
        if saved.format > 1 then return saved.tried[transition.id] ~= (transition.stamp or "") end
        -- Had it been there with no guard, the character would have left by it.
        return transition.targets[1] and (reshaped or not transition.guard)
    end
    local function was_done(state)
        if saved.format > 1 then return find(saved.done, function(id) return id == state.id end) end
        return not find(c.leaves, function(leaf)
            return leaf.inside[state] and not find(saved.states, function(path)
                return path[#path] == leaf.id and path[#path - 1] == leaf.parent.id
            end)
        end)
    end
    local always = collect(c.always, function(each) return is_new(each) and each end)
    for index = c.finished and 0 or #c.states, 1, -1 do
        local state = c.states[index]
        if is_done(state, c.active) and not was_done(state) then
            done[#done + 1] = {state, "done.state." .. state.id}
        elseif is_done(state, c.active) then
            for _, each in ipairs(transitions_of({state}, "done")) do
                if is_new(each) then done[#done + 1] = {state, each} end
                if not each.guard then break end
            end
        end
    end
    local function holds(transition) return not transition.guard or preview(m, transition.guard) end
    -- A step that faults is undone and reported, and the save still loads.
    local function try(cause)
        local earlier = m._news or {}
        m._news = false
        local fine, result = pcall(function()
            return (cause ~= ALWAYS or find(always, holds)) and step(m, route_of(m._configuration, cause))
        end)
        m._news = append(earlier, m._news or NOTHING)
        if fine then return result end
        local failure = fault_of(result) or error(result, 0)
        report(failure.chart .. ": a step was skipped while loading a save: " .. failure.expression .. ": " .. failure.reason)
        return false
    end
    if always[1] then try(ALWAYS) end
    for _, each in ipairs(done) do
        -- An earlier step may have left the state, or have entered it and dealt with it again.
        local state, key = each[1], "visits:" .. each[1].id
        if not taken[state] and m._data[key] == visits[key] and is_done(state, m._configuration.active) then
            taken[state] = try(each[2])
        end
    end
    -- New cues must wait behind saved ones that the host would have taken.
    if m._news and m._host and find(m._cues, function(cue) return m._host[cue.name or "say"] end) then
        append(m._cues, collect(m._news, function(item) return item.kind and item end))
        m._news = false
    end
    publish(m)
end
