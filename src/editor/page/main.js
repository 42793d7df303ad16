// Puts the page together, and draws it again whenever the state changes.

import { canvas } from "./canvas/canvas.js";
import { canvasCommands, canvasTools } from "./canvas/tools.js";
import { gameBanner } from "./debug/banners.js";
import { debugMode } from "./debug/mode.js";
import { poll } from "./debug/session.js";
import "./edit/compare.js";
import { editMode } from "./edit/mode.js";
import { banners } from "./shell/banners.js";
import {
  addCommands,
  currentBarItems,
  currentCommands,
  currentDocked,
  currentOverlays,
  currentScene,
} from "./shell/features.js";
import { header } from "./shell/header.js";
import { listenForKeys, showShortcuts } from "./shell/keys.js";
import { searchCommands, showNodeMenu } from "./shell/menus.js";
import { currentMode, modes } from "./shell/modes.js";
import { edges } from "./shell/resizing.js";
import { redo, save, undo } from "./shell/saving.js";
import { events, watch } from "./store.js";
import { trialMode } from "./trial/mode.js";
import { byId, h, patch } from "./ui/dom.js";
import "./ui/whole.js";

modes.push(editMode, trialMode, debugMode);

const help = { title: "Show these shortcuts", keys: ["?"], run: () => showShortcuts(currentCommands()) };

addCommands("all", undo, redo, save, ...canvasCommands, searchCommands, help);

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
    patch(byId("bottom"), [mode.bottom?.(), h("div.bar-items", {}, currentBarItems())]);
    patch(byId("dock"), currentDocked());
    canvas.show({ showMenu: (_, event) => showNodeMenu(event), ...currentScene() });
    patch(byId("over"), [canvasTools(), mode.over?.(), currentOverlays()]);
  } finally {
    isDrawing = false;
  }
}

patch(byId("edges"), edges());
events.addEventListener("change", draw);
listenForKeys(currentCommands);
await watch();
void poll();
canvas.element.focus();
