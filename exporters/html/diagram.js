// Lights the active states and the arrows last taken, and keeps them in view.

const SMALLEST_READABLE = 0.7;

class DiagramView {
    constructor() {
        this._frame = byId("diagram");
        this._svg = this._frame.firstElementChild;
        this._states = [];
        if (!this._svg) return;
        byId("smaller").onclick = () => this._zoom(this._scale / 1.25);
        byId("larger").onclick = () => this._zoom(this._scale * 1.25);
        byId("fit").onclick = () => this._zoom(this._fittingScale());
        new ResizeObserver(() => {
            if (this._scale || !this._frame.clientWidth) return;
            this._zoom(Math.max(SMALLEST_READABLE, Math.min(1, this._fittingScale())));
        }).observe(this._frame);
    }

    _fittingScale() {
        const {width, height} = this._svg.viewBox.baseVal;
        return Math.min(this._frame.offsetWidth / width, this._frame.offsetHeight / height) * 0.99;
    }

    _zoom(scale) {
        const {width, height} = this._svg.viewBox.baseVal;
        this._scale = Math.min(scale, 4);
        Object.assign(this._svg.style, {width: `${width * this._scale}px`, height: `${height * this._scale}px`});
        this.follow();
    }

    follow() {
        const [shape] = (this._followed ?? this._svg?.querySelector(".innermost"))?.children ?? [];
        if (!shape) return;
        const box = shape.getBoundingClientRect(), view = this._frame.getBoundingClientRect();
        if (box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom) return;
        this._frame.scrollBy(
            box.left - view.left - Math.max(0, (view.width - box.width) / 2),
            box.top - view.top - Math.max(0, (view.height - box.height) / 2),
        );
    }

    show(run) {
        const {states, innermost} = run.active, key = JSON.stringify([states, run.taken]);
        if (key === this._key) return;
        setText(byId("states"), run.npc?.states.join(" · ") ?? "");
        const lit = new Set([...states, ...run.taken]), entered = [];
        for (const element of this._svg?.querySelectorAll("[data-id]") ?? []) {
            const {id} = element.dataset;
            element.classList.toggle("lit", lit.has(id));
            element.classList.toggle("innermost", innermost.includes(id));
            if (states.includes(id) && !this._states.includes(id)) entered.push(element);
        }
        Object.assign(this, {_key: key, _states: states});
        if (entered.length) {
            this._followed = entered[entered.length - 1];
            this.follow();
        }
    }
}
