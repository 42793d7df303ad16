// The rows and groups of the panels that declare things: variables, constants, parameters, events and functions.

/** @import { Destination, Draft } from "../protocol.js" */
/** @import { Item } from "../types.js" */
/** @import { Content } from "../ui/dom.js" */
import { here } from "../location.js";
import { is, nameOf, valueOf } from "../model.js";
import { changed, fail, inTurn, inTurnForField, state } from "../store.js";
import { focusField, h, inputOf, resetField } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { editHere } from "./changes.js";
import { checkbox, dropDown, messages, noteInput, problemsOf, textInput } from "./fields.js";
import { SOURCES } from "./suggestions.js";
import { showUses } from "./uses.js";

/** @type {Set<number>} The rows that show their details. */
export const expanded = new Set();

/** @type {string | undefined} The name that its field showed when the typing began. */
let typedOver;

/** @type {(item: Item, label: string) => Content} */
export const deleteButton = ({ id }, label) =>
  iconButton(
    "close",
    label,
    singleClick(() => inTurn(() => editHere({ do: "remove", id }))),
  );

/**
 * It hands in its text when it is left, as each rename rewrites the uses.
 * @param {Item} item
 */
function nameInput(item) {
  const value = valueOf(item, "name");
  const onbeforeinput = (/** @type {Event} */ event) => inputOf(event).value === value && (typedOver = value);
  /** @param {Event} event */
  const onchange = (event) => {
    const [input, name, was] = [inputOf(event), inputOf(event).value.trim(), typedOver];
    void inTurn(() =>
      editHere({ do: "rename", id: item.id, name, was }).catch((error) => (resetField(input), fail(error))),
    );
  };
  const title = item.file === here.file ? value : `${value}, in ${item.file}`;
  return h("input.mono", {
    name: "name",
    "aria-label": "name",
    value,
    title,
    onbeforeinput,
    onchange,
    spellcheck: "false",
  });
}

/** @type {(caption: string, ...content: Content[]) => Content} */
const detail = (caption, ...content) => h("label", {}, h("span", {}, caption), content);

/**
 * A name and a few fields on one line. The rest unfolds under it, and is summed up while it is folded.
 * @param {Item} item
 * @param {{ fields: Content, details?: Content, summary?: string[], layout?: string }} parts
 */
export function declarationRow(item, { fields, details, summary = [], layout }) {
  const [name, isOpen] = [nameOf(item), expanded.has(item.id)];
  const toggle = () => (expanded.delete(item.id) || expanded.add(item.id)) && changed();
  const brief = [valueOf(item, "description"), ...summary].filter(Boolean).join(" · ");
  const description = detail("about", textInput(item, "description", { placeholder: "What it means" }));
  const uses = h("button.quiet", { onclick: () => inTurn(() => showUses(item)) }, icon("search"), "Find its uses");
  return h(
    "div.declaration",
    { key: item.id, "data-id": item.id, role: "group", "aria-label": name, class: layout },
    nameInput(item),
    fields,
    h(
      "div.buttons",
      {},
      iconButton(isOpen ? "up" : "down", `More about ${name}`, toggle, { "aria-expanded": isOpen }),
      deleteButton(item, `Delete ${name}`),
    ),
    isOpen
      ? h("div.details", {}, description, details, detail("note", noteInput(item)), uses)
      : brief && h("p.hint", { title: brief }, brief),
    messages(problemsOf(item)),
  );
}

/** @param {Item} item */
export const typeInput = (item) => dropDown(item, "type", { options: state.vocabulary.types });

/**
 * @param {Item} item
 * @param {string} type
 */
function valueInput(item, type) {
  if (type === "bool") return checkbox(item, "value", { title: "Starts as true" });
  if (item.values) return dropDown(item, "value", { options: item.values, usual: item.values[0] });
  return textInput(item, "value", {
    placeholder: { object: "nil", trigger: "–", string: "" }[type] ?? "0",
    disabled: (type === "object" || type === "trigger") && !valueOf(item, "value"),
  });
}

/** @param {Item} variable */
function sensorFields(variable) {
  const isSensed = ["sensor", "interval", "stagger"].some((name) => valueOf(variable, name));
  const spread = "Agents that are spawned together look on different ticks.";
  return [
    detail("sensor", textInput(variable, "sensor", { source: SOURCES.sensor, placeholder: "None" })),
    isSensed && [
      detail(
        "interval",
        textInput(variable, "interval", { placeholder: "Every tick", title: "Seconds between readings" }),
      ),
      detail("stagger", h("span.check", {}, checkbox(variable, "stagger"), spread)),
    ],
  ];
}

/** @param {Item} item A variable or a constant. */
function constantSwitch(item) {
  const checked = is(item, "Constant");
  const name = checked ? "Variable" : "Constant";
  const onchange = () => inTurn(() => editHere({ do: "changeKind", id: item.id, name }));
  const input = h("input", { type: "checkbox", "aria-label": "constant", checked, onchange });
  return detail("constant", h("span.check", {}, input, "Nothing can write it."));
}

/**
 * The row of a variable, a constant, a parameter or a field.
 * @param {Item} item
 */
export function valueRow(item) {
  const [type, sensor, interval] = [
    valueOf(item, "type").toLowerCase(),
    valueOf(item, "sensor"),
    valueOf(item, "interval"),
  ];
  const isOwn = is(item.parent?.parent, "BehaviorTemplate");
  const details = [
    (type === "string" || valueOf(item, "values")) &&
      detail("values", textInput(item, "values", { placeholder: "Any text, or a list: calm alert" })),
    is(item, "Variable") && (isOwn || sensor) && sensorFields(item),
    (is(item, "Variable") || is(item, "Constant")) && constantSwitch(item),
  ];
  const summary = [
    is(item, "Constant") && !isOwn ? "constant" : "",
    sensor && `from ${sensor}${interval && ` every ${interval} s`}`,
  ];
  const layout = type === "string" ? "wide" : undefined;
  return declarationRow(item, { fields: [typeInput(item), valueInput(item, type)], details, summary, layout });
}

/**
 * A declaration whose name nothing in the folder has.
 * @param {string} element
 * @param {Record<string, string>} [attributes]
 * @returns {Draft}
 */
export function newDeclaration(element, attributes) {
  const taken = new Set([...state.items.values()].map(nameOf));
  let count = 1;
  while (taken.has(element.toLowerCase() + count)) count++;
  return { name: element, attributes: Object.entries({ name: element.toLowerCase() + count, ...attributes }) };
}

/** @type {(item: Item | undefined) => unknown} */
export const editName = (item) => focusField(`.declaration[data-id="${item?.id}"] input`);

/**
 * Adds an event or a function to the open file: after the others, or else above the templates.
 * @param {Draft} draft
 */
export function addUnderRoot(draft) {
  const root = state.files.get(here.file)?.root;
  const last = root?.children.findLast((child) => is(child, draft.name));
  const template = root?.children.find((child) => is(child, "BehaviorTemplate"));
  /** @type {Destination} */
  const place = { side: last ? "after" : template ? "before" : "inside", target: (last ?? template ?? root)?.id ?? 0 };
  return editHere({ do: "add", place, draft });
}

/** @type {(add: () => unknown) => (event: MouseEvent) => unknown} */
export const adding = (add) => singleClick(() => inTurnForField(add));

/**
 * @param {{ title: string, noun: string, hint: string, add?: () => unknown }} about `noun` has its article.
 * @param {Content[]} rows
 */
export function group({ title, noun, hint, add }, rows) {
  const plus = add && iconButton("add", `Add ${noun}`, adding(add));
  return h("section.group", { key: noun }, h("h3", {}, title, plus), rows.length > 0 ? rows : h("p.hint", {}, hint));
}
