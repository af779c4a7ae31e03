-- A stand-in for a host that tapes its answers at the cost of one call, since every character has one.

-- A stand-in holds its machine, its host, and then each query's answers and their count. A query may have
-- any name, so these go by number. A chart's stand-ins share their functions, which LuaJIT then compiles once.
local MACHINE, HOST = 1, 2
local taping_queries = setmetatable({}, {__mode = "k"}) -- by a chart's tables

local function number_or_wrong(answer) return number_in(answer) or 0 / 0 end
local KEEPING = {bool = is_true, int = number_or_wrong, float = number_or_wrong}

local function taping_query(name, kind, place)
    local kept = KEEPING[kind]
    if not kept then
        return function(self, ...) return ask_host(self[MACHINE], self[MACHINE].tables.queries[name], {...}) end
    end
    return function(self, ...)
        local host, answers = self[HOST], self[place]
        local answer = host[name](host, ...)
        -- Lua searches for a list's length, which is slow. The engine may have added to it, though.
        local count = self[place + 1] + 1
        if answers[count] ~= nil then count = #answers + 1 end
        answers[count], self[place + 1] = kept(answer), count
        return answer
    end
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
        local place = HOST + 2 * index - 1
        queries[name] = queries[name] or taping_query(name, query.type, place)
        stand_in[name], stand_in[place], stand_in[place + 1] = queries[name], answers[query.id], 0
    end
    return setmetatable(stand_in, StandIn)
end
