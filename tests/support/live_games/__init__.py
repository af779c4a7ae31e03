"""One small game, written for each real engine, for the live link's tests.

A module here has a skip `MARK`, `TARGET`, `FOLDER` (the export's, within the project) and `launch(root,
fragment)`, which writes the game beside the linked export and gives it running, as a `RunningGame`. Only
a page needs the fragment.

The game turns the link on as the manual says. It makes three characters of `sentry()`, names them north,
south and east, and gives each the frame's seconds, at about 60 frames a second. `noise()` answers 0.5. It
goes on after a fault. It prints `LINE text` whenever the line that it shows for north changes, and
`PAUSED` or `RESUMED`.
"""

import subprocess
from threading import Thread

from tests.support.charts import build

NAMES = ("north", "south", "east")


def sentry(greeting="Who goes there?", *more_arrows, sight=10):
    talk = [{"id": "greeting", "text": f"Ann: {greeting}"}, {"id": "farewell", "text": "Ann: Move along."}]
    return build(
        {
            "Calm": {"during": ["heard = noise()"]},
            "Alert": {},
            "Talk": {"kind": "scene", "scene": talk},
        },
        "Calm -> Alert: alarm",
        "Calm -> Alert: [noise() * sight > 20]",
        "Alert -> Calm: hush",
        "Calm -> Talk: greet",
        "Talk -> Calm: hush",
        "Calm -> : hit / heard = 1 / event.damage",
        *more_arrows,
        ticks_per_second=60,
        queries=[{"name": "noise", "type": "float"}],
        variables=[
            {"name": "heard", "type": "float"},
            {"name": "sight", "default": sight, "minimum": 0, "maximum": 100, "setting": True},
        ],
        events=[{"name": "hit", "fields": [{"name": "damage"}]}],
    )


class RunningGame:
    """A process, and the lines that it has printed so far."""

    def __init__(self, command, **options):
        self.lines = []
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", **options
        )
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        with self.process.stdout:
            for line in self.process.stdout:
                self.lines.append(line.strip())

    def kill(self):
        self.process.kill()
        self.process.wait()
