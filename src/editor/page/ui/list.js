// A dialog in which one entry of a list is chosen by typing.

/** @import { Content } from "./dom.js" */
import { h, inputOf, isComposing, patch } from "./dom.js";
import { listStep, openDialog } from "./popups.js";

/**
 * @template T
 * @param {object} list
 * @param {string} list.title
 * @param {(query: string) => T[]} list.find Enter takes the first.
 * @param {(entry: T) => Content} list.row
 * @param {(entry: T) => unknown} list.choose Is called once the dialog has closed.
 * @param {string} [list.nothing] Is shown when nothing is found.
 */
export function openList({ title, find, row, choose, nothing }) {
  const dialog = openDialog("picker");
  let [found, index] = [find(""), 0];
  /** @param {T} entry */
  const take = (entry) => {
    dialog.close();
    void choose(entry);
  };
  /** @param {Event} event */
  const oninput = (event) => {
    [found, index] = [find(inputOf(event).value.trim()), 0];
    draw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    index = Math.max(0, Math.min(index + listStep(event), found.length - 1));
    if (event.key !== "Enter" || isComposing(event) || !found[index]) return draw();
    event.preventDefault();
    take(found[index]);
  };
  /** @type {(entry: T, at: number) => Content} */
  const option = (entry, at) =>
    h("div", { role: "option", "aria-selected": at === index, onclick: () => take(entry) }, row(entry));
  const draw = () => {
    const field = h("input", {
      placeholder: `${title}…`,
      "aria-label": title,
      oninput,
      onkeydown,
      spellcheck: "false",
    });
    const rows = found.length > 0 ? found.map(option) : nothing && h("p.muted", {}, nothing);
    patch(dialog, [field, h("div.scroll", { role: "listbox" }, rows)]);
    dialog.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  };
  draw();
  dialog.querySelector("input")?.focus();
}
