// Fields that edit one attribute, with completion and with the checker's messages under them.

/** @import { Problem } from "../protocol.js" */
/** @import { Item } from "../types.js" */
/** @import { Source } from "../ui/completion.js" */
/** @import { Content, Props } from "../ui/dom.js" */
import { here } from "../location.js";
import { actionsOf, catalogOf, isSet, scopeOf, templatesFor, valueOf } from "../model.js";
import { state } from "../store.js";
import { liveField } from "../ui/completion.js";
import { h, inputOf, prose } from "../ui/dom.js";
import { spelling } from "./changes.js";
import { setAttribute, typedValue } from "./typing.js";

const variables = () => scopeOf(here.template).variables.map(({ name, type }) => ({ name, note: type ?? "" }));

function words() {
  const { functions, keywords } = state.vocabulary;
  return [
    ...variables(),
    ...keywords.map((name) => ({ name })),
    ...functions.map((name) => ({ name, insert: `${name}(`, note: "function" })),
  ];
}

const actions = () => [...actionsOf(here.file)].map(([name, note]) => ({ name, note }));
const sensors = () =>
  Object.entries(catalogOf(here.file).sensors).map(([name, it]) => ({ name, note: it.description }));
const templates = () => [...templatesFor(here.template)].map(([name, item]) => ({ name, note: item.file }));

function races() {
  const names = new Set([...state.items.values()].map((item) => valueOf(item, "race")));
  return [...names].filter(Boolean).map((name) => ({ name }));
}

/** @type {Record<string, Source | undefined>} By what a field holds. */
export const SOURCES = {
  expression: { suggest: words, completes: "word" },
  parameter: { suggest: words, completes: "braces" },
  variable: { suggest: variables, completes: "field" },
  behavior: { suggest: actions, completes: "field" },
  template: { suggest: templates, completes: "field" },
  sensor: { suggest: sensors, completes: "field" },
  race: { suggest: races, completes: "field" },
};

/** @type {(item: Item) => Problem[]} */
export const problemsOf = (item) => state.problems.filter((problem) => problem.element === item.id);

/** @type {(problems: Problem[]) => Content} */
export const messages = (problems) => problems.map((it) => h("p.problem", { class: it.severity }, prose(it.message)));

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
    "aria-label": name,
    "data-severity": severity,
  };
  return h("input", { ...liveField(report, source), ...own, ...props });
}

/**
 * @param {Item} item
 * @param {string} name
 * @param {Props} [props]
 */
export function checkbox(item, name, props) {
  /** @param {Event} event */
  const onchange = (event) => setAttribute(item, spelling(item, name), inputOf(event).checked ? "true" : null);
  return h("input", { type: "checkbox", name, checked: isSet(item, name), onchange, "aria-label": name, ...props });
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
    problems.length > 0 ? messages(problems) : hint && h("p.hint", {}, hint),
  );
}
