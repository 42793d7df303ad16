// What can be done to a file or a template as a whole.

/** @import { Item, TreeFile } from "../types.js" */
import { request } from "../api.js";
import { valueOf } from "../model.js";
import { inTurn } from "../store.js";
import { byId } from "../ui/dom.js";
import { ask, openMenu } from "../ui/popups.js";
import { sendAndShow } from "./saving.js";

/**
 * Asks a question whose answer is a request. The request takes its turn, and a refusal shows in the dialog.
 * @param {Parameters<typeof ask>[0]} question
 * @param {string} route
 * @param {(value: string) => object} describe
 */
export function askAndSend(question, route, describe) {
  /** @type {(value: string) => Promise<unknown>} */
  const submit = (value) =>
    new Promise((resolve, reject) => inTurn(() => sendAndShow(route, describe(value)).then(resolve, reject)));
  ask(question, submit, () => byId("canvas").focus());
}

/**
 * A sentence that names what uses a template or a file's root, or nothing if it is unused.
 * @param {Item | undefined} item
 */
async function usersOf(item) {
  /** @type {string[]} */
  const users = await request("users", { id: item?.id });
  const names = new Intl.ListFormat("en").format(users.map((user) => `\`${user}\``));
  return names && `It is used by ${names}, which may stop loading. `;
}

/** @type {(name: string) => string} */
const fileName = (name) => (/\.xml$/i.test(name) ? name : `${name}.xml`);

export function newFile() {
  const text = "It gets a file of its own, with the same name.";
  askAndSend({ title: "New tree", text, value: "", verb: "Create" }, "create", (name) => ({ path: fileName(name) }));
}

/** @param {TreeFile} file */
export function newTemplate({ path, root }) {
  const question = { title: `New template in ${path}`, value: "", verb: "Create" };
  askAndSend(question, "edit", (name) => ({ do: "addTemplate", id: root?.id, name }));
}

/** @param {Item} template */
export function renameTemplate(template) {
  const text = "SubTree nodes that use it follow. The game's Lua code does not.";
  const question = { title: "Rename the template", text, value: valueOf(template, "name"), verb: "Rename" };
  askAndSend(question, "edit", (name) => ({ do: "rename", id: template.id, name }));
}

/** @param {Item} template */
export function duplicateTemplate(template) {
  const question = { title: "Duplicate the template", value: `${valueOf(template, "name")}2`, verb: "Duplicate" };
  askAndSend(question, "edit", (name) => ({ do: "duplicateTemplate", id: template.id, name }));
}

/** @param {Item} template */
async function deleteTemplate(template) {
  const [text, edit] = [await usersOf(template), { do: "remove", id: template.id }];
  const question = { title: `Delete ${valueOf(template, "name")}?`, text, verb: "Delete", isDangerous: true };
  return text ? askAndSend(question, "edit", () => edit) : sendAndShow("edit", edit);
}

/** @param {TreeFile} file */
function renameFile({ path }) {
  const text = "Includes and script paths follow. The game's Lua code does not.";
  const question = { title: "Rename the file", text, value: path, verb: "Rename" };
  askAndSend(question, "rename", (name) => ({ path, to: fileName(name) }));
}

/** @param {TreeFile} file */
async function deleteFile({ path, root }) {
  const text = `${await usersOf(root)}Undo brings it back, for as long as the editor runs.`;
  askAndSend({ title: `Delete ${path}?`, text, verb: "Delete", isDangerous: true }, "delete", () => ({ path }));
}

/**
 * @param {MouseEvent} event
 * @param {TreeFile} file
 * @param {Item} [template] One that shares the file's row.
 */
export function fileMenu(event, file, template) {
  const { path } = file;
  openMenu(event, [
    { title: "New template…", run: () => newTemplate(file) },
    ...(template ? [{ title: "Rename the template…", run: () => renameTemplate(template) }] : []),
    ...(template ? [{ title: "Duplicate the template…", run: () => duplicateTemplate(template) }] : []),
    { title: "Rename the file…", run: () => renameFile(file) },
    { title: "Drop unsaved edits", run: () => inTurn(() => sendAndShow("revert", { path })), disabled: !file.dirty },
    "-",
    { title: "Delete the file…", run: () => inTurn(() => deleteFile(file)) },
  ]);
}

/**
 * @param {MouseEvent} event
 * @param {Item} template
 */
export function templateMenu(event, template) {
  openMenu(event, [
    { title: "Rename…", run: () => renameTemplate(template) },
    { title: "Duplicate…", run: () => duplicateTemplate(template) },
    { title: "Delete", run: () => inTurn(() => deleteTemplate(template)) },
  ]);
}
