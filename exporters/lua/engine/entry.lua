-- Which states a set of transitions leaves and enters: appendix D of the W3C SCXML recommendation.

local Entry = {}
Entry.__index = Entry

function Entry.new(tables, data, recalled)
    local entry = {tables = tables, data = data, recalled = recalled or {}}
    entry.states, entry.covered, entry.started, entry.defaults = {}, {}, {}, {}
    return setmetatable(entry, Entry)
end

function Entry:initial(state)
    return state.kind == "parallel" and state.children or self.tables:lookup(state.initial)
end

-- The targets, with each history replaced by what it stands for.
function Entry:effective(targets)
    local found = {}
    for _, target in ipairs(targets) do
        local key = "history:" .. target.id
        if target.remembers then self.recalled[key] = true end
        if not target.remembers then
            found[#found + 1] = target
        elseif self.data[key] then
            append(found, self.data[key])
        elseif target.transitions[1] then
            self.defaults[target.parent] = target.transitions[1]
            append(found, self:effective(target.transitions[1].targets))
        else
            self.started[target.parent] = true
            append(found, self:effective(self:initial(target.parent)))
        end
    end
    return found
end

-- The state whose contents the transition replaces.
function Entry:domain(transition)
    if #transition.targets == 0 then return nil end
    if transition["local"] then return transition.source end
    local targets = self:effective(transition.targets)
    return find(transition.source.ancestors, function(outer)
        return outer.kind == "nested" and not find(targets, function(each) return not each.inside[outer] end)
    end)
end

function Entry:add(given, domain)
    local targets, touched = self:effective(given), {[domain] = true}
    for _, target in ipairs(targets) do
        for _, state in ipairs(append({target}, target.ancestors)) do
            self.covered[state] = true
            if state.inside[domain] then self.states[state], touched[state] = true, true end
        end
    end
    for state in pairs(touched) do
        for _, region in ipairs(state.kind == "parallel" and state.children or NOTHING) do
            if not self.covered[region] then
                self.states[region] = true
                self:fill(region)
            end
        end
    end
    for _, target in ipairs(targets) do
        if target.kind == "nested" then self:fill(target) end
    end
end

function Entry:fill(state)
    if #state.children > 0 then
        self.started[state] = true
        self:add(self:initial(state), state)
    end
end

-- Of two transitions that leave the same state, the inner one wins, or else the earlier one.
local function without_conflicts(enabled, exits)
    local kept, claims = {}, {}
    for _, transition in ipairs(enabled) do
        local rivals = distinct(collect(exits[transition], function(state) return claims[state] end))
        if not find(rivals, function(rival) return not transition.source.inside[rival.source] end) then
            for _, rival in ipairs(rivals) do
                kept[rival] = nil
                for _, state in ipairs(exits[rival]) do claims[state] = nil end
            end
            kept[transition] = true
            for _, state in ipairs(exits[transition]) do claims[state] = transition end
        end
    end
    return collect(enabled, function(transition) return kept[transition] and transition end)
end
