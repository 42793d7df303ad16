// What the fields offer while one types.

/** @import { Source, Suggestion } from "../ui/completion.js" */
import { here } from "../location.js";
import {
  actionsOf,
  catalogOf,
  childrenNamed,
  declaredFor,
  is,
  nameOf,
  scopeOf,
  templatesFor,
  valueOf,
} from "../model.js";
import { events, state } from "../store.js";
import { refreshCompletions } from "../ui/completion.js";

// This follows the drawing, which may move the field or give it new text.
events.addEventListener("change", () => queueMicrotask(refreshCompletions));

/** @typedef {{ name: string, type: string | null, values: string[], description: string | null }} Readable */

/**
 * The variables and constants in reach, and the fields of the events that the selected node has heard.
 * @returns {Readable[]}
 */
export function readable() {
  const { variables, heardAt } = scopeOf(here.template);
  const heard = declaredFor("Event", here).filter((event) => heardAt(here.node).includes(nameOf(event)));
  const fields = heard.flatMap((event) =>
    childrenNamed(event, "Field").map((field) => ({
      name: `${nameOf(event)}.${nameOf(field)}`,
      type: valueOf(field, "type").toLowerCase(),
      values: field.values ?? [],
      description: valueOf(field, "description"),
    })),
  );
  return [...fields, ...variables];
}

const writable = () => scopeOf(here.template).variables.filter(({ isConstant }) => !isConstant);

/** @type {(value: Readable & { isConstant?: boolean }) => Suggestion} */
const named = ({ name, type, isConstant, description }) => ({
  name,
  note: [isConstant ? `constant ${type}` : type, description].filter(Boolean).join(" · "),
});

/** @type {(value: Readable) => Suggestion} */
const inBraces = (value) => ({ ...named(value), name: `{${value.name}}` });

/** A string as an expression spells it. */
export const quote = (/** @type {string} */ text) => (text.includes("'") ? `"${text}"` : `'${text}'`);

function functions() {
  const ofGame = declaredFor("Function", here).map((item) => {
    const [name, takes] = [nameOf(item), valueOf(item, "takes")];
    return { name, insert: `${name}(${takes ? "" : ")"}`, note: `${name}(${takes}): ${valueOf(item, "type")}` };
  });
  const builtIn = state.vocabulary.functions.map((name, index) => {
    const note = state.vocabulary.usages[index];
    return { name, insert: note.endsWith("()") ? note : `${name}(`, note };
  });
  return [...ofGame, ...builtIn.filter(({ name }) => !ofGame.some((it) => it.name === name))];
}

/**
 * @param {string} before The text up to the word that is being typed.
 * @param {string[]} [values] Those that the whole expression may give.
 * @returns {Suggestion[]}
 */
function words(before, values = []) {
  const compared = /([\p{L}\p{N}_.]+)\s*[=!~]=\s*$/u.exec(before)?.[1];
  const listed = compared ? (readable().find(({ name }) => name === compared)?.values ?? []) : values;
  return [
    ...listed.map((value) => ({ name: quote(value), note: "value", isExpected: compared !== undefined })),
    ...readable().map(named),
    ...functions(),
    ...state.vocabulary.keywords.map((name) => ({ name })),
  ];
}

/** @type {(values?: string[]) => Source} */
export const expressionSource = (values) => ({ suggest: (before) => words(before, values), completes: "word" });

/**
 * Outside braces, it offers the variables of the parameter's type, with the braces.
 * @param {{ type?: string, values?: string[], isOutput?: boolean }} parameter
 * @returns {Source}
 */
export function parameterSource({ type, values, isOutput }) {
  const family = (/** @type {string | null | undefined} */ type) => (type === "int" ? "float" : type);
  const fitting = (/** @type {Readable[]} */ all) => all.filter((it) => family(it.type) === family(type)).map(inBraces);
  if (isOutput)
    return { suggest: () => (type === "object" ? writable().map(inBraces) : fitting(writable())), completes: "field" };
  // Any text is a string, so nothing that is typed there is short for a variable.
  const suggestWhole = () => (type === "string" ? [] : fitting(readable()));
  return { suggest: (before) => words(before, values), suggestWhole, completes: "braces" };
}

const templates = () => [...templatesFor(here.template)].map(([name, item]) => ({ name, note: item.file }));

/** @type {(offers: Record<string, import("../protocol.js").Offer>) => Suggestion[]} */
const offered = (offers) => Object.entries(offers).map(([name, offer]) => ({ name, note: offer.description }));

/**
 * The values that an attribute has on the folder's other elements of one name.
 * @param {import("../types.js").Item | undefined} own
 * @param {string} attribute
 * @param {string[]} elements
 */
function inUse(own, attribute, elements) {
  const others = [...state.items.values()].filter((item) => item !== own && elements.some((name) => is(item, name)));
  return [...new Set(others.map((item) => valueOf(item, attribute)))].filter(Boolean).map((name) => ({ name }));
}

/** @type {(suggest: () => Suggestion[]) => Source} */
const wholeField = (suggest) => ({ suggest, completes: "field" });

/** @type {Record<string, Source | undefined>} By what a field holds, where that is no expression. */
export const SOURCES = {
  variable: wholeField(() => writable().map(named)),
  behavior: wholeField(() => [...actionsOf(here.file)].map(([name, note]) => ({ name, note }))),
  template: wholeField(() => [
    ...templates(),
    ...readable()
      .filter(({ type }) => type === "string")
      .map(inBraces),
  ]),
  among: { suggest: templates, completes: "word" },
  event: wholeField(() =>
    declaredFor("Event", here).map((it) => ({ name: nameOf(it), note: valueOf(it, "description") })),
  ),
  name: wholeField(() => inUse(here.node, "name", [here.node?.name ?? ""])),
  sensor: wholeField(() => offered(catalogOf(here.file).sensors)),
  race: wholeField(() => inUse(here.template, "race", ["BehaviorTemplate", "BlackBoard"])),
  types: { suggest: () => state.vocabulary.types.map((name) => ({ name })), completes: "word" },
};
