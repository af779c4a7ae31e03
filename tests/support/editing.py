"""Short ways to make the commonest edits."""

from model.dialogue.lines import revise
from model.edits.scripts import set_script


def set_label(chart, arrow, text, path=None, cut=None):
    return set_script(chart, arrow, "label", text, path, cut)


def reword(chart, line, words):
    return revise(chart, {line: {"words": words}})
