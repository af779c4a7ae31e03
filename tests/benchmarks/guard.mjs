// The stealth guard of guard.py, exported and by hand, as a crowd of 30. Prints nanoseconds for each frame.

import assert from "node:assert";
import {Npc} from "./npc.js";

const {runs, searchFrames} = JSON.parse(process.argv[2]);

class World {
    attackers = -100;
    visible = false;
    far = 400.5;
    x = 3.5;
    y = 4.5;

    sees_player() { return this.visible; }
    distance() { return this.far; }
    player_x() { return this.x; }
    player_y() { return this.y; }
    waypoint_count() { return 4; }
    waypoint_x(number) { return 10 * number; }
    waypoint_y(number) { return 10 * number; }
    move_to() {}
    cancel_move() {}
    cancel_anim() {}
    play_anim() {}
    chase_player() {}
    broadcast() {}
}

class Handwritten {
    constructor(world) {
        Object.assign(this, {world, state: "", wp: 0, suspicion: 0, lastX: 0, lastY: 0, timer: 0});
        Object.assign(this, {gain: 2, sight: 150, drain: 0.2});
        this.go("Walk");
    }

    get states() { return [this.state]; }

    go(state) {
        const {world} = this;
        if (this.state === "Walk" || this.state === "Investigate" || this.state === "Chase") {
            world.cancel_move();
        } else if (this.state === "Attack") {
            world.attackers -= 1;
            world.cancel_anim();
        }
        switch ((this.state = state)) {
            case "Walk": return world.move_to(world.waypoint_x(this.wp), world.waypoint_y(this.wp));
            case "Pause": return (this.timer = 60);
            case "Investigate": return world.move_to(this.lastX, this.lastY);
            case "Search": return (this.timer = searchFrames);
            case "Chase":
                world.chase_player();
                return world.broadcast("alert", {x: this.lastX, y: this.lastY});
        }
        world.attackers += 1;
        world.play_anim("swing");
    }

    send(event) {
        if (event === "arrived" && this.state === "Walk") {
            this.go("Pause");
        } else if (event === "arrived" && this.state === "Investigate") {
            this.go(this.suspicion >= 1 ? "Chase" : "Search");
        } else if (event === "anim_done" && this.state === "Attack") {
            this.go("Chase");
            if (this.world.distance() < 30 && this.world.attackers < 2) this.go("Attack");
        }
    }

    tick() {
        const {world} = this;
        switch (this.state) {
            case "Walk":
                if (this.suspicion >= 0.4) this.go("Investigate");
                break;
            case "Pause":
                this.timer -= 1;
                if (this.suspicion >= 0.4) {
                    this.go("Investigate");
                } else if (this.timer === 0) {
                    this.wp = (this.wp + 1) % world.waypoint_count();
                    this.go("Walk");
                }
                break;
            case "Investigate":
                if (this.suspicion >= 1) this.go("Chase");
                break;
            case "Search":
                this.timer -= 1;
                if (this.suspicion >= 1) this.go("Chase");
                else if (this.timer === 0) this.go("Walk");
                break;
            case "Chase":
                if (world.distance() < 30 && world.attackers < 2) this.go("Attack");
                else if (this.suspicion < 0.6) this.go("Investigate");
        }
        if (world.sees_player()) {
            const suspicion = this.suspicion + (this.gain * (1 - world.distance() / this.sight)) / 60;
            this.suspicion = suspicion < 0 ? 0 : suspicion > 1 ? 1 : suspicion;
            this.lastX = world.player_x();
            this.lastY = world.player_y();
        } else {
            const suspicion = this.suspicion - this.drain / 60;
            this.suspicion = suspicion < 0 ? 0 : suspicion;
        }
    }
}

// Each contestant gets a loop of its own, so that the compiler sees one class in it.
const newLoop = () => new Function("guards", "world", "runs", "seen", `
    const start = performance.now();
    for (const [frames, visible, far, events] of runs) {
        Object.assign(world, {visible, far});
        for (let n = 0; n < frames; n++) for (const guard of guards) guard.tick();
        for (const event of events) for (const guard of guards) guard.send(event);
        seen?.push(guards[0].states[0]);
    }
    return performance.now() - start; // ${Math.random()}`);

const frames = runs.reduce((sum, [count]) => sum + count, 0), best = {}, seen = {ours: [], hand: []};
for (const [name, Kind] of [["ours", Npc], ["hand", Handwritten]]) {
    const loop = newLoop();
    const minute = (size, notes) => {
        const world = new World();
        return loop(Array.from({length: size}, () => new Kind(world)), world, runs, notes);
    };
    minute(1, seen[name]);
    best[name] = (Math.min(...Array.from({length: 60}, () => minute(30))) * 1e6) / frames / 30;
}
assert.deepEqual(seen.ours, seen.hand);
console.log(JSON.stringify(best));
