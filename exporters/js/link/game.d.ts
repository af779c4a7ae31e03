
import type {Character} from "./cuechart_runtime.esm.js";

/** What the editor calls it. Otherwise that is its name in its world, or its chart's key and a number. */
export function name(character: Character, text: string): void;

/** Whether the editor has stopped the characters' time. */
export function isPaused(): boolean;

/** It is given true when the characters are paused, and false when they go on. The result stops it. */
export function onPause(callback: (paused: boolean) => void): () => void;
