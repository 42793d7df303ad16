// The list of the folder's files and their templates.

/** @import { Item, TreeFile } from "../types.js" */
import { here, open } from "../location.js";
import { directoryOf, pathsOf, templatesOf, valueOf } from "../model.js";
import { changed, state } from "../store.js";
import { byId, h, inputOf } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { fileMenu, newFile, templateMenu } from "./files.js";

/** A list of no more files than this needs no filter. */
const MOST_UNFILTERED = 8;

let filter = "";

/** @type {Set<string>} */
const closedFolders = new Set();

/**
 * @param {{ file: TreeFile, template?: Item, name: string, showMenu?: (event: MouseEvent) => void }} entry
 * @param {import("../ui/dom.js").Content} [marks]
 */
function row({ file, template, name, showMenu }, marks) {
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
    name === file.path
      ? h("span", {}, name.slice(directoryOf(name).length, -4), h("span.muted", {}, name.slice(-4)))
      : h("span", {}, name);
  const isOpen = here.file === file.path && here.template === template;
  return h(
    "div.row",
    { class: name === file.path ? "file" : "template", "aria-current": isOpen, oncontextmenu },
    h("button.name", { onclick, title: name, "aria-label": name }, icon(template ? "SubTree" : "file"), label),
    marks,
    showMenu && iconButton("more", `More for ${name}`, onMore),
  );
}

/** @param {TreeFile[]} files Their scripts and scenarios count with them. */
function signs(files) {
  const paths = files.flatMap(pathsOf);
  const problems = state.problems.filter((problem) => paths.includes(problem.file));
  const severity = problems.some((problem) => problem.severity === "error") ? "error" : "warning";
  return [
    problems.length > 0 && h("span.count", { class: severity, title: "Problems" }, problems.length),
    paths.some((path) => (state.files.get(path) ?? state.texts.get(path))?.dirty) &&
      h("span.unsaved", { title: "Unsaved edits" }),
  ];
}

/** @param {TreeFile} file */
function fileRows(file) {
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
      signs([file]),
    ),
    !template && templates.map(templateRow),
  ];
}

/** @param {[string, TreeFile[]]} folder */
function folderRows([directory, files]) {
  if (!directory) return files.map(fileRows);
  const isOpen = filter !== "" || !closedFolders.has(directory);
  const onclick = () => (closedFolders.delete(directory) || closedFolders.add(directory)) && changed();
  const name = [icon(isOpen ? "down" : "right"), h("span", {}, directory.slice(0, -1))];
  return [
    h("div.row.folder", {}, h("button.name", { onclick, "aria-expanded": isOpen }, name), !isOpen && signs(files)),
    isOpen && h("div.within", { key: directory }, files.map(fileRows)),
  ];
}

/** @param {TreeFile} file */
function passesFilter(file) {
  const names = [file.path, ...templatesOf(file).map((template) => valueOf(template, "name"))];
  return names.some((name) => name.toLowerCase().includes(filter.trim().toLowerCase()));
}

export function fileList() {
  const oninput = (/** @type {Event} */ event) => ((filter = inputOf(event).value), changed());
  const field = { value: filter, oninput, placeholder: "Filter", "aria-label": "Filter the files", "data-bound": "" };
  const files = [...state.files.values()].filter(passesFilter);
  const folders = [...Map.groupBy(files, ({ path }) => directoryOf(path))].sort(([a], [b]) => a.localeCompare(b));
  const hasFilter = filter !== "" || state.files.size > MOST_UNFILTERED;
  return h(
    "section.files",
    { "aria-label": "Files" },
    h("h2", {}, "Files", hasFilter && h("input", field), iconButton("add", "New tree", newFile)),
    h("div.scroll", {}, folders.map(folderRows), filter && files.length === 0 && h("p.hint", {}, "No file fits.")),
  );
}
