-- Serves one exported module to Cuechart over standard input and output, for running scenarios on it.
-- Each request is a line of Lua data and each reply a line of JSON. The host's side is in bridge.py.

local Class = dofile(arg[1])
local unpack, parse = table.unpack or unpack, loadstring or load
local machines, serve = {}, nil

local function json(value)
    local kind = type(value)
    if kind == "string" then
        return '"' .. value:gsub('[%c"\\]', function(c) return string.format("\\u%04x", c:byte()) end) .. '"'
    elseif kind == "number" then
        return string.format("%.17g", value)
    elseif kind == "boolean" then
        return tostring(value)
    elseif kind ~= "table" then
        return "null"
    end
    local parts, is_list = {}, next(value) == nil or value[1] ~= nil
    for key, item in (is_list and ipairs or pairs)(value) do
        parts[#parts + 1] = (is_list and "" or json(key) .. ":") .. json(item)
    end
    return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

local function reply(message)
    io.write(json(message), "\n")
    io.flush()
end

local function call_back(number, verb, name, args)
    reply({back = number, verb = verb, name = name, args = args})
    local answer = serve()
    if answer.failed then error("the host failed", 0) end
    return answer.value
end

local function host_of(number, members)
    return members and setmetatable({}, {
        __index = function(_, name)
            if members[name] == "method" then
                return function(_, ...) return call_back(number, "call", name, {...}) end
            elseif members[name] then
                return call_back(number, "get", name, {})
            end
        end,
        __newindex = function(_, name, value) call_back(number, "set", name, {value}) end,
    })
end

local verbs = {}
function verbs.new(number, members, ...) machines[number] = Class.new(host_of(number, members), ...) end
function verbs.restore(number, members, data) machines[number] = Class.restore(data, host_of(number, members)) end
function verbs.get(number, view, name) return machines[number][view][name] end
function verbs.set(number, view, name, value) machines[number][view][name] = value end
function verbs.call(number, name, ...) return machines[number][name](machines[number], ...) end
function verbs.listen(number, listener)
    machines[number]:listen(function(change) call_back(listener, "call", "hear", {change}) end)
end
function verbs.needs()
    local names = {"say", "broadcast"}
    for _, declared in ipairs({Class._tables.queries, Class._tables.commands, Class._tables.namesakes}) do
        for name in pairs(declared) do names[#names + 1] = name end
    end
    return names
end

-- Answers requests until one of them is the host's answer to a call back.
function serve()
    for line in io.lines() do
        local request = assert(parse("return " .. line))()
        if not request.verb then return request end
        local fine, result = pcall(verbs[request.verb], unpack(request.args, 1, request.count))
        reply(fine and {done = true, value = result} or {error = tostring(result), fault = Class.fault_of(result)})
    end
    os.exit(0)
end

serve()
