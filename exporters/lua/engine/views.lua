-- `npc.vars` and `npc.outputs`. Each is a table that holds only its machine.

local Variables, Outputs = {}, {}
do
    -- A state's own variable can be seen while the state is active, and hides outer ones.
    local function find_variable(m, name)
        local found
        for _, each in ipairs(m._tables.named[name] or NOTHING) do
            local visible = not each.state or m._configuration.active[each.owner]
            if visible and (not found or each.owner.order > found.owner.order) then found = each end
        end
        return found or error(m._tables.key .. " has no variable " .. tostring(name) .. " at present", 3)
    end

    function Variables.__index(view, name)
        local m = view[1]
        local variable = find_variable(m, name)
        if not variable.game then return m._data[variable.key] end
        return preview(m, function(_, v) return game(m, v, variable.id, site_of(m, name)) end)
    end

    function Variables.__newindex(view, name, given)
        local m = view[1]
        local variable = find_variable(m, name)
        local value = as_type(given, variable.type)
        if value == nil then error(name .. ": " .. wrong_type(given, variable.type), 2) end
        value = clamp(variable, value)
        tell(m, "input", {set = variable.id, value = value})
        if variable.game and m._host then
            m._host[name] = value
        else
            m._data = copy(m._data)
            m._data[variable.key], m._data["assigned:" .. variable.id] = value, not variable.game or nil
        end
    end

    function Outputs.__index(view, name)
        return preview(view[1], view[1]._tables.outputs[name] or error("there is no output " .. tostring(name), 2))
    end

    function Outputs.__newindex()
        error("outputs are worked out by the chart and cannot be set", 2)
    end
end
