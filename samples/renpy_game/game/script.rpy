# The Lost Amulet. The girl, Mabel, Mira and the guard are charts; this file is everything around them.

# What the charts need from the game: variables, a query, and commands that are functions or labels.
default gold = 25
default bag = ["pelt", "tea"]
default player = "Sam"
default waved_on = False

init python:
    def has_item(item):
        return item in bag

    def take_item(item):
        bag.remove(item)

    def strike(power):
        renpy.notify("The guard strikes for %d." % power)

    def note_guard(change):
        if change.kind == "entry" and change.name == "Waved on":
            store.waved_on = True

label give_item(item):
    $ bag.append(item)
    "You put the [item] in your bag."
    return

label ask_name:
    $ player = renpy.input("What is your name?", default=player, length=20).strip() or player
    return

label ring_bell:
    with hpunch
    "The gate bell clangs across the roofs."
    return


label start:
    scene square
    if not all(renpy.has_label("npc_%s_play" % key) for key in ("horn_girl", "mira", "shopkeeper", "town_guard")):
        call screen not_exported
        $ renpy.quit()
    call after_load from start_listening
    show screen purse
    "Dusk settles on the market square. By the well, someone is crying."

label square:
    scene square
    with dissolve
    # One errand is one turn of the guard's patrol.
    $ npc_town_guard.tick()
    call npc_town_guard_play from square_guard
    menu:
        "Talk to the girl by the well":
            jump well
        "Visit Mabel's shop":
            jump shop
        "Go out by the gate, to the mill":
            jump gate
        "Climb to the meadow, where Mira watches the sky":
            jump meadow
        "Kick a bucket across the cobbles":
            $ npc_town_guard.noise()
            "It makes a fine racket."
            jump square

label well:
    show girl
    with dissolve
    if "amulet" in bag:
        $ bag.remove("amulet")
        $ npc_horn_girl.received()
    else:
        $ npc_horn_girl.query()
    call npc_horn_girl_play from well_girl
    if not npc_horn_girl.is_in("Happy"):
        jump square
    "She hangs it back on her horn, and you share the honey cake as the lamps come on."
    "The end."
    return

label shop:
    scene shop
    show mabel
    with dissolve
    $ npc_shopkeeper.talk()
    call npc_shopkeeper_play from shop_mabel
    jump square

# Her scenes show her and change her face. The pictures are the files in the images folder.
label meadow:
    scene meadow
    with dissolve
    $ npc_mira.talk()
    call npc_mira_play from meadow_mira
    $ npc_mira.tick()
    jump square

label gate:
    scene gate
    if npc_town_guard.is_in("At gate") and not waved_on:
        show guard
        with dissolve
        $ npc_town_guard.greet()
        call npc_town_guard_play from gate_guard
        if not waved_on:
            jump square
    else:
        with dissolve
        "Nobody stops you."

label mill:
    scene mill
    with dissolve
    if "lantern" not in bag:
        "Something glints under the wheel, but it is too dark to climb down."
    elif "amulet" in bag:
        "There is only the wheel, turning."
    else:
        show glow
        with dissolve
        "Your lantern finds a magpie's nest on the wheel, and in it something gold."
        call give_item("amulet") from mill_amulet
    jump square

# Listeners are not saved.
label after_load:
    $ npc_town_guard.listen(note_guard)
    return
