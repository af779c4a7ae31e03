-- Runs steps: all or nothing, to completion, and with cues held back until the end.

local MICROSTEPS = 10000

-- Works something out and leaves no trace, not even in the dice.
local function preview(m, code, fields)
    local dice, before, watchers = m._roll, m._fields, m._watchers
    m._fields, m._watchers = fields or NOTHING, false
    local fine, result = pcall(code, m, m._data)
    m._roll, m._fields, m._watchers = dice, before, watchers
    if not fine then error(result, 0) end
    return result
end

local function select_plan(m, route, v)
    if route.plan then return route.plan end
    local options = route.options
    if options then
        for index = 1, #options do
            local guard = options[index][1]
            if not guard or guard(m, v) then return options[index][2] end
        end
        return nil
    end
    -- Regions may share an ancestor's transition. Its guard is asked once, as it may roll dice.
    local verdicts = {}
    local enabled = collect(route.chains, function(chain)
        return find(chain, function(each)
            if verdicts[each] == nil then verdicts[each] = not each.guard or each.guard(m, v) end
            return verdicts[each]
        end)
    end)
    return #enabled > 0 and plan_of(m._configuration, distinct(enabled), v) or nil
end

local function offer_of(m, v, choice, reroll)
    for _, key in ipairs(choice.rolls) do
        if reroll or not v[key] then v[key] = roll(m) end
    end
    if choice.once and v["used:" .. choice.id] or choice.guard and not choice.guard(m, v) then return nil end
    return {choice = choice, values = values_of(m, v, m._tables.phrases[choice.id])}
end

-- A choice that reads the event that led here stays as it was once that event is over.
local function renewed_offer(m, v, choice)
    local fine, result = pcall(offer_of, m, v, choice, false)
    if fine then return result end
    if not (fault_of(result) or NOTHING).missing_field then error(result, 0) end
    return find(m._offered, function(each) return each.choice == choice end)
end

local function take(m, plan, v)
    local operations = plan.operations
    for index = 1, #operations do operations[index](m, v) end
    m._configuration = plan.target
end

-- What `during` actions change is left for the next step to notice, so they do not count as having moved.
local function settle(m, plan, v, moved)
    local latest = plan
    for _ = 1, MICROSTEPS do
        if plan then
            latest = plan
            tell(m, "microstep", plan)
        end
        local c = m._configuration
        plan = moved and c.always[1] and select_plan(m, route_of(c, ALWAYS), v)
        if not plan then
            local raised = m._raised and table.remove(m._raised, 1)
            if not raised then
                m._raised = false
                m._offered = collect(c.choices, function(choice) return (moved and offer_of or renewed_offer)(m, v, choice, moved) end)
                return
            end
            m._fields = raised[2]
            plan = select_plan(m, route_of(c, raised[1]), v)
        end
        if plan then
            take(m, plan, v)
            moved = true
        end
    end
    local culprit = latest.transitions[1]
    local site = culprit and {m._tables.key, culprit.id, culprit.source.path, culprit.name} or site_of(m, "raise")
    fault("the step never settles (10,000 microsteps)", site)
end

local function attempt(m, route)
    local data = m._data
    local plan = route.plan or select_plan(m, route, data)
    if not plan then return false end
    local v = {}
    for key, value in next, data do v[key] = value end
    m._data = v
    take(m, plan, v)
    if plan.unsettled or m._raised or m._watchers then
        settle(m, plan, v, route.cause ~= DURING and route.cause ~= OFFER)
    end
    return true
end

-- False if nothing took the cause. The caller publishes the news.
local function step(m, route, fields)
    local c, data, timers, dice, watchers = m._configuration, m._data, m._timers, m._roll, m._watchers
    m._fields = fields or NOTHING
    local fine, result = pcall(attempt, m, route)
    if fine then return result end
    local news = m._news or NOTHING
    m._configuration, m._data, m._timers, m._roll, m._watchers = c, data, timers, dice, watchers
    m._news, m._raised = false, false
    for index = #news, 1, -1 do
        if news[index].undo then news[index].undo() end
    end
    error(result, 0)
end

-- Works out the menu again, with the same dice. A fault leaves the menu as it was.
local function renew_choices(m)
    m._stale = false
    if m._configuration.live_choices then step(m, route_of(m._configuration, OFFER)) end
end

-- True if there was a command or a broadcast among the cues.
local function deliver_all(m, outbox)
    local host, commanded = m._host, false
    while outbox[1] do
        local item = table.remove(outbox, 1)
        if item.notify then item.notify() end
        if item.kind then
            if item.kind ~= "line" then commanded, m._stale = true, true end
            tell(m, "answer", {cue = item.kind})
            local method = host and host[item.kind == "line" and "say" or item.name]
            if method then
                method(host, unpack(item.args or {item}))
            else
                m._cues = append(m._cues or {}, {item})
            end
        end
    end
    return commanded
end

-- A step made from inside a command adds its cues behind those still waiting their turn.
local function publish(m)
    local news = m._news
    m._news = false
    if not news then return end
    if m._outbox then
        append(m._outbox, news)
        return
    end
    m._outbox = news
    local fine, result = pcall(deliver_all, m, news)
    m._outbox = false
    if not fine then
        m._cues = append(m._cues or {}, collect(news, function(item) return item.kind and item end))
        error(result, 0)
    end
    if result then renew_choices(m) end
end

-- True if a transition was taken. A fault undoes all since the last step that did something.
local function tick_once(m)
    local data, timers, dice, now, moved = m._data, m._timers, m._roll, m._now, false
    local function try(cause, fields)
        local fine, taken = pcall(step, m, route_of(m._configuration, cause), fields)
        if not fine then
            m._data, m._timers, m._roll, m._now = data, timers, dice, now
            error(taken, 0)
        elseif taken then
            moved = moved or cause ~= DURING
            publish(m)
            data, timers, dice, now = m._data, m._timers, m._roll, m._now
        end
    end
    m._now = now + 1
    if m._configuration.rolls[1] then m._data = copy(data) end
    for _, key in ipairs(m._configuration.rolls) do m._data[key] = roll(m) end
    while m._timers[1] and m._timers[1].due <= m._now do
        m._timers = copy(m._timers)
        local timer = table.remove(m._timers, 1)
        try(timer.cause, timer.fields)
    end
    if m._configuration.always[1] then try(ALWAYS) end
    if m._configuration.during[1] or m._configuration.live_choices then try(DURING) end
    return moved
end
