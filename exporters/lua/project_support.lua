-- What the charts of a project call as they are loaded.

-- Every version of the runtime must have this function.
function engine.require_version(version, key)
    if version ~= VERSION then
        error(key .. ".lua and _cuechart_runtime.lua were exported by different versions of Cuechart. " ..
            "Export every chart in that folder again.", 2)
    end
end

local projects = {} -- by the key of a chart

local function add_project(keys, events, former_names)
    for _, key in ipairs(keys) do projects[key] = {events = events, former_names = former_names} end
end

-- The chart's own names take precedence. If its project is not listed, no event counts as unknown.
function engine.add_project_events(tables)
    local project = projects[tables.key] or {events = {"*"}, former_names = {}}
    for _, name in ipairs(project.events) do
        if not tables.former_names[name] then tables.known_events[name] = true end
    end
    for name, present in pairs(project.former_names) do
        if not tables.known_events[name] then tables.former_names[name] = tables.former_names[name] or present end
    end
end
