// Fields that edit one attribute, with completion and with the checker's messages under them.

/** @import { Problem } from "../protocol.js" */
/** @import { Item } from "../types.js" */
/** @import { Source } from "../ui/completion.js" */
/** @import { Content, Props } from "../ui/dom.js" */
import { is, valueOf } from "../model.js";
import { changed, inTurn, state } from "../store.js";
import { liveField } from "../ui/completion.js";
import { byId, h, inputOf, isComposing, prose, withCode } from "../ui/dom.js";
import { isTextField, keepsFocus, singleClick } from "../ui/focus.js";
import { editHere, panel } from "./changes.js";
import { setAttribute, spelling, typedValue } from "./typing.js";

/** @type {(item: Item) => Problem[]} */
export const problemsOf = (item) => state.problems.filter((problem) => problem.element === item.id);

/** @type {(parts: string[]) => Content} A text with its middle part marked. */
export const excerpt = ([before, marked, after]) => h("code.excerpt", {}, before, h("mark", {}, marked), after);

/** @param {Problem} problem */
export function fixButtons({ fixes }) {
  /** @param {import("../protocol.js").Edit} edit */
  const apply = async (edit) => {
    if (is(await editHere(edit), "Event")) panel.tab = "events";
    changed();
  };
  return fixes.map(({ title, edit }) =>
    h("button.button.fix", { onclick: singleClick(() => inTurn(() => apply(edit))) }, h("span", {}, withCode(title))),
  );
}

/** @param {Problem[]} problems */
export function messages(problems) {
  const start = (/** @type {Problem} */ { marked }) => marked?.[0].length ?? 0;
  return problems
    .toSorted((a, b) => start(a) - start(b))
    .map((problem) => {
      const { severity, marked, message, fixes } = problem;
      return [
        marked && (marked[0] || marked[2]) && h("p.place", { "data-severity": severity }, excerpt(marked)),
        h("p.problem", { class: severity }, prose(message)),
        fixes.length > 0 && h("div.fixes", keepsFocus, fixButtons(problem)),
      ];
    });
}

/**
 * The comment above an element. It is handed in when the field is left.
 * @param {Item} item
 */
export function noteInput({ id, remark = "" }) {
  /** @param {Event} event */
  const onchange = (event) => {
    const text = inputOf(event).value;
    void inTurn(() => editHere({ do: "setNote", id, text }));
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    byId("canvas").focus();
  };
  const about = { name: "(note)", "aria-label": "Note", placeholder: "Add a note", rows: 1 };
  return h("textarea.note", { ...about, key: id, value: remark, onchange, onkeydown });
}

/**
 * An emptied field removes its attribute.
 * @param {Item} item
 * @param {string} name
 * @param {{ source?: Source, keepsEmpty?: boolean } & Props} [options] The rest are the input's props.
 */
export function textInput(item, name, { source, keepsEmpty, ...props } = {}) {
  const key = spelling(item, name);
  /** @param {string} value */
  const report = (value) => setAttribute(item, key, value || (keepsEmpty ? "" : null), { isTyping: true });
  const severity = problemsOf(item).find((problem) => problem.attribute === key)?.severity;
  const own = {
    key: `${item.id} ${name}`,
    name,
    value: typedValue(item, key),
    "data-bound": "",
    "data-field": `${item.id} ${name}`,
    "aria-label": name,
    "data-severity": severity,
  };
  return h("input", { ...liveField(report, source), ...own, ...props });
}

/**
 * The attribute is written only where it differs from `usual`, which is what leaving it out means.
 * @param {Item} item
 * @param {string} name
 * @param {{ usual?: boolean } & Props} [options] The rest are the input's props.
 */
export function checkbox(item, name, { usual = false, ...props } = {}) {
  /** @param {Event} event */
  const onchange = (event) =>
    setAttribute(item, spelling(item, name), inputOf(event).checked === usual ? null : String(!usual));
  const checked = valueOf(item, name).trim().toLowerCase() === String(!usual) ? !usual : usual;
  return h("input", { type: "checkbox", name, checked, onchange, "aria-label": name, ...props });
}

/**
 * @typedef {object} Options
 * @property {string[]} options As they are written in the file.
 * @property {string} [unset] The title of an entry that removes the attribute.
 * @property {string} [usual] The option that leaving it out means, if it has no entry of its own.
 */

/**
 * A value that is not among the options is listed too, so that it can be seen.
 * @param {Item} item
 * @param {string} name
 * @param {Options & { other?: { title: string, choose: () => void } }} choices
 */
export function dropDown(item, name, { options, unset, usual = "", other }) {
  const key = spelling(item, name);
  const written = typedValue(item, key);
  const alike = options.find((option) => option === written.trim().toLowerCase());
  const value = options.includes(written) ? written : (alike ?? (written || usual));
  const entries = [...new Set([...(unset === undefined ? [] : [""]), ...options, value])];
  /** @param {Event} event */
  const onchange = (event) => {
    const select = /** @type {HTMLSelectElement} */ (event.currentTarget);
    if (select.selectedIndex === entries.length) other?.choose();
    else setAttribute(item, key, select.value || null);
  };
  const severity = problemsOf(item).find((problem) => problem.attribute === key)?.severity;
  return h(
    "select",
    {
      key: `${item.id} ${name}`,
      name,
      "aria-label": name,
      value,
      onchange,
      "data-severity": severity,
      class: !value && "muted",
    },
    entries.map((option) => h("option", { value: option }, option || unset)),
    other && h("option", { value: "\n" }, other.title),
  );
}

/** The field whose drop-down has just been left for an expression. */
let opening = "";

/**
 * A drop-down, or a text field while the attribute holds an expression or one is being typed.
 * @param {Item} item
 * @param {string} name
 * @param {Options & { source: Source, braces: string }} choices `braces` is what an empty expression looks like.
 */
export function dropDownOrExpression(item, name, { source, braces, ...choices }) {
  const [field, written] = [`${item.id} ${name}`, typedValue(item, spelling(item, name))];
  const active = document.activeElement;
  const hasCaret = opening === field || (isTextField(active) && active.dataset.field === field);
  if (hasCaret || (written && !choices.options.includes(written))) {
    return textInput(item, name, { source, class: "mono", onfocusout: () => setTimeout(changed) });
  }
  const choose = () => {
    if (braces) setAttribute(item, spelling(item, name), braces);
    opening = field;
    changed();
    const input = document.querySelector(`input[data-field="${CSS.escape(field)}"]`);
    opening = "";
    if (!isTextField(input)) return;
    input.focus();
    input.setSelectionRange(braces.length / 2, input.value.length - braces.length / 2);
  };
  return dropDown(item, name, { ...choices, other: { title: "An expression…", choose } });
}

/**
 * An input with its name above it, and under it the attribute's problems or else a hint.
 * @param {Item} item
 * @param {{ name: string, hint?: string, aside?: Content }} about
 * @param {Content} input
 */
export function labelled(item, { name, hint, aside }, input) {
  const problems = problemsOf(item).filter((problem) => problem.attribute === spelling(item, name));
  return h(
    "div.field",
    { key: name },
    h("div.caption", {}, h("span", {}, name), aside),
    input,
    problems.length > 0 ? messages(problems) : hint && h("p.hint", {}, withCode(hint)),
  );
}
