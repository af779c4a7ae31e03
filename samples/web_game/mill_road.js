// The whole game, and the host of its two characters. It uses nothing of the page.

import {Shopkeeper} from "./characters/shopkeeper.js";
import {TownGuard} from "./characters/town_guard.js";

export class MillRoad {
    gold = 25; // the charts' game variable
    bag = new Set(["pelt"]);
    isWon = false;

    /** `show` is given each line: `{speaker, text}`. */
    constructor(seed, show) {
        this.show = show;
        this.mabel = new Shopkeeper(this, {seed});
        this.guard = new TownGuard(this, {seed});
        // The guard's chart has no command to open a gate, so the game listens for the state that means it.
        this.guard.listen((change) => { this.isWavedOn ||= change.kind === "entry" && change.name === "Waved on"; });
        this.narrate("Night is falling, and you must reach the mill beyond the town gate.");
    }

    get status() { return `${this.gold} gold. You carry: ${[...this.bag].join(", ") || "nothing"}.`; }

    // What the charts ask of their host.

    say(line) { this.show(line); }
    has_item(item) { return this.bag.has(item); }
    give_item(item) { this.bag.add(item); }
    take_item(item) { this.bag.delete(item); }
    ring_bell() { this.narrate("The alarm bell rings out over the roofs."); }
    strike(power) { this.narrate(`The guard strikes for ${power}.`); }

    /** What the player can do now: a character's choices, or else go somewhere. */
    options() {
        const choices = [this.mabel, this.guard].flatMap((npc) =>
            npc.choices.map((choice) => ({text: choice.text, take: () => this.choose(npc, choice)})));
        return choices.length || this.isWon ? choices : [
            {text: "Visit Mabel's shop", take: () => this.mabel.talk()},
            {text: "Go to the gate", take: () => this.guard.greet()},
            {text: "Whistle", take: () => { this.narrate("You whistle."); this.guard.noise(); }},
            {text: "Wait", take: () => { this.narrate("Time passes."); this.guard.tick(3); }},
        ];
    }

    narrate(text) { this.show({text}); }

    choose(npc, choice) {
        this.isWavedOn = false;
        npc.choose(choice);
        if (this.isWavedOn) {
            this.isWon = this.has_item("lantern");
            this.narrate(this.isWon ? "Your lantern lights the road to the mill. The end." : "It is too dark, and you turn back.");
        }
    }
}
