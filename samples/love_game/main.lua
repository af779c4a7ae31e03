-- Joins the world to LÖVE's window and keys.

-- Turns on Cuechart's live link, if the export has it. A release does not.
if love.filesystem.getInfo("characters/_cuechart_link.lua") then require("characters._cuechart_link") end

local EXPORT = "cuechart export horn_girl.chart.json shopkeeper.chart.json town_guard.chart.json --to lua -o love_game/characters"

if love.filesystem.getInfo("characters") then
    local world, draw = require("world").new(os.time()), require("drawing")
    love.keyboard.setKeyRepeat(true)

    function love.draw()
        draw(world)
    end

    function love.keypressed(key)
        if key == "escape" then love.event.quit() else world:press(key) end
    end
else
    function love.draw()
        local advice = "The characters have not been exported yet. In the samples folder, run:\n\n" .. EXPORT
        love.graphics.printf(advice, 24, 24, love.graphics.getWidth() - 48)
    end
end
