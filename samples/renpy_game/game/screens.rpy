style default:
    size 22
    color "#f3ecdf"

style button:
    background "#1c1a2e"
    hover_background "#c77d2e"
    padding (18, 9)

style button_text:
    insensitive_color "#77718a"

screen say(who, what):
    window id "window":
        background "#14121fee"
        xfill True
        yalign 1.0
        ysize 140
        padding (120, 18)
        vbox spacing 6:
            if who is not None:
                text who id "who" bold True
            text what id "what"

screen choice(items):
    vbox align (0.98, 0.3) spacing 6:
        for item in items:
            textbutton item.caption action item.action xsize 400 text_size 20 ypadding 6

screen input(prompt):
    window:
        background "#14121fee"
        xfill True
        yalign 1.0
        ysize 140
        padding (120, 18)
        vbox spacing 6:
            text prompt
            input id "input" color "#f0b866"

screen purse():
    $ things = ", ".join(["%d gold" % gold] + bag)
    frame background "#14121fcc" xfill True ysize 42 padding (16, 4):
        text "[things]" size 18 yoffset 5
        hbox xalign 1.0 spacing 4:
            for title, action in (("Back", Rollback()), ("Save", QuickSave()), ("Load", QuickLoad(False))):
                textbutton title action action text_size 16 padding (12, 6)

screen notify(message):
    text "[message]" size 18 align (0.5, 0.1)
    timer 2 action Hide("notify")

screen confirm(message, yes_action, no_action):
    modal True
    add "#14121fdd"
    vbox align (0.5, 0.5) spacing 20:
        text message
        hbox xalign 0.5 spacing 12:
            textbutton "Yes" action yes_action
            textbutton "No" action no_action

screen not_exported():
    add "#14121fee"
    vbox align (0.5, 0.5) xsize 900 spacing 24:
        text "The characters have not been exported yet. In the samples folder, run:"
        text "cuechart export horn_girl.chart.json mira.chart.json shopkeeper.chart.json town_guard.chart.json --to renpy -o renpy_game" color "#f0b866"
        textbutton "Quit" action Return()

# There is no game menu: the buttons above are all that the sample needs.
define _game_menu_screen = None
