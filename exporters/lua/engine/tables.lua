-- A compiled chart's tables. They are built once and shared by every instance.

local Tables = {}
Tables.__index = Tables

local function in_order(set)
    return sorted_keys(set, function(a, b) return a.order < b.order end)
end

-- Rows in a fixed order, as a text that can be a key.
local function key_of(rows)
    return concat(collect(rows, function(row) return row.order end), " ")
end

local function clamp(variable, value)
    if variable.minimum and value < variable.minimum then return variable.minimum end
    if variable.maximum and value > variable.maximum then return variable.maximum end
    return value
end

function Tables.new(key, shape, initial, looks)
    local tables = setmetatable({key = key, shape = shape, looks = looks, cached = 0, rows = 0}, Tables)
    for name in ("states transitions variables named events queries commands outputs phrases languages "
        .. "redirects endings configurations contained"):gmatch("%a+") do
        tables[name] = {}
    end
    tables.known_events, tables.former_names, tables.reported, tables.reports = {}, {}, {}, 0
    tables.root = tables:new_state({kind = "nested", initial = initial})
    return tables
end

function Tables:new_state(state)
    self.rows = self.rows + 1
    state.order, state.kind, state.initial = self.rows, state.kind or "simple", state.initial or NOTHING
    state.children, state.histories, state.transitions, state.variables = {}, {}, {}, {}
    state.ancestors, state.inside = {}, {}
    return state
end

-- Notes the functions that touch nothing but the machine's own data.
function Tables:contain(row, first, second)
    if row.contained then self.contained[first or false], self.contained[second or false] = true, true end
end

-- States come in document order.
function Tables:state(id, name, state)
    self.states[id] = self:new_state(state)
    state.id, state.name, state.parent = id, name, state.parent and self.states[state.parent] or self.root
    state.remembers = state.kind == "history" or state.kind == "deep_history"
    table.insert(state.remembers and state.parent.histories or state.parent.children, state)
    self:contain(state, state.enter, state.exit)
    local function answer_to(ending)
        self.endings[ending] = append(self.endings[ending] or {}, {state})
    end
    local inner = state
    while inner.parent do
        state.path = inner.name:gsub("/", "\\/") .. (state.path and "/" .. state.path or "")
        answer_to(state.path)
        inner = inner.parent
        state.ancestors[#state.ancestors + 1], state.inside[inner] = inner, true
    end
    if name:find("/", 1, true) then answer_to(name) end
end

function Tables:lookup(ids)
    return collect(ids, function(id) return self.states[id] end)
end

-- Transitions come after all states, in order of priority.
function Tables:transition(id, source, targets, row)
    self.rows = self.rows + 1
    row.id, row.order, row.source, row.targets = id, self.rows, self.states[source], self:lookup(targets)
    row.kind, row.events, row.rolls = row.kind or "event", row.events or NOTHING, row.rolls or NOTHING
    self.transitions[id] = row
    self:contain(row, row.guard, row.actions)
    table.insert(row.source.transitions, row)
end

function Tables:variable(id, name, row)
    row.id, row.name, row.key, row.owner = id, name, row.key or name, row.state and self.states[row.state] or self.root
    self.variables[id], self.named[name] = row, append(self.named[name] or {}, {row})
    table.insert(row.owner.variables, row)
end

local function signature(id, name, row)
    row.id, row.name, row.parameters = id, name, row.parameters or NOTHING
    return row
end

function Tables:event(id, name, row) table.insert(self.events, signature(id, name, row)) end
function Tables:query(id, name, row) self.queries[name] = signature(id, name, row) end
function Tables:command(id, name, row) self.commands[name] = signature(id, name, row) end
function Tables:output(name, value) self.outputs[name] = value end
function Tables:known_event(name) self.known_events[name] = true end
function Tables:former_name(former, present) self.former_names[former] = present end
function Tables:redirect(deleted, state) self.redirects[deleted] = state end

function Tables:phrase(id, parts, row)
    row.id, row.parts, row.keys = id, parts, row.keys or NOTHING
    self.phrases[id] = row
end

function Tables:translation(language, id, parts)
    self.languages[language] = self.languages[language] or {}
    self.languages[language][id] = parts
end

function Tables:event_named(name)
    return find(self.events, function(event) return event.name == name end)
end

local function transitions_of(states, kind)
    local found = {}
    for _, state in ipairs(states) do
        append(found, collect(state.transitions, function(each) return each.kind == kind and each end))
    end
    return found
end
