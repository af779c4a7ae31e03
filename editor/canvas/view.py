"""The canvas: shows the current document, with its selection and marks, and applies edits to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from PySide6.QtCore import Qt, Signal

from editor.canvas.painting.look import NAMES_FROM, WORDS_FROM, Look
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.scene import Scene, holder_of, with_overhang
from editor.canvas.viewport import Viewport
from editor.core.document import Document, Mark
from editor.core.theme import theme
from editor.core.workspace import Workspace
from model.chart import Chart
from model.errors import InputError
from model.geometry.shapes import Rect

Edited = Chart | tuple[Chart, str] | tuple[Chart, list[str]]
"""A new chart, and perhaps what to select in it."""
_QUICK_TO_DRAW = 200
_SEEN_FROM_OUTSIDE = ("error", "warning", "breakpoint", "found", "added", "changed", "removed")


@dataclass
class _Place:
    """Where the designer was in a document, or in one state of it."""

    scene: Scene
    camera: Camera = field(default_factory=Camera)
    fitted: bool = True


class CanvasView(Viewport):
    link_opened = Signal(str)
    """The id of a state that stands for another chart, which the designer wants to go into."""
    text_pasted = Signal(str)
    """Text that is not a chart was pasted, such as cells from a spreadsheet."""
    shown = Signal()
    """The scene now shows another chart, or another part of it."""
    said = Signal(str)
    """Why something could not be done."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.document = workspace, workspace.document
        self._places: dict[tuple[Document, str | None], _Place] = {}
        self._roots: dict[Document, str | None] = {}
        self._selected: frozenset[str] = frozenset()
        self._prepared: Scene | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Chart canvas")
        workspace.switched.connect(self._switch)
        workspace.closed.connect(self._forget)
        workspace.chart_changed.connect(self._follow_chart)
        workspace.selection_changed.connect(self._follow_selection)
        self._listen()
        self._follow_chart()

    @property
    def chosen(self) -> list[str]:
        """The selected states, stickies and arrows, less the state gone into and its neighbours."""
        chart, scene = self.document.chart, self.scene
        return [
            key
            for key in self.document.selection
            if (key in chart.states or key in chart.transitions or key in chart.stickies)
            and key != scene.root
            and not scene.is_outside(key)
        ]

    def placed_chart(self) -> Chart:
        """The document's chart, with a box for anything that is drawn and has none yet."""
        chart, drawing = self.document.chart, self.scene.drawing
        missing = [key for key in drawing.rects.keys() - chart.boxes.keys() if chart.find(key)]
        return chart.place({key: drawing.box_of(key) for key in missing}) if missing else chart

    def attempt(self, title: str, edit: Callable[[Chart], Edited], run: str = "") -> bool:
        """Applies an edit as one undo step, or says why it cannot be done."""
        self.fitted, chart = False, self.placed_chart()
        try:
            if self.document.locked:
                raise InputError(self.document.locked)
            result = edit(chart)
        except InputError as refusal:
            self.said.emit(str(refusal))
            return False
        new, made = result if isinstance(result, tuple) else (result, None)
        if new is not chart:
            self.document.edit(title, new, select=[made] if isinstance(made, str) else made, run=run)
        return True

    def prepare(self, chart: Chart) -> None:
        """Makes the scene of a large chart that is about to be shown. For any thread."""
        if len(chart.states) > _QUICK_TO_DRAW:
            scene = Scene()
            scene.show(chart)
            self._prepared = scene if scene.bounds else None

    def preview(self, chart: Chart) -> None:
        """Shows a chart that is not the document's, while a gesture lasts."""
        if chart is not self.scene.chart:
            self.spoil(self.scene.show(chart, with_overhang(self.visible_area)))

    def select_all(self) -> None:
        self.document.select(filter(self.scene.is_movable, self.scene.drawing.rects))

    def highlight(self, ids: Iterable[str]) -> None:
        """Draws these as selected."""
        old, self._selected = self._selected, frozenset(ids)
        self.spoil(self.scene.areas_of(old ^ self._selected))
        self.update()

    def end_preview(self) -> None:
        self.lift(())
        self.preview(self.document.chart)
        self._follow_selection()

    def lift(self, ids: Iterable[str]) -> None:
        """Draws these, and the arrows that leave them, above everything else."""
        old, self.scene.lifted = self.scene.lifted, set(ids)
        moved = old ^ self.scene.lifted
        arrows = [arrow for key in moved for arrow in self.scene.tree.outgoing(key)]
        self.spoil(self.scene.areas_of([*moved, *arrows]))

    def go_into(self, root: str | None) -> None:
        """Shows only the inside of one state, or the whole chart for None."""
        if root != self.scene.root:
            self.workspace.finish_typing.emit()
            self._keep_place()
            self._take_place(root)

    def go_out(self) -> None:
        if root := self.scene.root:
            self.go_into(self.document.chart.states[root].parent)
            self.document.select([root])

    def zoom_to_selection(self) -> None:
        if bounds := self.scene.bounds_of(filter(None, map(self.scene.stand_in, self.document.selection))):
            self.set_camera(Camera.fitting(bounds.grown(24), self.clear_screen, most=1.5))

    def open_state(self, key: str) -> None:
        """Goes into a state, or into the chart that it stands for."""
        if self.document.chart.states[key].link:
            self.link_opened.emit(key)
        else:
            self.go_into(key)

    def reveal(self, key: str) -> None:
        """Brings an element into view, going into or out of states if it is hidden."""
        chart = self.document.chart
        if not (key in chart.states or key in chart.transitions or key in chart.stickies):
            return
        if key not in self.scene.footprints.shapes or self.scene.is_outside(key):
            holder = holder_of(chart, key)
            around = (holder, *chart.tree.ancestors(holder)) if holder else ()
            self.go_into(next((k for k in around if k in chart.boxes and chart.boxes[k].collapsed), None))
        route = self.scene.drawing.routes.get(key)
        if bounds := (route and route.label) or self.scene.bounds_of([key]):
            self._show(bounds)

    def _show(self, bounds: Rect) -> None:
        screen, fitting = self.clear_screen, Camera.fitting(bounds, self.clear_screen)
        if self.camera.zoom < min(WORDS_FROM, fitting.zoom):
            self.set_camera(fitting)
        elif not screen.holds(at := self.camera.screen_rect(bounds)):
            large = at.width > screen.width or at.height > screen.height
            self.set_camera(fitting if large else self.camera.pinned(bounds.centre, screen.centre))

    def look(self) -> Look:
        return Look(self.scene, theme().colours, self.camera.zoom, self._selected, self.marks_of)

    def marks_of(self, key: str) -> list[Mark]:
        """An element's marks. A collapsed state also carries the problems and changes that it hides."""
        marks, box = self.document.marks_of(key), self.scene.shown.boxes.get(key)
        if box and box.collapsed:
            tree = self.scene.tree
            hidden = (each for inner in tree.descendants(key) for each in (inner, *tree.outgoing(inner)))
            marks += [
                m for each in hidden for m in self.document.marks_of(each) if m.kind in _SEEN_FROM_OUTSIDE
            ]
        return marks

    def _listen(self) -> None:
        self.document.marks_changed.connect(self._follow_marks)
        self.document.reveal_requested.connect(self.reveal)

    def _switch(self) -> None:
        self.document.marks_changed.disconnect(self._follow_marks)
        self.document.reveal_requested.disconnect(self.reveal)
        self._keep_place()
        self.document = self.workspace.document
        self._listen()
        self._take_place(self._roots.get(self.document))

    def _keep_place(self) -> None:
        self.scene.lifted = set()
        self._places[self.document, self.scene.root] = _Place(self.scene, self.camera, self.fitted)
        self._roots[self.document] = self.scene.root

    def _take_place(self, root: str | None) -> None:
        root = root if root in self.document.chart.states else None
        place = self._places.pop((self.document, root), None) or _Place(self._new_scene(root))
        self.scene = place.scene
        self.surface.clear()
        self.preview(self.document.chart)
        self.spoil([])
        self.spoil_all()
        if place.fitted:
            self.zoom_to_fit()
        else:
            self.set_camera(place.camera)
        self.shown.emit()

    def _new_scene(self, root: str | None) -> Scene:
        scene, self._prepared = self._prepared, None
        return scene if scene and root is None and scene.chart is self.document.chart else Scene(root)

    def _forget(self, document: Document) -> None:
        self._roots.pop(document, None)
        self._places = {key: place for key, place in self._places.items() if key[0] is not document}

    def _follow_chart(self) -> None:
        old, chart = self.scene.chart, self.document.chart
        if self.scene.root and self.scene.root not in chart.states:
            self._take_place(None)
            return
        self.preview(chart)
        # Positions that arrive just after opening are what the first view should have fitted.
        if self.fitted and (not old.states or len(old.boxes) < len(old.states)):
            self.zoom_to_fit()
        self.shown.emit()

    def _follow_selection(self) -> None:
        self.highlight(self.document.selection)

    def _follow_marks(self, ids: set[str]) -> None:
        # From afar, a mark on an open state colours only its rim.
        areas_of = self.scene.rims_of if self._painted.zoom < NAMES_FROM else self.scene.areas_of
        self.spoil(areas_of({each for key in ids if (each := self.scene.stand_in(key))}), urgent=False)
