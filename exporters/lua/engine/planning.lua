-- Works out what a step does the first time it happens, and keeps the answer for every instance.

local CACHE_LIMIT = 500000
-- Of more transitions than this on one cause, only those that are taken get a plan.
local PLANNED_AHEAD = 32
-- What sets a step off, besides an event's name and a single transition.
local ALWAYS, DURING, OFFER = {}, {}, {}

local function spend_cache(tables, amount)
    tables.cached = tables.cached + amount + 10
    if tables.cached > CACHE_LIMIT then
        for _, old in pairs(tables.configurations) do old.routes, old.plans, old.moves = {}, {}, {} end
        tables.configurations, tables.cached = {}, 0
    end
end

local function configuration_of(tables, active)
    local states = in_order(active)
    local key = key_of(states)
    if tables.configurations[key] then return tables.configurations[key] end
    spend_cache(tables, #states)
    local c = {tables = tables, key = key, active = copy(active), states = states, routes = {}, plans = {}, moves = {}}
    c.leaves = collect(states, function(state) return #state.children == 0 and state end)
    c.finished = #states == 1 and states[1].kind == "final"
    local live, acting, inner_first = c.finished and NOTHING or states, {}, {}
    for _, state in ipairs(live) do acting[state], inner_first[#inner_first + 1] = state.during, state end
    c.during = collect(sorted_keys(acting, function(a, b)
        return #a.ancestors < #b.ancestors or #a.ancestors == #b.ancestors and a.order < b.order
    end), function(state) return state.during end)
    -- Inner states first, so that a parent's "Goodbye" ends the menu.
    table.sort(inner_first, function(a, b) return a.inside[b] or not b.inside[a] and a.order < b.order end)
    c.always, c.choices = transitions_of(live, "always"), transitions_of(inner_first, "choice")
    c.rolls = rolls_of(c.always)
    c.live_choices = find(c.choices, function(each) return each.guard or tables.phrases[each.id].values end)
    c.calm = not (c.always[1] or c.during[1] or c.live_choices)
    c.restless = c.during[1] or find(append(copy(c.always), c.choices), function(each) return each.restless end)
    tables.configurations[key] = c
    return c
end

local function new_plan(target, operations)
    return {
        target = target, operations = operations, unsettled = #target.always + #target.choices > 0,
        exits = NOTHING, transitions = NOTHING, entries = NOTHING, recalled = NOTHING,
    }
end

-- Exits innermost first, then the transitions' actions, then entries outermost first.
local function assemble(start, left, transitions, entry, memories)
    local tables, active = start.tables, copy(start.active)
    local operations = {next(memories) and remembering(memories) or nil}
    local function run(steps)
        local wanted = collect(steps, function(step) return step end)
        if #wanted > 0 and tables.looks then
            local seen = configuration_of(tables, active)
            operations[#operations + 1] = function(m) m._configuration = seen end
        end
        append(operations, wanted)
    end
    for _, state in ipairs(left) do
        run(leaving(state))
        active[state] = nil
    end
    for _, each in ipairs(transitions) do
        run({each.kind == "choice" and remembering({["used:" .. each.id] = 1}) or false, each.actions or false})
    end
    local entered = in_order(entry.states)
    for _, state in ipairs(entered) do
        active[state] = true
        local default = entry.defaults[state]
        local starting = {entry.started[state] and state.start or false, default and default.actions or false}
        run(append(append(entering(state), starting), state.kind == "final" and finishing(state, active) or NOTHING))
    end
    operations[#operations + 1] = forgetting(collect(left, function(s) return not active[s] and s end)) or nil
    local plan = new_plan(configuration_of(tables, active), operations)
    plan.exits, plan.transitions, plan.entries = left, transitions, entered
    plan.unsettled = plan.unsettled or #start.choices > 0
    return plan
end

local function memory_key(memory)
    return memory and key_of(memory) or ""
end

local function plan_transitions(c, enabled, data)
    local survey, domains, exits, leaves, left = Entry.new(c.tables, data), {}, {}, {}, {}
    for _, each in ipairs(enabled) do
        domains[each] = survey:domain(each)
        exits[each] = collect(c.states, function(state) return state.inside[domains[each] or false] and state end)
    end
    local transitions = without_conflicts(enabled, exits)
    for _, each in ipairs(transitions) do
        for _, state in ipairs(exits[each]) do leaves[state] = true end
    end
    -- Histories are recorded on the way out, so the way in sees the new memories.
    local memories = {}
    for _, state in ipairs(sorted_keys(leaves, function(a, b) return a.order > b.order end)) do
        left[#left + 1] = state
        for _, history in ipairs(state.histories) do
            memories["history:" .. history.id] = history.kind == "deep_history"
                and collect(c.leaves, function(leaf) return leaf.inside[state] and leaf end)
                or collect(state.children, function(child) return c.active[child] and child end)
        end
    end
    local entry = Entry.new(c.tables, setmetatable(copy(memories), {__index = data}), survey.recalled)
    for _, each in ipairs(transitions) do
        if domains[each] then entry:add(each.targets, domains[each]) end
    end
    local plan = assemble(c, left, transitions, entry, memories)
    plan.recalled = collect(sorted_keys(entry.recalled), function(key) return {key, memory_key(data[key])} end)
    return plan
end

local function plan_of(c, enabled, data)
    local key = key_of(enabled)
    local known = c.plans[key] or NOTHING
    local plan = find(known, function(each)
        return not find(each.recalled, function(pair) return memory_key(data[pair[1]]) ~= pair[2] end)
    end)
    if not plan then
        plan = plan_transitions(c, enabled, data)
        spend_cache(c.tables, #plan.operations + #plan.exits + #plan.entries)
        if c.tables.configurations[c.key] == c then c.plans[key] = {plan, unpack(known, 1, math.min(#known, 15))} end
    end
    return plan
end

local function answers(transition, cause)
    if cause == ALWAYS then return transition.kind == "always" end
    if transition.kind == "done" then return cause == "done.state." .. transition.source.id end
    return find(transition.events, function(name)
        return name == "*" or name == cause or cause:sub(1, #name + 1) == name .. "."
    end)
end

-- For each innermost state, the transitions to try in turn: its own, then its ancestors'.
local function candidates(c, cause)
    if type(cause) == "table" and cause.targets then return {{cause}} end
    if cause ~= ALWAYS and type(cause) ~= "string" then error("an event is sent by its name", 0) end
    local seen = {}
    return collect(c.finished and NOTHING or c.leaves, function(leaf)
        local chain = {}
        for _, state in ipairs(append({leaf}, leaf.ancestors)) do
            for _, each in ipairs(state.transitions) do
                if (#chain == 0 or chain[#chain].guard) and answers(each, cause) then chain[#chain + 1] = each end
            end
        end
        local key = key_of(chain)
        local new = #chain > 0 and not seen[key]
        seen[key] = true
        return new and chain
    end)
end

-- What one cause may do in one configuration: `plan` if there is nothing to decide, `options` if guards
-- alone decide. An event that changes nothing but the configuration also goes into `moves`.
local function route_of(c, cause)
    if c.routes[cause] then return c.routes[cause] end
    spend_cache(c.tables, 0)
    -- A configuration that outlived a full cache joins the new one, so that it is emptied too.
    local current = c.tables.configurations[c.key] or c
    c.tables.configurations[c.key] = current
    if current ~= c then return route_of(current, cause) end
    local route = {cause = cause}
    if cause == DURING or cause == OFFER then
        route.plan = new_plan(c, cause == DURING and c.during or NOTHING)
    else
        local chains = candidates(c, cause)
        local options = #chains == 0 and NOTHING
        if #chains == 1 and #chains[1] <= PLANNED_AHEAD then
            options = collect(chains[1], function(each) return {each.guard, plan_of(c, {each}, NOTHING)} end)
        elseif #chains > 1 and not find(chains, function(chain) return chain[1].guard end) then
            options = {{nil, plan_of(c, distinct(collect(chains, function(chain) return chain[1] end)), NOTHING)}}
        end
        route.chains = chains
        route.options = options and not find(options, function(each) return each[2].recalled[1] end) and options
        route.plan = route.options and options[1] and not options[1][1] and options[1][2]
        -- Where only the machine's own data can change, a fault leaves nothing to undo.
        local function reaches(code) return code and not c.tables.contained[code] end
        route.contained = route.options and not find(options, function(each)
            return each[2].unsettled or reaches(each[1]) or find(each[2].operations, reaches)
        end)
        if #chains == 0 then c.moves[cause] = false end
        if route.plan and #route.plan.operations == 0 and not route.plan.unsettled then
            c.moves[cause] = route.plan.target
        end
    end
    c.routes[cause] = route
    return route
end
