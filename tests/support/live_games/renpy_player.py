"""Plays a Ren'Py game from outside, while an editor is attached to it."""

import json

from tests.support.link import save_and_export
from tests.support.live_games.with_renpy import start_game

_ORDERS = """
init python:
    import json, os

    def obey():
        path = os.path.join(config.basedir, "order")
        if os.path.exists(path) and (renpy.get_screen("say") or renpy.get_screen("choice")):
            with open(path) as file:
                order = file.read()
            os.remove(path)
            tell("VALUE " + json.dumps(eval(order)))

    config.periodic_callbacks.append(obey)

screen choice(items):
    $ captions = "|".join([renpy.translate_string(each.caption).split("{")[0] for each in items])
    on "show" action Function(tell, "MENU " + captions)
    on "replace" action Function(tell, "MENU " + captions)
"""


class Player:
    def __init__(self, root, editor, script):
        self.root, self.editor, self.game, self.read = root, editor, start_game(root, _ORDERS + script), 0

    def close(self):
        self.game.kill()

    def sees(self, start):
        """Gives the rest of the next line of output that starts so."""

        def found():
            assert "Full traceback:" not in self.game.lines, self.game.lines
            return [
                n + 1 for n, line in enumerate(self.game.lines) if n >= self.read and line.startswith(start)
            ]

        self.read = self.editor.until(found)[0]
        return self.game.lines[self.read - 1].removeprefix(start)

    def does(self, code):
        (self.root / "draft").write_text(code)
        (self.root / "draft").rename(self.root / "order")

    def value(self, code):
        self.does(code)
        return json.loads(self.sees("VALUE "))

    def clicks(self, start):
        self.does("renpy.end_interaction(True)")
        return self.sees(start)

    def saves_chart(self, chart):
        save_and_export(self.root, chart)
        self.editor.send("reload", charts=[chart.key])
        return self.editor.expect("reloaded")["problem"]
