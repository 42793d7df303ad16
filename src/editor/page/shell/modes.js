// A mode is a tab of the header. It fills the canvas and the panels around it.

/** @import { Content } from "../ui/dom.js" */
import { changed } from "../store.js";

/**
 * All but `enter` and `leave` are called on every change of the state, and should only describe.
 * @typedef {object} Mode
 * @property {string} title
 * @property {() => import("../canvas/canvas.js").Scene} scene
 * @property {() => Content} left
 * @property {() => Content} right
 * @property {() => Content} [bottom]
 * @property {() => Content} [over] Lies over the canvas.
 * @property {() => Content} [badge] Stands beside the title.
 * @property {import("./keys.js").Command[]} [commands]
 * @property {() => unknown} [enter]
 * @property {() => unknown} [leave]
 */

/** @type {Mode[]} The first is the one that the page opens in. */
export const modes = [];

let index = 0;

export const currentMode = () => modes[index];

/** @type {(title: string) => Mode} */
export const modeNamed = (title) => modes.find((mode) => mode.title === title) ?? modes[0];

/** @param {Mode} mode */
export function switchTo(mode) {
  if (mode === currentMode()) return;
  currentMode().leave?.();
  index = modes.indexOf(mode);
  mode.enter?.();
  changed();
}
