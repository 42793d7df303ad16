// What a feature adds to a mode that is written elsewhere: commands, items in the bar, and marks on cards.
// A feature calls these once, as its module loads. A mode is named by its title.

/** @import { Mark } from "../canvas/cards.js" */
/** @import { Content } from "../ui/dom.js" */
/** @import { Command } from "./keys.js" */
import { currentMode } from "./modes.js";

/** @typedef {"Edit" | "Try it" | "Debug" | "all"} Where */

/** @template T */
class Registry {
  /** @type {{ where: Where, entry: T }[]} */
  #entries = [];

  /** @type {(where: Where, ...entries: T[]) => void} */
  add = (where, ...entries) => void this.#entries.push(...entries.map((entry) => ({ where, entry })));

  /** Those of the current mode, then those of all modes. */
  current() {
    const at = (/** @type {string} */ title) => this.#entries.filter(({ where }) => where === title);
    return [...at(currentMode().title), ...at("all")].map(({ entry }) => entry);
  }
}

/** @type {Registry<Command>} */
const commands = new Registry();
/** @type {Registry<() => Content>} */
const barItems = new Registry();
/** @type {Registry<() => Content>} */
const overlays = new Registry();
/** @type {Registry<() => Content>} */
const docked = new Registry();
/** @type {Registry<() => Iterable<[number, Mark]>>} */
const markers = new Registry();

/** A command gets its keys, a row in the command search, and one in a node's menu if it names a `menu`. */
export const addCommands = commands.add;

/** The function is called on every drawing. What it gives stands at the right of the bar under the canvas. */
export const addBarItem = barItems.add;

/** Likewise, for what lies over the canvas. */
export const addOverlay = overlays.add;

/** Likewise, for what takes room between the canvas and the bar. */
export const addDocked = docked.add;

/** The function is called on every drawing. It gives marks by card, which join those of the mode's scene. */
export const addMarks = markers.add;

export const currentCommands = () => [...(currentMode().commands ?? []), ...commands.current()];

export const currentBarItems = () => barItems.current().map((draw) => draw());

export const currentOverlays = () => overlays.current().map((draw) => draw());

export const currentDocked = () => docked.current().map((draw) => draw());

export function currentScene() {
  const scene = currentMode().scene();
  const marks = new Map(scene.marks);
  for (const marker of markers.current())
    for (const [key, mark] of marker()) marks.set(key, { ...marks.get(key), ...mark });
  return { ...scene, marks };
}
