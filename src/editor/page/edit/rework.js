// Changes that reach past one node: extracting a subtree, naming a number, renaming an action.

/** @import { NumberForm } from "../protocol.js" */
/** @import { Command } from "../shell/keys.js" */
/** @import { Item } from "../types.js" */
import { request } from "../api.js";
import { here } from "../location.js";
import { isAction, valueOf } from "../model.js";
import { addCommands } from "../shell/features.js";
import { askAndSend, duplicateTemplate } from "../shell/files.js";
import { h } from "../ui/dom.js";
import { openList } from "../ui/list.js";
import { editField } from "./changes.js";
import { onNode } from "./commands.js";
import { excerpt } from "./fields.js";
import { selectedRun } from "./selection.js";

/** @param {Item} node */
function extract(node) {
  const nodes = selectedRun();
  const text = "It gets a file of its own, with the variables that it needs, and a SubTree takes its place.";
  const words = (nodes.others.length > 0 ? "" : valueOf(node, "label")).match(/[\p{L}\p{N}]+/gu) ?? [];
  const value = words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
  askAndSend({ title: "Extract a subtree", text, value, verb: "Extract" }, "edit", (name) => ({
    do: "extract",
    ...nodes,
    name,
  }));
}

/**
 * @param {Item} node
 * @param {NumberForm} form
 */
async function nameNumber({ id }, form) {
  /** @type {[string, string, string][]} */
  const numbers = await request("numbers", { id });
  /** @param {number} index */
  const choose = (index) => {
    const question = { title: `Turn ${numbers[index][1]} into a ${form.toLowerCase()}`, value: "", verb: "Declare" };
    askAndSend(question, "edit", (name) => ({ do: "nameNumber", id, index, name, form }));
  };
  if (numbers.length === 0) throw new Error("this node has no number");
  if (numbers.length === 1) return choose(0);
  const find = (/** @type {string} */ query) => [...numbers.keys()].filter((at) => numbers[at][1].includes(query));
  openList({ title: "Which number", find, row: (at) => h("span.grow", {}, excerpt(numbers[at])), choose });
}

/** @type {(node: Item) => boolean} */
const hasDigit = (node) => node.attributes.some(([, value]) => /\d/.test(value));

/** @type {(node: Item) => string | false} */
const actionOf = (node) => isAction(node) && valueOf(node, "behavior");

/** @param {Item} node */
function renameAction(node) {
  const text = "Every tree and scenario in the folder follows. The game's Lua code does not.";
  const question = { title: "Rename the action", text, value: valueOf(node, "behavior"), verb: "Rename" };
  askAndSend(question, "edit", (name) => ({ do: "renameAction", id: node.id, name }));
}

/** @type {(command: Command) => Command} */
const inMenu = (command) => ({ ...command, menu: "rework", opensField: true });

export const extractSubtree = inMenu(onNode("Extract a subtree…", ["X"], extract));

addCommands(
  "Edit",
  extractSubtree,
  inMenu(onNode("Turn a number into a constant…", [], (node) => nameNumber(node, "Constant"), hasDigit)),
  inMenu(onNode("Turn a number into a parameter…", [], (node) => nameNumber(node, "Parameter"), hasDigit)),
  inMenu(onNode("Rename the action everywhere…", [], renameAction, actionOf)),
  { ...onNode("Write a note", ["N"], () => editField("(note)")), opensField: true },
  {
    title: "Duplicate the template…",
    keys: [],
    opensField: true,
    isPossible: () => here.template !== undefined,
    run: () => here.template && duplicateTemplate(here.template),
  },
);
