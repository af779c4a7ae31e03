import json

from tests.support.live_games import NAMES
from tests.support.pages import RunningPage, needs_chromium

TARGET, FOLDER, MARK = "js", "characters", needs_chromium

GAME = f"""
import {{Fault, Npc}} from "./characters/npc.js";

const link = await import("./characters/cuechart_link.esm.js").catch(console.warn);
link?.onPause((paused) => console.log(paused ? "PAUSED" : "RESUMED"));
const cast = {json.dumps(NAMES)}.map((name) => {{
    const npc = new Npc({{noise: () => 0.5}});
    link?.name(npc, name);
    return npc;
}});
let before = performance.now();
setInterval(() => {{
    const now = performance.now();
    for (const npc of cast) {{
        try {{
            npc.advanceTime((now - before) / 1000);
        }} catch (error) {{
            if (!(error instanceof Fault)) throw error;
        }}
    }}
    before = now;
    const text = cast[0].currentLine?.text ?? "";
    if (text && text !== document.body.textContent) console.log(`LINE ${{text}}`);
    if (text !== document.body.textContent) document.body.textContent = text;
}}, 1000 / 60);
"""


def launch(root, fragment):
    return RunningPage(root, GAME, fragment)
