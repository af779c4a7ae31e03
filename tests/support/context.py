"""A chart together with its context, as most of the model takes them."""

from model.project.loader import load_context


def with_context(chart, path):
    return chart, load_context(chart, path)
