"""Characters of real size, and the zoom at which a drawing fits a laptop's canvas."""

from pathlib import Path

from editor.canvas.scene.camera import Camera, unobscured_rect
from editor.canvas.scene.scene import Scene
from model.storage.chart_file import load_chart

LEAST_ZOOMS = {"guard": 0.7, "boss": 0.7, "mira": 0.35}


def character(key):
    return load_chart(Path(__file__).with_name("characters") / f"{key}.chart.json")


def fitting_zoom(chart, width=1100, height=600):
    """As Zoom to Fit gives it, clear of the canvas's controls."""
    scene = Scene()
    scene.show(chart)
    scene.finish()
    return Camera.fitting(scene.bounds, unobscured_rect(width, height)).zoom
