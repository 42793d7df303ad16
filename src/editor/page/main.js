// Puts the page together, and draws it again whenever the state changes.

import { canvas } from "./canvas/canvas.js";
import { canvasCommands, canvasTools } from "./canvas/tools.js";
import { gameBanner } from "./debug/banners.js";
import { debugMode } from "./debug/mode.js";
import { poll } from "./debug/session.js";
import { editMode } from "./edit/mode.js";
import { banners } from "./shell/banners.js";
import { header } from "./shell/header.js";
import { listenForKeys, showShortcuts } from "./shell/keys.js";
import { currentMode, modes } from "./shell/modes.js";
import { redo, save, undo } from "./shell/saving.js";
import { events, watch } from "./store.js";
import { trialMode } from "./trial/mode.js";
import { byId, patch } from "./ui/dom.js";

modes.push(editMode, trialMode, debugMode);

const help = { title: "Show these shortcuts", keys: ["?"], run: () => showShortcuts(commands()) };

/** @returns {import("./shell/keys.js").Command[]} */
const commands = () => [...(currentMode().commands ?? []), undo, redo, save, ...canvasCommands, help];

let isDrawing = false;

function draw() {
  // Removing a field that has the focus fires its listeners, which may ask for another drawing.
  if (isDrawing) return queueMicrotask(draw);
  isDrawing = true;
  try {
    const mode = currentMode();
    patch(byId("header"), header(help.run));
    patch(byId("banners"), [banners(), gameBanner()]);
    patch(byId("left"), mode.left());
    patch(byId("right"), mode.right());
    patch(byId("bottom"), mode.bottom?.());
    canvas.show(mode.scene());
    patch(byId("over"), [mode.over?.(), canvasTools()]);
  } finally {
    isDrawing = false;
  }
}

events.addEventListener("change", draw);
listenForKeys(commands);
await watch();
void poll();
canvas.element.focus();
