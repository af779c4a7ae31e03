"""Opening, panning, zooming and dragging in the whole window, at each size and shape.

Arrows out of view are still being routed in the background throughout.
"""

from tests.benchmarks.sessions import row_of, survey, timed


def pan(view):
    return [timed(lambda: view.set_camera(view.camera.panned(-16, -9))) for _ in range(20)]


def zoom(view):
    return [timed(lambda f=factor: view.zoom_by(f)) for factor in [1 / 1.1] * 40 + [1.1] * 40]


def drag(canvas, name):
    x, y = canvas.rect(name).centre
    let_go = canvas.hold(name, (x, y + 4))
    times = [timed(lambda at=(x + 3 * n, y + 2 * n): canvas.hover(at)) for n in range(30)]
    let_go()
    return times


def frames(session):
    opening, idle = session.open(), session.idle(0.3)
    times = {
        "Drag": drag(session.canvas, session.visit()),
        "Pan": pan(session.view),
        "Zoom": zoom(session.view),
    }
    for distance in (0.5, 0.2, 0.03):
        session.visit(distance, seconds=0)
        times["Pan"] += pan(session.view)
    return {"Open": [opening], "Any": [*idle, *(each for kind in times.values() for each in kind)], **times}


def measure():
    figures = survey(frames)
    yield row_of("Open", figures["Open"], 2000, max)
    for name in ("Pan", "Zoom", "Drag"):
        yield row_of(f"{name}, 95th percentile", figures[name], 16)
    yield row_of("The longest of those frames", figures["Any"], 100, max)
