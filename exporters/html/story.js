// What a player would see: the pictures, what has been said, and the menu.

const MOST_ENTRIES = 400;
const PLACES = new Map([["left", 0], ["right", 1], ["center", 0.5], ["centre", 0.5], ["truecenter", 0.5]]);
const PICTURES = new Map(Object.entries(PLAYABLE.pictures.files));
const PICTURE_NAMES = new Map(Object.entries(PLAYABLE.pictures.cues));
const COLOURS = new Map(Object.entries(PLAYABLE.colours));

function styledSpan({text, styles}) {
    const span = make("span", {}, text);
    for (const [name, value] of styles.map((each) => each.split("="))) {
        if (name === "italic") span.style.fontStyle = "italic";
        else if (name === "bold") span.style.fontWeight = "bold";
        else if (name === "colour") span.style.color = value;
        else if (name === "size") span.style.fontSize = `${value}em`;
    }
    return span;
}

function paragraphOf(entry) {
    const paragraph = (className, ...children) => make("p", {className, dir: "auto"}, ...children);
    if (entry.kind === "fault") return paragraph("fault", entry.text);
    if (entry.kind === "choice") return paragraph("chosen", ...entry.spans.map(styledSpan));
    if (entry.kind === "direction") return paragraph("aside", [entry.name, ...entry.args].join(" "));
    if (entry.kind !== "line") {
        const call = entry.args.length ? `${entry.name}(${entry.args.map(shown).join(", ")})` : entry.name;
        const lead = {event: "▸ ", broadcast: "broadcast ", command: ""}[entry.kind];
        return paragraph("aside", `${lead}${call}${entry.ignored ? " (nothing happens)" : ""}`);
    }
    const words = make("bdi", {}, ...entry.spans.map(styledSpan));
    if (!entry.speaker) return paragraph("narration", ...words.childNodes);
    const speaker = make("span", {className: "speaker"}, entry.speaker);
    speaker.style.color = COLOURS.get(entry.id) ?? "";
    const expression = entry.expression ? [make("span", {className: "expression"}, ` (${entry.expression})`)] : [];
    return paragraph("line", speaker, ...expression, ": ", words);
}

// Follows the same rules as the editor's Play panel.
class Scenery {
    constructor(backdrop = null) {
        Object.assign(this, {backdrop, shown: [], speaker: null});
    }

    after(cue) {
        const [name, ...attributes] = PICTURE_NAMES.get(cue.id) ?? [];
        if (name === undefined || cue.kind === "choice") return this;
        if (cue.name === "background") return new Scenery([name, ...attributes].join(" "));
        const figure = [...this.shown, this.speaker].find((each) => each?.name === name) ?? {name, attributes: []};
        if (attributes.length) figure.attributes = attributes;
        if (cue.kind === "line") this.speaker = figure;
        else this.shown = this.shown.filter((each) => each !== figure);
        if (cue.name === "hide") this.speaker = null;
        if (cue.name === "show") this.shown.push(Object.assign(figure, {place: cue.place ?? figure.place}));
        return this;
    }

    get figures() { return this.shown.length || !this.speaker ? this.shown : [this.speaker]; }

    images() {
        const backdrop = PICTURES.get(this.backdrop);
        const figures = this.figures.flatMap(({name, attributes, place}, i, all) => {
            const alt = [name, ...attributes].join(" "), src = PICTURES.get(alt) ?? PICTURES.get(name);
            if (!src) return [];
            const across = 100 * (PLACES.get(place?.toLowerCase()) ?? (i + 1) / (all.length + 1));
            const image = make("img", {className: "figure", src, alt});
            Object.assign(image.style, {left: `${across}%`, transform: `translateX(-${across}%)`});
            return [image];
        });
        return backdrop ? [make("img", {className: "backdrop", src: backdrop, alt: this.backdrop}), ...figures] : figures;
    }
}

class StoryView {
    constructor(give) {
        this._give = give;
        byId("scenery").hidden = PICTURES.size === 0;
    }

    show(run) {
        const transcript = byId("transcript");
        if (run !== this._run) {
            Object.assign(this, {_run: run, _count: 0, _scenery: new Scenery()});
            transcript.replaceChildren();
        }
        const fresh = run.log.slice(this._count);
        this._count = run.log.length;
        this._scenery = fresh.reduce((scenery, cue) => scenery.after(cue), this._scenery);
        renew(byId("scenery"), this._scenery, () => this._scenery.images());
        transcript.append(...fresh.slice(-MOST_ENTRIES).map(paragraphOf));
        while (transcript.childElementCount > MOST_ENTRIES) transcript.firstChild.remove();
        this._showMenu(run);
        if (fresh.length) transcript.scrollTop = transcript.scrollHeight;
    }

    _showMenu(run) {
        const {canReadOn, npc} = run, choices = npc?.allChoices ?? [], timeLeft = npc?.timeLeft ?? null;
        renew(byId("menu"), [canReadOn, choices, timeLeft === null, npc?.finished], () => [
            ...(npc?.finished ? [make("div", {className: "aside"}, "The end.")] : []),
            ...(timeLeft === null ? [] : [make("div", {id: "countdown", className: "aside"})]),
            ...(canReadOn ? [button("Continue", () => this._give({kind: "next"}))] : []),
            ...choices.map(({id, spans, available, reason}) => {
                const onclick = () => this._give({kind: "choose", id});
                const choice = make("button", {onclick, dir: "auto", disabled: !available}, ...spans.map(styledSpan));
                if (reason) choice.append(make("div", {className: "reason"}, reason));
                return choice;
            }),
        ]);
        if (timeLeft !== null) setText(byId("countdown"), `${timeLeft.toFixed(1)} seconds to choose`);
    }
}
