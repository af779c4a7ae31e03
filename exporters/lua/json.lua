-- JSON, since Lua has none. An empty table is written as a list.

local json = {}
local ESCAPES = {b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/"}
local WORDS = {["true"] = true, ["false"] = false}
local DEEPEST = 100
local WRONG = '{"wrong":true}'
local REPLACEMENT = "\239\191\189"
local SEQUENCES = {
    "^[\194-\223][\128-\191]", "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]",
    "^\237[\128-\159][\128-\191]", "^\240[\144-\191][\128-\191][\128-\191]",
    "^[\241-\243][\128-\191][\128-\191][\128-\191]", "^\244[\128-\143][\128-\191][\128-\191]",
}

local function valid_sequence(bytes)
    for _, pattern in ipairs(SEQUENCES) do
        local found = bytes:match(pattern)
        if found then return #found == #bytes and found or found .. REPLACEMENT end
    end
    return REPLACEMENT
end

-- A Lua string may be any bytes, or be cut in the middle of a character.
local function as_utf8(text) return (text:gsub("[\128-\255][\128-\191]*", valid_sequence)) end

local function utf8_of(code)
    if code < 128 then return string.char(code) end
    local tail, room = "", 64
    while code >= room do
        tail, code, room = string.char(128 + code % 64) .. tail, math.floor(code / 64), room / 2
    end
    return as_utf8(string.char(256 - 2 * room + code) .. tail)
end

-- Each reader gives a value and the place after it, or raises an error.
local function read_escape(text, at)
    local digits = text:match("^u(%x%x%x%x)", at)
    if not digits then return assert(ESCAPES[text:sub(at, at)]), at + 1 end
    local code, low = tonumber(digits, 16), text:match("^\\u([dD][c-fC-F]%x%x)", at + 5)
    if not low or code < 0xD800 or code > 0xDBFF then return utf8_of(code), at + 5 end
    return utf8_of(0x10000 + (code - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00), at + 11
end

local function read_string(text, at)
    local parts = {}
    while true do
        local stop = assert(text:find('["\\%z\1-\31]', at))
        parts[#parts + 1] = text:sub(at, stop - 1)
        if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
        assert(text:sub(stop, stop) == "\\")
        parts[#parts + 1], at = read_escape(text, stop + 1)
    end
end

local function read_word(text, at)
    local word = assert(text:match("^[%w.+-]+", at))
    if word == "null" or WORDS[word] ~= nil then return WORDS[word], at + #word end
    local digits, rest = word:match("^%-?(%d+)(.*)$")
    assert(digits and not digits:find("^0.") and rest:gsub("^%.%d+", ""):gsub("^[eE][+-]?%d+$", "") == "")
    return assert(tonumber(word)), at + #word
end

-- Gives the next character that is not a space, which is empty at the end, and the place after it.
local function read_mark(text, at) return text:match("^[ \t\r\n]*(.?)()", at) end

local function read_value(text, at, depth)
    local mark, after = read_mark(text, at)
    if mark == '"' then return read_string(text, after) end
    if mark ~= "[" and mark ~= "{" then return read_word(text, after - #mark) end
    assert(depth < DEEPEST)
    local result, key, closing = {}, 0, mark == "[" and "]" or "}"
    mark, at = read_mark(text, after)
    if mark == closing then return result, at end
    at = after
    repeat
        if closing == "]" then
            key = key + 1
        else
            key, at = read_value(text, at, depth + 1)
            mark, at = read_mark(text, at)
            assert(type(key) == "string" and mark == ":")
        end
        result[key], at = read_value(text, at, depth + 1)
        mark, at = read_mark(text, at)
    until mark ~= ","
    assert(mark == closing)
    return result, at
end

-- Gives nil for what is not JSON, as for null.
function json.decode(text)
    local fine, value, at = pcall(read_value, text, 1, 0)
    if fine and read_mark(text, at) == "" and as_utf8(text) == text then return value end
    return nil
end

local function escaped(character) return ("\\u%04x"):format(character:byte()) end

local function written(value, depth)
    local kind = type(value)
    if kind == "string" then return '"' .. as_utf8(value):gsub('["\\%z\1-\31]', escaped) .. '"' end
    if kind == "boolean" then return tostring(value) end
    if kind == "number" and value - value == 0 then return (("%.17g"):format(value):gsub(",", ".")) end
    if kind ~= "table" or depth >= DEEPEST then return WRONG end
    local parts = {}
    if next(value) == nil or value[1] ~= nil then
        for index, item in ipairs(value) do parts[index] = written(item, depth + 1) end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in next, value do
        parts[#parts + 1] = written(tostring(key), depth) .. ":" .. written(item, depth + 1)
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

-- What JSON cannot hold is written as {"wrong": true}.
function json.encode(value) return written(value, 0) end

return json
