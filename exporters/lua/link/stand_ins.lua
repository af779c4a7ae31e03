-- A stand-in for a host that tapes its answers at the cost of one call, since every character has one.

-- A stand-in holds its machine, its host, and then a list of answers for each query. A query may have any
-- name, so these go by number. A chart's stand-ins share their functions, which LuaJIT then compiles once.
local MACHINE, HOST = 1, 2
local taping_queries = setmetatable({}, {__mode = "k"}) -- by a chart's tables

local function taping_query(name, kind, place)
    if kind == "bool" then
        return function(self, ...)
            local host, answers = self[HOST], self[place]
            local answer = host[name](host, ...)
            answers[#answers + 1] = is_true(answer)
            return answer
        end
    end
    if kind == "int" or kind == "float" then
        return function(self, ...)
            local host, answers = self[HOST], self[place]
            local answer = host[name](host, ...)
            answers[#answers + 1] = number_in(answer) or 0 / 0
            return answer
        end
    end
    return function(self, ...) return ask_host(self[MACHINE], self[MACHINE].tables.queries[name], {...}) end
end

local function read_game_variable(self, name)
    return read_game(self[MACHINE], game_variable(self[MACHINE].tables, name))
end

local StandIn = {__index = read_game_variable}

local function taping_stand_in(m, answers)
    local queries, stand_in = taping_queries[m.tables] or {}, {m, m.host}
    taping_queries[m.tables] = queries
    for index, name in ipairs(sorted_keys(m.tables.queries)) do
        local query = m.tables.queries[name]
        queries[name] = queries[name] or taping_query(name, query.type, HOST + index)
        stand_in[name], stand_in[HOST + index] = queries[name], answers[query.id]
    end
    return setmetatable(stand_in, StandIn)
end
