"""Short ways to make the commonest edits."""

from model.dialogue.lines import revise
from model.edits.scripts import set_script
from model.project.sharing import NO_SHARED


def set_label(chart, arrow, text, shared=NO_SHARED, cut=None):
    return set_script(chart, arrow, "label", text, shared, cut)


def reword(chart, line, words):
    return revise(chart, {line: {"words": words}})
