-- The few things that the engine cannot say portably.

local floor, abs, min, max, fmod = math.floor, math.abs, math.min, math.max, math.fmod
local type, pcall = type, pcall
local unpack = rawget(_G, "unpack") or table.unpack

-- Lua's own % loses digits in 5.1, so this and floor_divide go by the exact remainder.
local function modulo(a, b)
    local rest = fmod(a, b)
    if rest ~= 0 and (rest < 0) ~= (b < 0) then return rest + b end
    return rest == 0 and abs(rest) or rest
end

local function floor_divide(a, b)
    local rest = fmod(a, b)
    local rough = (a - rest) / b
    if rest ~= 0 and (rest < 0) ~= (b < 0) then rough = rough - 1 end
    local result = floor(rough)
    return rough - result > 0.5 and result + 1 or result + 0
end

local function copy(source)
    local result = {}
    for key, value in next, source do result[key] = value end
    return result
end

local function extend(list, more)
    for index = 1, #more do list[#list + 1] = more[index] end
    return list
end

local function slice(list, start, stop)
    local result = {}
    for index = start + 1, stop do result[index - start] = list[index] end
    return result
end

local function reversed(list)
    local result = {}
    for index = 1, #list do result[index] = list[#list + 1 - index] end
    return result
end

local function repeated(value, count)
    local result = {}
    for index = 1, count do result[index] = value end
    return result
end

local function contains(list, wanted)
    for index = 1, #list do
        if list[index] == wanted then return true end
    end
    return false
end

local function get_or(map, key, default)
    if map[key] == nil then return default end
    return map[key]
end

local function sorted_keys(map)
    local keys = {}
    for key in next, map do keys[#keys + 1] = key end
    table.sort(keys)
    return keys
end

local function is_text(given) return type(given) == "string" end
local function is_bool(given) return type(given) == "boolean" end
local function is_true(given) return (given or 0) ~= 0 end
local function text_in(given) return type(given) == "string" and given or nil end
local function whole(value) return value end

local function number_in(given)
    if type(given) == "boolean" then return given and 1 or 0 end
    return type(given) == "number" and given or nil
end

local function plain_number(given, kind)
    if type(given) ~= "number" or not (given > -1e9 and given < 1e9) then return nil end
    return kind == "float" and given + 0.0 or kind == "int" and given % 1 == 0 and floor(given) or nil
end

local function list_in(given)
    return type(given) == "table" and (given[1] ~= nil or next(given) == nil) and extend({}, given) or nil
end

local function map_in(given)
    if type(given) ~= "table" or given[1] ~= nil then return nil end
    local map = {}
    for key, value in pairs(given) do map[tostring(key)] = value end
    return map
end

local function show_number(number)
    if number == 0 then return "0" end
    -- LuaJIT rounds an exact tie up, where C rounds it to the even digit.
    local even, exponent = ("%.40e"):format(number):match("^(%-?%d.%d%d%d%d%d%d%d%d%d%d%d%d[02468])50+(e.*)$")
    return (("%.14g"):format(even and tonumber(even .. exponent) or number):gsub(",", "."))
end

local function parse_number(text) return not text:find("[^%d+%-.eE]") and tonumber(text) or nil end

local function describe(given)
    if type(given) == "string" then return "'" .. given:sub(1, 58) .. "'" end
    return type(given) == "number" and show_number(given) or tostring(given)
end

local function raise_to(base, exponent) return base ^ exponent end
local square_root = math.sqrt
local function is_longer(text, limit) return #text > limit end

local function split(text, separator)
    local parts, start = {}, 1
    while true do
        local from, to = text:find(separator, start, true)
        parts[#parts + 1] = text:sub(start, from and from - 1)
        if not from then return parts end
        start = to + 1
    end
end

local function has_method(host, name) return not not host[name] end
local function has_value(host, name) return host[name] ~= nil end
local function call_method(host, name, arguments) return (host[name](host, unpack(arguments))) end
local function get_value(host, name) return host[name] end
local function set_value(host, name, value) host[name] = value end

-- Errors are plain strings, so the details of the latest fault are kept beside it.
local latest_fault = {}

local function fault_of(message)
    return message == latest_fault.message and latest_fault or nil
end

local function report(failure)
    local site = failure.site
    if failure.kind == "host" then error(failure.error, 0) end
    if not site then error(failure.reason, 0) end
    local where = site.state ~= "" and ", in " .. site.state or ""
    latest_fault = {
        message = failure.chart .. where .. ": " .. site.expression .. ": " .. failure.reason,
        reason = failure.reason, chart = failure.chart, element = site.element, state = site.state,
        expression = site.expression,
    }
    error(latest_fault.message, 0)
end
