// Line icons on a grid of 16, by name. A kind of node has the icon of its main name, if there is one.

import { h } from "./dom.js";

const RING = "M8 2.25a5.75 5.75 0 1 0 0 11.5a5.75 5.75 0 1 0 0-11.5";

/** @type {Record<string, string>} */
const PATHS = {
  Priority: "M3 4h10M3 8h7M3 12h4",
  Selector: "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.1 8 8.6 8 9.7M8 12.5v.1",
  Sequence: "M8 2.5v11M4 9.5l4 4 4-4",
  Parallel: "M5 3v10M3 11l2 2 2-2M11 3v10M9 11l2 2 2-2",
  Race: "M4 14V2.5M4 3h8.5l-2 3 2 3H4",
  Random: "M4.5 2.5h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2M5.5 5.5h.1M8 8h.1M10.5 10.5h.1",
  Utility: "M4 13V8M8 13V3M12 13V6",
  Condition: "M8 2l6 6-6 6-6-6z",
  Invert: "M3 5.5h10l-2.5-2.5M13 10.5H3l2.5 2.5",
  AlwaysSucceed: `${RING}M5.5 8.2l1.8 1.8 3.2-3.7`,
  AlwaysFail: `${RING}M6 6l4 4M10 6l-4 4`,
  Repeat: "M13 8a5 5 0 1 1-1.7-3.75M12 1.8v3h-3",
  Retry: "M3 8a5 5 0 1 0 1.7-3.75M4 1.8v3h3",
  Timeout: "M4 2.5h8M4 13.5h8M5 2.5v2l6 7v2M11 2.5v2l-6 7v2",
  Cooldown: "M8 2v12M2.8 5l10.4 6M2.8 11l10.4-6",
  Limit: "M2.5 8h7.5M7 5l3 3-3 3M13 3v10",
  On: "M4 11.5V7a4 4 0 0 1 8 0v4.5M2.5 11.5h11M6.7 13.8h2.6",
  Commit: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  Slot: "M2.5 2.5h4.5v4.5h-4.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5h-4.5zM11.25 9.2v4.1M9.2 11.25h4.1",
  ForEach: "M3 4h.1M3 8h.1M3 12h.1M6 4h7M6 8h7M6 12h7",
  Every: "M1.5 11h2.5V5h3v6h3V5h3v6h1.5",
  Send: "M13.5 2.5l-4 11-2.3-4.7L2.5 6.5zM13.5 2.5L7.2 8.8",
  Action: "M9 2L3.5 9H8l-1 5 5.5-7H8z",
  Check: "M3 8.5l3.2 3.2L13 4.5",
  Wait: `${RING}M8 5v3.2l2 1.3`,
  WaitUntil: "M5.5 3.5v9M10.5 3.5v9",
  Set: "M3.5 6h9M3.5 10h9",
  SubTree: "M2.5 6.5h3v3h-3zM10.5 2.5h3v3h-3zM10.5 10.5h3v3h-3zM5.5 8H8M10.5 4H8v8h2.5",
  add: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  more: "M3.5 8h.1M8 8h.1M12.5 8h.1",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9M10.3 10.3l3.2 3.2",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  warning: "M8 2.5l6 10.5H2zM8 6.8v2.4M8 11.2v.1",
  error: `${RING}M8 5v3.5M8 10.8v.1`,
  theme: `${RING}v11.5M8 5.5h3M8 8h4M8 10.5h3`,
  keyboard: "M2 4h12v8H2zM4.5 6.7h.1M7 6.7h.1M9.2 6.7h.1M11.5 6.7h.1M5.5 9.5h5",
  command: "M3 4.5L6.5 8 3 11.5M8.5 12H13",
  play: "M5 3l8 5-8 5z",
  step: "M4 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  jump: "M5 11l6-6M6 5h5v5",
  left: "M10 4L6 8l4 4",
  right: "M6 4l4 4-4 4",
  first: "M12 4L8 8l4 4M4.5 4v8",
  last: "M4 4l4 4-4 4M11.5 4v8",
  down: "M4 6l4 4 4-4",
  up: "M4 10l4-4 4 4",
  remark: "M2.5 3.5h11v7.5H7l-3 2.5V11H2.5z",
  trash: "M3 4.5h10M6 4.5v-2h4v2M4.5 4.5l.5 9h6l.5-9",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  wrap: "M5.5 2.5H3v11h2.5M10.5 2.5H13v11h-2.5M8 8h.1",
  tall: "M2.5 3h7M4.5 3v10H6M4.5 8H6M8.5 8h5M8.5 13h5",
  levels: "M2.5 3.5h11M5.5 8h8M8.5 12.5h5",
  compare: "M5 2.5v6M2 5.5h6M8.5 12h5.5M13 3L3 13",
  script: "M5.5 4.5L2 8l3.5 3.5M10.5 4.5L14 8l-3.5 3.5",
  disable: `${RING}M4 12l8-8`,
};

/** @param {string} name */
export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: PATHS[name] ?? RING }));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {import("./dom.js").Props} [props]
 */
export function iconButton(name, label, onclick, props) {
  return h("button.tool", { type: "button", title: label, "aria-label": label, onclick, ...props }, icon(name));
}
