# Plays the steps in steps.json during real interactions, and writes what it sees to seen.jsonl.
# Its state is made at init and never rebound, so saves and rollback leave it alone.
init -900:
    # A game's own screens replace these.
    screen say(who, what):
        window id "window" yalign 1.0:
            vbox:
                if who is not None:
                    text who id "who"
                text what id "what"

    screen choice(items):
        vbox:
            for item in items:
                textbutton item.caption action item.action

screen player():
    timer 0.001 repeat True action Function(test_player.run_steps, _update_screens=False)

init 900 python in test_player:
    import io, json, os, sys

    def path(name):
        return os.path.join(renpy.config.basedir, name)

    def record(**row):
        with io.open(path("seen.jsonl"), "a", encoding="utf-8") as file:
            file.write(json.dumps(row, default=repr) + "\n")

    def stop(failure=""):
        record(end=failure)
        renpy.quit()

    def texts_in(widget):
        """As they are drawn: interpolated, and without tags."""
        support, found = sys.modules["renpy.text.textsupport"], []

        def look(each):
            if isinstance(each, renpy.store.Text):
                tokens = support.tokenize("".join(part for part in each.text if isinstance(part, str)))
                drawn = ("\n" if kind == support.PARAGRAPH else s for kind, s in tokens if kind != support.TAG)
                found.append("".join(drawn))

        widget.visit_all(look)
        return found

    def observe(menu, say):
        if menu:
            prompt = say and texts_in(renpy.get_widget("say", "what"))[0]
            record(menu=texts_in(menu), prompt=prompt)
        else:
            who, what = (renpy.get_widget("say", each) for each in ("who", "what"))
            identifier = renpy.game.context().translate_identifier
            record(say=texts_in(what)[0], who=who and texts_in(who)[0], id=identifier)

    def choose(menu, choice):
        captions = texts_in(menu) if menu else []
        if choice not in captions:
            stop("%r is not one of %r" % (choice, captions))
        return renpy.run(menu.scope["items"][captions.index(choice)].action)

    def run_steps():
        """What it returns, unless None, ends the interaction."""
        menu, say = renpy.get_screen("choice"), renpy.get_screen("say")
        if renpy.config.skipping or not (menu or say):
            return None
        if status.pop("unseen", False):
            observe(menu, say)
        elif status.get("paused"):
            return True
        while steps:
            action, argument = (steps[0] + [None])[:2]
            if action == "run" and not menu:
                return advance()
            if action == "until" and not eval(argument, vars(renpy.store)):
                return None
            steps.pop(0)
            if action == "next":
                return stop("a menu cannot be dismissed") if menu else advance()
            elif action == "skip":
                renpy.config.skipping = "slow"
                return renpy.restart_interaction()
            elif action == "choose":
                return choose(menu, argument)
            elif action == "value":
                record(value=eval(argument, vars(renpy.store)))
            elif action == "do":
                renpy.python.py_exec(argument)
            elif action == "save":
                renpy.save(argument)
            elif action == "load":
                renpy.load(argument)
            elif action == "rollback":
                renpy.rollback(checkpoints=argument or 1)
                stop("cannot roll back")
            elif action not in ("run", "until"):
                stop("there is no step called " + action)
        stop()

    def advance():
        """A line with a pause in it is several interactions, and all of them are dismissed."""
        status["paused"] = True
        return True

    def on_statement(name):
        if name.startswith("menu"):
            status.update(unseen=True, paused=False)

    def on_speech(event, **details):
        if event == "begin":
            status.update(unseen=True, paused=False)

    def on_start():
        if status.get("started"):
            stop("the game ended with steps left" if any(step != ["run"] for step in steps) else "")
        status["started"] = True

    if os.path.exists(path("steps.json")):
        with io.open(path("steps.json"), encoding="utf-8") as file:
            steps = json.load(file)
        del file
        status = python_dict()
        renpy.config.overlay_screens.append("player")
        renpy.config.statement_callbacks.append(on_statement)
        renpy.config.all_character_callbacks.append(on_speech)
        renpy.config.start_callbacks.append(on_start)
        renpy.config.has_autosave = False
