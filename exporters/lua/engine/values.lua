-- Faults, numbers, texts and chance, which mean the same in every target.

local floor, fmod, abs, format, concat = math.floor, math.fmod, math.abs, string.format, table.concat
local unpack = rawget(_G, "unpack") or table.unpack
local LARGEST, LONGEST, DICE = 9007199254740992, 65536, 2147483646
local NOTHING = {}
local ZEROS = {bool = false, int = 0, float = 0.0, text = ""}
local TYPE_NAMES = {bool = "true or false", int = "a whole number", float = "a number", text = "a text"}
local TOO_LARGE, TOO_LONG = "the number is past 2^53", "the text is past 64 KiB"

-- Errors are plain strings, so the details of the latest fault are kept beside it.
local latest_fault = NOTHING

local function fault(reason, site, missing_field)
    local message = site[1] .. (site[3] ~= "" and ", in " .. site[3] or "") .. ": " .. site[4] .. ": " .. reason
    latest_fault = {
        message = message, reason = reason, chart = site[1], element = site[2], state = site[3],
        expression = site[4], missing_field = missing_field,
    }
    error(message, 0)
end

local function fault_of(message)
    return message == latest_fault.message and latest_fault or nil
end

-- Tells the game's programmer. Lua 5.4 starts with its warnings off.
local function report(message)
    local lua_warn, streams = rawget(_G, "warn"), rawget(_G, "io")
    if lua_warn then
        if _VERSION >= "Lua 5.4" then lua_warn("@on") end
        lua_warn(message)
    elseif streams and streams.stderr then
        streams.stderr:write("Lua warning: ", message, "\n")
    else
        print("Lua warning: " .. message)
    end
end

local function exact(number, site)
    if number >= -LARGEST and number <= LARGEST then return number end
    fault(TOO_LARGE, site)
end

-- A double rounds 2^53 + 1 down to 2^53, so a whole result at the very limit is checked backwards.
local function whole_sum(a, b, site)
    local sum = a + b
    if sum > -LARGEST and sum < LARGEST or abs(sum) == LARGEST and sum - a == b and sum - b == a then return sum end
    fault(TOO_LARGE, site)
end

local function whole_product(a, b, site)
    local rough = abs((a + 0.0) * b)
    if rough < LARGEST or rough == LARGEST and fmod(rough, a) == 0 then return a * b + 0 end
    fault(TOO_LARGE, site)
end

local function divisor(number, site)
    if number ~= 0 then return number end
    fault("division by zero", site)
end

-- Lua's own % loses digits in 5.1, so both follow Python's recipe.
local function modulo(a, b, site)
    local rest = fmod(a, divisor(b, site))
    if rest ~= 0 and (rest < 0) ~= (b < 0) then return rest + b end
    return rest == 0 and abs(rest) or rest
end

local function quotient(a, b, site)
    local rest = fmod(a, divisor(b, site))
    local rough = exact((a - rest) / b, site)
    if rest ~= 0 and (rest < 0) ~= (b < 0) then rough = rough - 1 end
    local whole = floor(rough)
    return rough - whole > 0.5 and whole + 1 or whole + 0
end

local function power(base, exponent, whole, site)
    if exponent < 0 and base == 0 then fault("division by zero", site) end
    if whole and exponent < 0 or base < 0 and exponent ~= floor(exponent) then
        fault("this power has no " .. (whole and "whole" or "real") .. " answer", site)
    end
    if not whole then return exact(base ^ exponent, site) end
    local result = 1
    for _ = 1, abs(base) > 1 and exponent or math.min(exponent, 2 + exponent % 2) do
        result = whole_product(result, base, site)
    end
    return result
end

local function round_off(number)
    local whole = floor(abs(number))
    if abs(number) - whole >= 0.5 then whole = whole + 1 end
    return number >= 0 and whole or 0 - whole
end

local function show(value)
    if type(value) ~= "number" then return tostring(value) end
    if value == 0 then return "0" end
    -- LuaJIT rounds an exact tie up, where C rounds it to the even digit.
    local even, exponent = format("%.40e", value):match("^(%-?%d.%d%d%d%d%d%d%d%d%d%d%d%d[02468])50+(e.*)$")
    return (format("%.14g", even and tonumber(even .. exponent) or value):gsub(",", "."))
end

local function join(first, second, site)
    if #first + #second > LONGEST then fault(TOO_LONG, site) end
    return first .. second
end

-- A value from outside as one of ours, or nil if it is not of that kind.
local function as_type(value, kind)
    if type(value) == "boolean" then value = value and 1 or 0 end
    if kind == "text" then return type(value) == "string" and #value <= LONGEST and value or nil end
    if type(value) ~= "number" or not (value >= -LARGEST and value <= LARGEST) then return nil end
    if kind == "float" then return value + 0.0 end
    if kind == "int" then return value == floor(value) and floor(value) or nil end
    if value == 0 or value == 1 then return value == 1 end
    return nil
end

-- A saved value as the type that its variable has now, or nil if it has no meaning there.
local function converted(value, kind)
    if value == nil then return nil end
    if kind == "text" then return show(value) end
    if value == "true" or value == "false" then
        value = value == "true"
    elseif type(value) == "string" then
        value = not value:find("[^%d+.eE-]") and tonumber(value) or nil
        value = value and value + 0.0
    end
    local number = as_type(value, "float")
    if not number or kind == "float" then return number end
    if kind == "bool" then return number ~= 0 end
    return round_off(number)
end

local function wrong_type(value, kind)
    if type(value) == "number" and abs(value) > LARGEST then return TOO_LARGE end
    if kind == "text" and type(value) == "string" then return TOO_LONG end
    local shown = type(value) == "string" and "'" .. value:sub(1, 58) .. "'" or show(value)
    return shown .. " is not " .. TYPE_NAMES[kind]
end

local function first_roll(seed)
    local roll = floor(modulo(floor(seed), DICE)) + 1
    for _ = 1, 4 do
        local low = roll % 65521
        roll = (roll * 48271 + low * low) % DICE + 1
    end
    return roll
end

local function chance(roll, odds)
    return (roll - 1) / DICE < odds
end

local function between(roll, low, high, site)
    if high < low then fault("the first number is above the second", site) end
    local width = whole_sum(high, 0 - low, site)
    return low + math.min(floor((roll - 1) / DICE * (width + 1.0)), width)
end

local function copy(source)
    local result = {}
    for key, value in pairs(source) do result[key] = value end
    return result
end

local function append(list, more)
    for _, item in ipairs(more) do list[#list + 1] = item end
    return list
end

-- What `make` gives for each item, less the nils and falses.
local function collect(list, make)
    local result = {}
    for _, item in ipairs(list) do result[#result + 1] = make(item) or nil end
    return result
end

local function find(list, wanted)
    for _, item in ipairs(list) do
        if wanted(item) then return item end
    end
    return nil
end

local function distinct(list)
    local seen = {}
    return collect(list, function(item)
        local new = not seen[item]
        seen[item] = true
        return new and item
    end)
end

local function sorted_keys(set, before)
    local keys = {}
    for key in pairs(set) do keys[#keys + 1] = key end
    table.sort(keys, before)
    return keys
end
