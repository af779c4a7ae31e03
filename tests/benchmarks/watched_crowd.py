"""The CPU time of 200 stealth guards, on Linux: with no link, and with the link on and one watched."""

import os
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.link_files import add_link
from exporters.targets import TARGETS, Job
from exporters.writing import write_export
from tests.benchmarks import stealth
from tests.benchmarks.rows import Row

CROWD, MINUTES = 200, 12


def crowd_rows(title, target, new_editor, launch):
    """`launch(root, given, editor)` gives a running game.

    That warms up, prints WARM, rests for a second, plays its minutes and prints DONE.
    """
    with TemporaryDirectory() as name:
        root = Path(name)
        job = Job(stealth.chart().but(key="npc"), stealth.PATH, root / "characters")
        write_export(TARGETS[target].export(job), job.folder)
        add_link(target, job.folder)
        for what, minute in stealth.MINUTES.items():
            times = []
            for linked in (False, True):
                with new_editor(root / "link.json", patience=300) as editor:
                    given = {"crowd": CROWD, "minute": minute(), "minutes": MINUTES, "linked": linked}
                    times.append(_cpu_seconds(launch(root, given, editor), editor, linked))
            plain, watched = (each / MINUTES / stealth.FRAMES * 1e6 for each in times)
            measured = f"{plain:.1f} µs a frame with no link, {watched:.1f} with: {watched / plain - 1:+.0%}"
            what = f"{title}, the live link's cost to {CROWD} guards' {what}, with one watched"
            yield Row(what, measured, "under 25% more", watched < 1.25 * plain)


def _cpu_seconds(game, editor, linked):
    """Of the game's busiest process, since a browser has several."""

    def times_at(word):
        def has_come():
            time.sleep(0.02)
            assert game.process.poll() is None and (editor.peer or not linked), game.lines
            editor.unread.clear()
            if linked:
                editor.send("ping")
            return word in game.lines

        editor.until(has_come)
        return dict(_family_times(game.process.pid))

    try:
        if linked:
            editor.attach()
            editor.send("watch", id=1)
        before = times_at("WARM")
        return max(seconds - before.get(pid, 0) for pid, seconds in times_at("DONE").items())
    finally:
        game.kill()


def _family_times(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        status = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        yield pid, (int(status[11]) + int(status[12])) / os.sysconf("SC_CLK_TCK")
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _family_times(child)
