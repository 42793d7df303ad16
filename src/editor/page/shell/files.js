// The list of the folder's files and their templates.

/** @import { Item, TreeFile } from "../types.js" */
import { request } from "../api.js";
import { here, open } from "../location.js";
import { directoryOf, templatesOf, valueOf } from "../model.js";
import { changed, inTurn, state } from "../store.js";
import { byId, h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { ask, openMenu } from "../ui/popups.js";
import { sendAndShow } from "./saving.js";

/**
 * Asks a question whose answer is a request. The request takes its turn, and a refusal shows in the dialog.
 * @param {Parameters<typeof ask>[0]} question
 * @param {string} route
 * @param {(value: string) => object} describe
 */
function askAndSend(question, route, describe) {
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
function fileMenu(event, file, template) {
  const { path } = file;
  openMenu(event, [
    { title: "New template…", run: () => newTemplate(file) },
    ...(template ? [{ title: "Rename the template…", run: () => renameTemplate(template) }] : []),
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
function templateMenu(event, template) {
  openMenu(event, [
    { title: "Rename…", run: () => renameTemplate(template) },
    { title: "Delete", run: () => inTurn(() => deleteTemplate(template)) },
  ]);
}

/**
 * @param {{ file: TreeFile, template?: Item, name: string, showMenu?: (event: MouseEvent) => void }} entry
 * @param {import("../ui/dom.js").Content} [signs]
 */
function row({ file, template, name, showMenu }, signs) {
  const onclick = () => {
    open(file.path, template);
    changed();
    byId("canvas").focus();
  };
  /** @param {MouseEvent} event */
  const oncontextmenu = (event) => {
    event.preventDefault();
    showMenu?.(event);
  };
  /** @param {MouseEvent} event */
  const onMore = ({ currentTarget }) => {
    const { left, bottom } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    showMenu?.(new MouseEvent("click", { clientX: left, clientY: bottom }));
  };
  const label =
    name === file.path ? h("span", {}, name.slice(0, -4), h("span.muted", {}, name.slice(-4))) : h("span", {}, name);
  const isOpen = here.file === file.path && here.template === template;
  return h(
    "div.row",
    { class: name === file.path ? "file" : "template", "aria-current": isOpen, oncontextmenu },
    h("button.name", { onclick, title: name }, icon(template ? "SubTree" : "file"), label),
    signs,
    showMenu && iconButton("more", `More for ${name}`, onMore),
  );
}

/** @param {TreeFile} file */
function fileRows(file) {
  const problems = state.problems.filter((problem) => problem.file === file.path);
  const severity = problems.some((problem) => problem.severity === "error") ? "error" : "warning";
  const signs = [
    problems.length > 0 && h("span.count", { class: severity, title: "Problems" }, problems.length),
    file.dirty && h("span.unsaved", { title: "Unsaved edits" }),
  ];
  /** @param {Item} template */
  const templateRow = (template) =>
    row({
      file,
      template,
      name: valueOf(template, "name") || "(no name)",
      showMenu: (event) => templateMenu(event, template),
    });
  const templates = templatesOf(file);
  const stem = file.path.slice(directoryOf(file.path).length, -4);
  // Most files hold one template, named after them, and one row says as much as two.
  const template = templates.length === 1 && valueOf(templates[0], "name") === stem ? templates[0] : undefined;
  return [
    row(
      { file, template, name: file.path, showMenu: file.root && ((event) => fileMenu(event, file, template)) },
      signs,
    ),
    !template && templates.map(templateRow),
  ];
}

export function fileList() {
  return h(
    "section.files",
    { "aria-label": "Files" },
    h("h2", {}, "Files", iconButton("add", "New tree", newFile)),
    h("div.scroll", {}, [...state.files.values()].map(fileRows)),
  );
}
