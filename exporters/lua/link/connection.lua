-- The socket to the editor, which never blocks, with a line of JSON to a message.

local socket = require("socket")
local bit = require("bit")
local connection = {}
local CLOSED = "the connection is closed"
local peer, is_connected, secret, trouble = nil, false, "", ""
local incoming, outgoing, written, unsent = "", {}, 0, 0 -- `written` bytes of the first outgoing line have gone
local nonces = 0

-- The editor's port and secret.
local function read_address()
    local home = os.getenv(package.config:sub(1, 1) == "\\" and "USERPROFILE" or "HOME")
    local path = os.getenv("CUECHART_LINK_FILE") or ""
    local file = io.open(path == "" and home and home .. "/.cuechart/link.json" or path, "rb")
    if not file then return nil end
    local address = map_in(json.decode(file:read(1024) or "")) or {}
    file:close()
    local port = plain_number(address.port, "int")
    if port and port > 0 and port < 65536 and #(text_in(address.secret) or "") == 64 then return port, address.secret end
end

function connection.dial()
    local port, key = read_address()
    peer = port and socket.tcp4()
    if not peer then return 0 end
    secret = key
    peer:settimeout(0)
    peer:setoption("tcp-nodelay", true)
    local _, problem = peer:connect("127.0.0.1", port)
    if problem and problem ~= "timeout" then trouble = CLOSED end
    return port
end

function connection.hang_up()
    if peer then peer:close() end
    peer, is_connected, trouble = nil, false, ""
    incoming, outgoing, written, unsent = "", {}, 0, 0
end

function connection.trouble() return trouble end

local function note(problem)
    if problem and problem ~= "timeout" and trouble == "" then trouble = CLOSED end
end

-- Until then, Windows takes a read or a write for an error.
local function is_ready()
    if is_connected then return true end
    local _, writable = socket.select(nil, {peer}, 0)
    is_connected = writable[1] ~= nil
    return is_connected
end

function connection.unsent()
    while outgoing[1] and is_ready() do
        local last, problem, partial = peer:send(outgoing[1], written + 1)
        unsent, written = unsent - ((last or partial) - written), last and 0 or partial
        note(problem)
        if problem then break end
        table.remove(outgoing, 1)
    end
    return unsent
end

function connection.send(message)
    local line = json.encode(message) .. "\n"
    outgoing[#outgoing + 1], unsent = line, unsent + #line
    connection.unsent()
end

function connection.receive(limit)
    local stop = incoming:find("\n", 1, true)
    if not stop and is_ready() then
        local data, problem, partial = peer:receive(min(limit + 1, 65536))
        note(problem)
        incoming = incoming .. (data or partial)
        stop = incoming:find("\n", 1, true)
    end
    if (stop and stop - 1 or #incoming) > limit then
        trouble = ("a message is longer than %d bytes"):format(limit)
    elseif stop then
        local message = incoming:find("^%s*{") and json.decode(incoming:sub(1, stop))
        if message then incoming = incoming:sub(stop + 1) else trouble = "a message is not a JSON object" end
        return message
    end
    return nil
end

-- HMAC, as in RFC 2104. The secret is exactly one block long.
function connection.sign(text)
    local function padded(mask)
        return (secret:gsub(".", function(each) return string.char(bit.bxor(each:byte(), mask)) end))
    end
    local inner = love.data.hash("sha256", padded(0x36) .. text)
    return love.data.encode("string", "hex", love.data.hash("sha256", padded(0x5c) .. inner))
end

-- LÖVE has no secure dice, but nobody can foresee the signature of a text that is never used again.
function connection.nonce()
    nonces = nonces + 1
    return connection.sign(("nonce %d %.6f %s"):format(nonces, socket.gettime(), tostring(peer))):sub(1, 32)
end
