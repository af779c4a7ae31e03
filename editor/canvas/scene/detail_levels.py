"""The zooms at which the canvas shows less."""

MIN_TEXT_ZOOM = 0.55
"""The lowest zoom with full detail. Below it, only names and triggers show, enlarged."""
MIN_CARD_LABEL_ZOOM = 0.32
"""Below it, a row of a card is too low for a trigger."""
MIN_LABEL_ZOOM = 0.2
"""Below it, labels leave their space to names."""
OVERVIEW_ZOOM = 0.16
"""Below it, boxes are plain, lines are hairlines, and a parent's name may go in its middle."""
