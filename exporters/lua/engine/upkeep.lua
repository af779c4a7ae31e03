-- The engine's own work on leaving and entering a state, as functions that a plan runs. False is no work.

local function remembering(values)
    return function(_, v)
        for key, value in pairs(values) do v[key] = value end
    end
end

local function leaving(state)
    local function cancel(m)
        m._timers = collect(m._timers, function(timer) return (timer.fields or timer.cause.source ~= state) and timer end)
    end
    return {state.exit or false, #transitions_of({state}, "after") > 0 and cancel}
end

local function rolls_of(transitions)
    local keys = {}
    for _, transition in ipairs(transitions) do append(keys, transition.rolls) end
    return keys
end

local function delay_of(m, v, timer)
    return type(timer.delay) == "function" and timer.delay(m, v) or timer.delay
end

local function entering(state)
    local rolls, timers = rolls_of(transitions_of({state}, "always")), transitions_of({state}, "after")
    local visits, since = "visits:" .. state.id, "since:" .. state.id
    local function arrive(m, v)
        for _, variable in ipairs(state.variables) do v[variable.key], v["assigned:" .. variable.id] = variable.default, nil end
        v[visits], v[since] = (v[visits] or 0) + 1, m._now
        for _, key in ipairs(rolls) do v[key] = roll(m) end
    end
    local function wind(m, v)
        for _, timer in ipairs(timers) do start_timer(m, delay_of(m, v, timer), timer) end
    end
    return {arrive, state.enter or false, #timers > 0 and wind}
end

local function is_done(state, active)
    if state.kind == "parallel" then
        return not find(state.children, function(region) return not is_done(region, active) end)
    end
    return find(state.children, function(child) return child.kind == "final" and active[child] end) ~= nil
end

local function finishing(final, active)
    if not final.parent.parent then
        return {final.exit or false, function(m) m._timers, m._raised = NOTHING, false end}
    end
    local done, outer = {final.parent}, final.parent.parent
    while outer.kind == "parallel" and is_done(outer, active) do
        done[#done + 1], outer = outer, outer.parent
    end
    return {function(m)
        for _, state in ipairs(done) do raise_event(m, "done.state." .. state.id, NOTHING) end
    end}
end

-- Runs last, because a transition's actions may still read the variables of the state that it left.
local function forgetting(states)
    local keys = {}
    for _, state in ipairs(states) do
        append(keys, collect(state.variables, function(variable) return variable.key end))
        append(append(keys, rolls_of(state.transitions)), {"since:" .. state.id})
        append(keys, collect(state.variables, function(variable) return "assigned:" .. variable.id end))
    end
    return #keys > 0 and function(_, v)
        for _, key in ipairs(keys) do v[key] = nil end
    end
end
