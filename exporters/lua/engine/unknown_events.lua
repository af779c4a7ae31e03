-- Reports an event that no chart of the project knows, the first time that any instance of the chart gets it.

local check_event
do
    local MOST_REPORTED = 1000

    -- The name to remember, and what to say about it.
    local function warning_for(tables, event)
        local name = event
        while name do
            local present = tables.former_names[name]
            if present then return name, 'the event "' .. name .. '" was renamed to "' .. present .. '"' end
            if tables.known_events[name] then return nil end
            name = name:match("^(.*)%.")
        end
        if tables.known_events["*"] or tables.reports >= MOST_REPORTED then return nil end
        name = event:sub(1, 200)
        return name, 'no chart of the project knows the event "' .. name .. '"'
    end

    function check_event(tables, event)
        if type(event) ~= "string" then return end
        local name, message = warning_for(tables, event)
        if not name or tables.reported[name] then return end
        tables.reported[name], tables.reports = true, tables.reports + 1
        -- Above pcall are this function, the method, and the game's code.
        local _, placed = pcall(error, tables.key .. ": " .. message, 4)
        report(placed)
    end
end
