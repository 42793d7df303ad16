// What needs the user's decision: edits from an earlier run, and edits that conflict with the disk.

/** @import { Conflict, Recoverable, Side, TextView } from "../protocol.js" */
/** @import { TreeFile } from "../types.js" */
/** @import { Content } from "../ui/dom.js" */
import { inTurn, state } from "../store.js";
import { h } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon } from "../ui/icons.js";
import { ask } from "../ui/popups.js";
import { saveFiles, sendAndShow } from "./saving.js";

/**
 * @param {string} key
 * @param {Content} text
 * @param {Record<string, () => unknown>} choices By the button's title. Each is given its turn.
 * @param {Content} [details]
 */
function banner(key, text, choices, details) {
  const buttons = Object.entries(choices).map(([title, choose]) =>
    h("button.button", { onclick: singleClick(() => inTurn(choose)) }, title),
  );
  const more = details && h("div.details", {}, details);
  return h("div.banner", { key, role: "alert" }, icon("warning"), h("span", {}, text), buttons, more);
}

/** @param {Conflict[]} conflicts */
function differences(conflicts) {
  /** @type {(text: string | null) => Content} */
  const cell = (text) => h("td", {}, text === null ? h("span.muted", {}, "Deleted") : h("pre", {}, text));
  const rows = conflicts.map(({ mine, theirs }) => h("tr", {}, cell(mine), cell(theirs)));
  return h("table", {}, h("tr", {}, h("th", {}, "Mine"), h("th", {}, "On disk")), rows);
}

/** @param {TreeFile} file */
function conflictBanner({ path, revision, conflict, differences: conflicts, diskError }) {
  const overwrite = () => saveFiles({ path, revision });
  const name = h("b", {}, path);
  if (conflict === "deleted") {
    const choices = { "Drop my edits": () => sendAndShow("revert", { path }), "Save it again": overwrite };
    return banner(path, [name, " was deleted on disk while you had unsaved edits."], choices);
  }
  if (diskError !== null) {
    const text = " was changed on disk and cannot be read. Mend it in a text editor, and your edits will be merged in.";
    return banner(path, [name, text], { "Overwrite it with mine": overwrite }, h("pre", {}, diskError));
  }
  const resolve = (/** @type {Side} */ winner) => () => sendAndShow("resolve", { path, revision, winner });
  const text = " was changed on disk where you have unsaved edits. All other changes of both will be kept.";
  const choices = { "Keep mine": resolve("mine"), "Take the disk's": resolve("theirs") };
  return banner(path, [name, text], choices, differences(conflicts));
}

/** @param {TextView} file */
function textBanner({ path, revision, conflict }) {
  const choices = {
    "Keep mine": () => saveFiles({ path, revision }),
    "Take the disk's": () => sendAndShow("revert", { path }),
  };
  const text = " was changed on disk where you have unsaved edits. Keeping yours saves these changes over it.";
  return conflict && banner(path, [h("b", {}, path), text], choices, h("pre", {}, conflict));
}

/** @param {Recoverable} recoverable */
function recoveryBanner({ paths, time }) {
  const when = new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const question = {
    title: "Discard these edits?",
    text: "This cannot be undone.",
    verb: "Discard",
    isDangerous: true,
  };
  return banner("recovery", ["Edits to ", h("b", {}, paths.join(", ")), ` were left unsaved on ${when}.`], {
    "Restore them": () => sendAndShow("recover"),
    "Discard them…": () => ask(question, () => inTurn(() => sendAndShow("discard-recovery"))),
  });
}

export function banners() {
  const stopped = "The editor program has stopped. Run behavior-tree edit again, and open the address that it prints.";
  if (!state.connected) return h("div.banner.error", { role: "alert" }, icon("error"), h("span", {}, stopped));
  const conflicts = [...state.files.values()].filter((file) => file.conflict).map(conflictBanner);
  return [state.recoverable && recoveryBanner(state.recoverable), conflicts, [...state.texts.values()].map(textBanner)];
}
