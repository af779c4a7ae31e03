"""Which charts link which."""

from model.project.loader import links_among

__all__ = ["links_among"]
