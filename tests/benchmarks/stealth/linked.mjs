// A crowd of guards in a page. See watched_crowd.py. GIVEN and `Game` stand above it.
// The link's clock and its timer are the page's own, so that a minute need not take a minute.

let now = 0, linkFrame = () => {}, onMessage = () => {}, isWatched = false;
performance.now = () => now;
window.setInterval = (work) => (linkFrame = work);
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener("message", ({data}) => onMessage((isWatched ||= data.includes("watch"))));
    }
};
const nextMessage = () => new Promise((resolve) => (onMessage = resolve));

const {Npc} = await import("./characters/npc.js");
const isLinked = location.hash !== "";
if (isLinked) await import("./characters/cuechart_link.esm.js");
const game = new Game(), guards = Array.from({length: GIVEN.crowd}, () => new Npc(game));
while (isLinked && !isWatched) await nextMessage();

function play([frames, visible, far, moved, struck]) {
    Object.assign(game, {visible, far});
    for (let n = 0; n < frames; n++) {
        for (const guard of guards) guard.advanceTime(1 / 60);
        now += 1000 / 60;
        linkFrame();
    }
    if (moved) for (const task of game.moves.splice(0)) task.done();
    if (struck) for (const task of game.strikes.splice(0)) task.done();
}

for (const [minutes, word] of [[2, "WARM"], [GIVEN.minutes, "DONE"]]) {
    for (let count = 0; count < minutes; count++) {
        for (let first = 0; first < GIVEN.minute.length; first += 10) {
            if (isLinked) await nextMessage();
            GIVEN.minute.slice(first, first + 10).forEach(play);
        }
    }
    console.log(word);
    await new Promise((resolve) => setTimeout(resolve, 1000));
}
