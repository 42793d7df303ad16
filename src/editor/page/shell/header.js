// The bar along the top.

import { here } from "../location.js";
import { valueOf } from "../model.js";
import { state } from "../store.js";
import { byId, h } from "../ui/dom.js";
import { keepsFocus } from "../ui/focus.js";
import { iconButton } from "../ui/icons.js";
import { showKeys } from "../ui/popups.js";
import { perform } from "./keys.js";
import { searchCommands } from "./menus.js";
import { currentMode, modes, switchTo } from "./modes.js";
import { redo, save, undo, unsavedFiles } from "./saving.js";

const page = document.documentElement;
page.style.colorScheme = localStorage.getItem("theme") ?? "";

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (page.style.colorScheme || system) === "dark" ? "light" : "dark";
  page.style.colorScheme = next === system ? "" : next;
  localStorage.setItem("theme", page.style.colorScheme);
}

/** @param {import("./modes.js").Mode} mode */
function modeTab(mode) {
  const onclick = () => {
    switchTo(mode);
    byId("canvas").focus();
  };
  return h("button", { role: "tab", "aria-selected": mode === currentMode(), onclick }, mode.title, mode.badge?.());
}

/** @param {() => void} showShortcuts */
export function header(showShortcuts) {
  const unsaved = unsavedFiles().length;
  const name = valueOf(here.template, "name");
  document.title = `${unsaved ? "• " : ""}${name || state.folder} – Behavior Tree`;
  const trail = [state.folder, here.file, name].filter(Boolean).map((part) => h("span", {}, part));
  const saveProps = {
    key: "save",
    class: unsaved && "primary",
    title: showKeys("Mod+S"),
    onclick: () => perform(save),
  };
  return [
    h("div.trail", {}, h("img", { src: "icon.svg", alt: "" }), trail),
    h("div.segments", { role: "tablist" }, modes.map(modeTab)),
    h(
      "div.actions",
      keepsFocus,
      iconButton("undo", "Undo", () => perform(undo), { disabled: !state.canUndo }),
      iconButton("redo", "Redo", () => perform(redo), { disabled: !state.canRedo }),
      iconButton("command", "Search the commands", () => perform(searchCommands), {
        title: `Search the commands (${showKeys(searchCommands.keys[0])})`,
      }),
      iconButton("keyboard", "Keyboard shortcuts", showShortcuts),
      iconButton("theme", "Switch between light and dark", switchTheme),
      h("button.button.save", saveProps, unsaved > 1 ? `Save ${unsaved} files` : unsaved ? "Save" : "Saved"),
    ),
  ];
}
