function love.conf(settings)
    settings.window.title = "The Amulet, a Cuechart sample"
    settings.window.width, settings.window.height = 864, 640
    settings.window.msaa = 4
    settings.modules.audio, settings.modules.sound = false, false
end
