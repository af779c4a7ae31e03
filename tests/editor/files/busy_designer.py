"""A real editor that edits and saves until it is killed. It prints the number and time of each edit."""

import random
import sys
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from editor.app import start
from editor.features import create_window
from editor.files.files import Files
from tests.support.designer import draw


def work(name, path, chance_of_saving):
    application, window, dice = QApplication([]), create_window(), random.Random(name)
    start(window, [Path(path)] if path else [])
    document = window.workspace.document
    done = []

    def edit():
        done.append(f"{name} {len(done) + 1}")
        draw(document, done[-1])
        print(len(done), time.time(), flush=True)
        if dice.random() < chance_of_saving:
            window.part(Files).save(document)
        QTimer.singleShot(0 if chance_of_saving == 1 else 250, edit)

    edit()
    application.exec()


if __name__ == "__main__":
    work(sys.argv[1], sys.argv[2], float(sys.argv[3]))
