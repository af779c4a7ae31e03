// Joins the game to the page. A designer's words go in as text, never as HTML.

import {MillRoad} from "./mill_road.js";

// Cuechart's live link, which a release lacks. It must start before any character is made.
await import("./characters/cuechart_link.esm.js").catch(() => {});

const [status, lines, options] = ["status", "lines", "options"].map((id) => document.getElementById(id));

function element(tag, text) {
    return Object.assign(document.createElement(tag), {textContent: text});
}

const game = new MillRoad(Date.now() % 1e9, ({speaker, text}) => {
    const paragraph = lines.appendChild(element("p", text));
    if (speaker) paragraph.prepend(element("b", `${speaker}: `));
});

function draw() {
    status.textContent = game.status;
    options.replaceChildren(...game.options().map(({text, take}) => Object.assign(element("button", text), {
        onclick() {
            lines.replaceChildren();
            take();
            draw();
            options.firstChild?.focus();
        },
    })));
}

draw();
