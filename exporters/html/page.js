// Joins the run to the views, the header's controls, the keys and the clock.

const LONGEST_FRAME_MS = 100;
const FRAME_MS = 50;

let run = new Run({seed: 0, variant: null, language: null});
let isPlaying = PLAYABLE.usesSeconds || PLAYABLE.tasks.length > 0;
const views = [new StoryView(give), new ControlsView(give, () => showRun(run, !isPlaying)), new DiagramView()];

function showRun(shownRun = run, plays = isPlaying) {
    run = shownRun;
    isPlaying = plays && Boolean(run.npc) && !run.npc.finished;
    for (const view of views) view.show(run, isPlaying);
    byId("back").disabled = !run.canGoBack;
    byId("download").disabled = !run.npc;
}

function give(input) {
    showRun(run, run.apply(input) && isPlaying);
}

function restart(changes) {
    showRun(new Run({...run.start, ...changes}), PLAYABLE.usesSeconds || PLAYABLE.tasks.length > 0);
}

function offer(id, first, names, onchange) {
    byId(id).append(new Option(first, ""), ...names.map((name) => new Option(name, name)));
    byId(id).hidden = names.length === 0;
    byId(id).onchange = () => onchange(byId(id).value || null);
}

function download() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(run.recording())], {type: "application/json"}));
    make("a", {href, download: `${PLAYABLE.key}.recording.json`}).click();
}

offer("variant", "Default", PLAYABLE.variants, (variant) => restart({variant}));
offer("language", "Original", run.npc?.languages ?? [], (language) => showRun(run.inLanguage(language)));
byId("back").onclick = () => showRun(run.back(), false);
byId("restart").onclick = () => restart({seed: run.start.seed + 1});
byId("download").onclick = download;
byId("values").ontoggle = () => showRun();
byId("flip").onclick = () => {
    byId("flip").ariaPressed = document.body.classList.toggle("flipped");
    views[2].follow();
};

document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const choice = run.npc?.choices[Number(event.key) - 1];
    if (event.key === " " && run.canReadOn) give({kind: "next"});
    else if (event.key === "Backspace") byId("back").click();
    else if (choice && !event.repeat) give({kind: "choose", id: choice.id});
    else return;
    event.preventDefault();
    event.target.blur();
});

let lastFrame = performance.now();
setInterval(() => {
    const passed = Math.round(performance.now() - lastFrame);
    lastFrame += passed;
    if (isPlaying && !document.hidden) showRun(run, run.play(Math.min(passed, LONGEST_FRAME_MS)));
}, FRAME_MS);
showRun();
