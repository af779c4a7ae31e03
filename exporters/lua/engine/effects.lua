-- What compiled guards and actions call. `m` is the machine and `v` its data.

local function site_of(m, expression)
    local leaves = m._configuration.leaves
    local paths = collect({leaves[1], leaves[2], leaves[3]}, function(state) return state.path end)
    return {m._tables.key, leaves[1] and leaves[1].id or "", concat(paths, ", "), expression}
end

local function tell(m, what, ...)
    for _, watcher in ipairs(m._watchers or NOTHING) do
        if watcher[what] then watcher[what](m, ...) end
    end
end

local function add_news(m, item)
    m._news = m._news or {}
    m._news[#m._news + 1] = item
end

-- Forced rolls are kept in front of the generator, so that undoing a step puts them back too.
local function generator_of(m)
    return type(m._roll) == "table" and m._roll.generator or m._roll
end

local function roll(m)
    if type(m._roll) == "table" then
        local forced = copy(m._roll)
        local value = table.remove(forced, 1)
        m._roll = forced[1] and forced or forced.again and m._roll or forced.generator
        return value
    end
    m._roll = m._roll * 48271 % (DICE + 1)
    return m._roll
end

local function is_active(m, state)
    return m._configuration.active[m._tables.states[state]] == true
end

local function checked(value, kind, site)
    local result = as_type(value, kind)
    if result == nil then fault(wrong_type(value, kind), site) end
    return result
end

local function answered(value, kind, site)
    if kind == "bool" then return not not value and value ~= 0 end
    return checked(value, kind, site)
end

local function event_field(m, name, kind, site)
    local value = m._fields[name]
    if value == nil then fault("the event has no field " .. name, site, true) end
    return checked(value, kind, site)
end

local ASKING = {{input = function() error("a query must not change the machine that asks it; use a command", 0) end}}

-- A step or preview puts the watchers back if the host raises an error.
local function ask(m, name, args, site)
    local query, host, watchers = m._tables.queries[name], m._host, m._watchers
    if not host then return query.default end
    m._watchers = ASKING
    local answer = host[name](host, unpack(args))
    m._watchers = watchers
    answer = answered(answer, query.type, site)
    if watchers then tell(m, "answer", {query = query.id, args = args, value = answer}) end
    return answer
end

local function game(m, v, id, site)
    local variable = m._tables.variables[id]
    if not m._host then return v[variable.key] end
    local value = answered(m._host[variable.name], variable.type, site)
    if m._watchers then tell(m, "answer", {game = id, value = value}) end
    return value
end

local function set_game(m, v, id, value)
    local variable, host = m._tables.variables[id], m._host
    if not host then
        v[variable.key] = value
        return
    end
    local before = host[variable.name]
    host[variable.name] = value
    add_news(m, {undo = function() host[variable.name] = before end})
end

local function values_of(m, v, phrase)
    if not phrase.values then return NOTHING end
    local values = phrase.values(m, v)
    for index = 1, #values do values[index] = show(values[index]) end
    if #concat(values) > LONGEST then fault(TOO_LONG, site_of(m, "a line")) end
    return values
end

-- Fills in a line's or a choice's text, spans and speaker, in the machine's language.
local function worded(m, words)
    local phrase, translations = m._tables.phrases[words.id], m._tables.languages[m._language] or NOTHING
    local spans, texts, styles = {}, {}, NOTHING
    for _, part in ipairs(translations[words.id] or phrase.parts) do
        if type(part) ~= "table" then
            texts[#texts + 1] = type(part) == "number" and words.values[part + 1] or part
            spans[#spans + 1] = {texts[#texts], styles}
        elseif part[1] == "pause" then
            spans[#spans + 1] = {"", part}
        else
            styles = part[1]:sub(1, 1) == "/" and {unpack(styles, 1, #styles - 1)} or append(copy(styles), part)
        end
    end
    words.text, words.spans = concat(texts), spans
    words.speaker = translations[phrase.speaker_id] and translations[phrase.speaker_id][1] or phrase.speaker
    return words
end

local function say(m, v, id)
    add_news(m, worded(m, {kind = "line", id = id, values = values_of(m, v, m._tables.phrases[id])}))
end

-- Marks lines by id, so a save keeps its place when lines are added. 2 marks the last of a round.
local function vary(m, v, order, ids)
    local function unused(id) return not v["used:" .. id] and id end
    local fresh = collect(ids, unused)
    if #fresh == 0 then fresh = {ids[#ids]} end
    local chosen = fresh[order == "shuffle" and between(roll(m), 0, #fresh - 1) + 1 or 1]
    for _, id in ipairs(ids) do
        if v["used:" .. id] == 2 then v["used:" .. id] = nil end
    end
    v["used:" .. chosen] = 1
    if order ~= "sequence" and not find(ids, unused) then
        for _, id in ipairs(ids) do v["used:" .. id] = nil end
        if order == "shuffle" then v["used:" .. chosen] = 2 end
    end
    say(m, v, chosen)
end

local function command(m, name, args)
    add_news(m, {kind = "command", name = name, args = args})
end

local function broadcast_cue(event, fields)
    return {kind = "broadcast", name = "broadcast", args = {event, fields}, event = event, fields = fields}
end

local function broadcast(m, event, fields)
    add_news(m, broadcast_cue(event, fields))
end

local function raise_event(m, event, fields)
    m._raised = append(m._raised or {}, {{event, fields}})
end

-- Timers are kept in the order they will fire, in a list that is replaced and never changed.
local function insert_timer(m, due, cause, fields)
    local timers, place = copy(m._timers), #m._timers
    while place > 0 and timers[place].due > due do place = place - 1 end
    table.insert(timers, place + 1, {due = due, cause = cause, fields = fields})
    m._timers = timers
end

local function start_timer(m, delay, cause, fields)
    if fields and #m._timers >= 1000 and #collect(m._timers, function(each) return each.fields end) >= 1000 then
        fault("more than 1,000 delayed events are waiting", site_of(m, "raise " .. cause))
    end
    insert_timer(m, m._now + math.max(delay, 1), cause, fields)
end
