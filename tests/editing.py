"""Short ways to make the commonest edits."""

from model.edits.scripts import set_script
from model.writing.lines import revise


def set_label(chart, arrow, text, path=None, cut=None):
    return set_script(chart, arrow, "label", text, path, cut)


def reword(chart, line, words):
    return revise(chart, {line: {"words": words}})
