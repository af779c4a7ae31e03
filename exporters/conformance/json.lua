-- JSON for the driver, since Lua has none. It reads only what Cuechart writes: valid JSON in plain UTF-8.

local json = {}
local ESCAPES = {b = "\b", f = "\f", n = "\n", r = "\r", t = "\t"}
local WORDS = {["true"] = true, ["false"] = false}

local function read_text(text, at)
    local parts = {}
    while true do
        local stop = text:find('["\\]', at)
        parts[#parts + 1] = text:sub(at, stop - 1)
        if text:sub(stop, stop) == '"' then return table.concat(parts), stop + 1 end
        local letter = text:sub(stop + 1, stop + 1)
        if letter == "u" then
            parts[#parts + 1] = string.char(tonumber(text:sub(stop + 2, stop + 5), 16))
            at = stop + 6
        else
            parts[#parts + 1] = ESCAPES[letter] or letter
            at = stop + 2
        end
    end
end

-- Gives the next value, and the place after it. Commas and colons count as spaces.
local function read(text, at)
    at = text:find("[^%s,:]", at)
    local first = text:sub(at, at)
    if first == '"' then return read_text(text, at + 1) end
    if first ~= "[" and first ~= "{" then
        local word = text:match("^[%w.+-]+", at)
        return tonumber(word) or WORDS[word], at + #word
    end
    local result, key = {}, 0
    at = at + 1
    while not text:find("^%s*[%]}]", at) do
        if first == "{" then key, at = read(text, at) else key = key + 1 end
        result[key], at = read(text, at)
    end
    return result, text:find("[%]}]", at) + 1
end

function json.decode(text) return (read(text, 1)) end

function json.encode(value)
    local kind = type(value)
    if kind == "string" then
        return '"' .. value:gsub('[%c"\\]', function(c) return string.format("\\u%04x", c:byte()) end) .. '"'
    elseif kind == "number" then
        return string.format("%.17g", value)
    elseif kind == "boolean" then
        return tostring(value)
    end
    local parts, is_list = {}, next(value) == nil or value[1] ~= nil
    for key, item in (is_list and ipairs or pairs)(value) do
        parts[#parts + 1] = (is_list and "" or json.encode(key) .. ":") .. json.encode(item)
    end
    return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

return json
