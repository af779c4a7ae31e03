define config.name = "The Lost Amulet"
define config.save_directory = "cuechart-lost-amulet"
define config.window = "hide"

init -1 python:
    config.screen_width, config.screen_height = 1120, 630

label main_menu:
    return
