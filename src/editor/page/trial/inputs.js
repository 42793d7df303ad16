// The controls with which the designer stands in for the game: its events, variables, functions and other agents.

/** @import { TrialEvent, TrialInput, TrialStart, TrialVariable } from "../protocol.js" */
/** @import { Content } from "../ui/dom.js" */
import { changed, inTurn } from "../store.js";
import { h, inputOf } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { keyWithin, resetInputs, set, slotInput, tick, trial } from "./session.js";

/** @type {Map<string, string>} What the fields of the events' forms hold, by `keyWithin`. */
const fieldTexts = new Map();

/** @type {(values?: Record<string, string>) => string} */
export const showValues = (values = {}) =>
  Object.entries(values)
    .map((pair) => pair.join(" "))
    .join(" · ");

/**
 * A control that suits the input's type.
 * @param {TrialInput} input
 * @param {{ label: string, text: string, unset?: string }} shown `unset` is what an empty text means, if it has a meaning.
 * @param {(text: string) => unknown} choose
 */
function control({ type, values }, { label, text, unset }, choose) {
  const onchange = (/** @type {Event} */ event) => choose(inputOf(event).value);
  const options = type === "bool" ? ["true", "false"] : values;
  if (type === "bool" && unset === undefined) {
    const toggle = (/** @type {Event} */ event) => choose(String(inputOf(event).checked));
    return h("input.switch", { type: "checkbox", "aria-label": label, checked: text === "true", onchange: toggle });
  }
  if (options.length > 0) {
    const entries = [
      unset !== undefined && h("option", { value: "" }, unset),
      options.map((it) => h("option", {}, it)),
    ];
    return h("select", { "aria-label": label, value: text, onchange }, entries);
  }
  const title = type === "object" ? "Any name stands for one of the game's objects." : undefined;
  const props = { "aria-label": label, title, value: text, placeholder: unset, onchange, spellcheck: "false" };
  return h("input.mono", { ...props, class: type === "object" && "object" });
}

/** @type {(name: string, about: { title?: string | null, isPart?: boolean }, ...content: Content[]) => Content} */
const row = (name, { title, isPart }, ...content) =>
  h("label.setting", { title: title ?? name, class: isPart && "part" }, h("span.mono.grow", {}, name), content);

/** It stands in the heading of the first group that has something to reset. */
const resetButton = () => iconButton("undo", "Back to the starting values", () => inTurn(resetInputs));

/** @param {TrialVariable} variable */
function variableRow(variable) {
  const { id, name, type, sensor, shared, interval, description } = variable;
  const origin = sensor ? "sensor" : shared && "shared";
  const title = sensor ? `What ${sensor} would say. It is read only as often as in the game.` : description;
  const write = (/** @type {string} */ value) => set({ part: "writes", input: variable, name, value });
  const input =
    type === "trigger"
      ? h("button.button", { "aria-label": `Fire ${name}`, onclick: () => write("true") }, "Fire")
      : control(variable, { label: name, text: trial.frame?.texts[id] ?? "" }, write);
  const unsensed = trial.frame?.unsensed[id];
  const when = interval > 0 ? `when needed, at most every ${interval} s` : "when needed";
  return [
    row(name, { title }, origin && h("span.tag", {}, origin), input),
    unsensed !== undefined && h("p.hint", {}, "The tree still has ", h("code", {}, unsensed), `. It looks ${when}.`),
  ];
}

/** @param {TrialStart} start */
export function variableGroup({ variables, hasLists }) {
  const lists = hasLists && h("p.hint", {}, "Write a list as ", h("code", {}, "[gate, tower]"), ".");
  const heading = h("h3", {}, "Variables", resetButton());
  return variables.length > 0 && h("section.group.values", {}, heading, variables.map(variableRow), lists);
}

/** @param {TrialEvent} event */
function eventForm({ name, description, fields }) {
  /** @type {(field: TrialEvent["fields"][0]) => string} */
  const textOf = ([input, usual]) => fieldTexts.get(keyWithin(name, input)) ?? usual;
  const queue = () => {
    trial.queued.push({ name, fields: Object.fromEntries(fields.map((field) => [field[0].name, textOf(field)])) });
    changed();
  };
  const send = () => inTurn(() => (queue(), tick({ dt: 0 })));
  const title = "Holds it back until the next tick, so that several arrive together.";
  const waiting = trial.frame?.waiting[name];
  /** @param {TrialEvent["fields"][0]} field */
  const fieldRow = (field) => {
    const [input] = field;
    const keep = (/** @type {string} */ text) => fieldTexts.set(keyWithin(name, input), text);
    const shown = { label: `${name}.${input.name}`, text: textOf(field) };
    return row(input.name, { title: input.description, isPart: true }, control(input, shown, keep));
  };
  const queued = trial.queued.filter((it) => it.name === name);
  return h(
    "div.event-form",
    { key: name },
    h(
      "div.setting",
      { title: description },
      h("span.mono.grow", {}, name),
      waiting ? h("span.tag", {}, `${waiting} waiting`) : undefined,
      h("button.button", { "aria-label": `Queue ${name}`, title, onclick: queue }, "Queue"),
      h("button.button", { "aria-label": `Send ${name}`, onclick: send }, "Send"),
    ),
    fields.map(fieldRow),
    queued.map((it) => h("p.hint.part", {}, ["Queued", showValues(it.fields)].filter(Boolean).join(": "))),
  );
}

/** @param {TrialStart} start */
export function eventGroup({ events }) {
  return events.length > 0 && h("section.group.events", {}, h("h3", {}, "Events"), events.map(eventForm));
}

/**
 * What it gives as a rule, and under that each call that may be given a result of its own.
 * @param {TrialInput} input
 */
function functionRows(input) {
  const results = trial.frame?.results ?? {};
  const usual = results[input.name] ?? "";
  /** @type {(name: string, value: string | null) => unknown} */
  const give = (name, value) => set({ part: "functions", input, name, value });
  const calls = Object.keys(results).filter((call) => call.startsWith(`${input.name}(`) && call !== `${input.name}()`);
  /** @param {string} call */
  const callRow = (call) => {
    const own = control(input, { label: call, text: results[call] ?? "", unset: usual }, (text) =>
      give(call, text || null),
    );
    return h("div", { key: call }, row(call, { isPart: true }, own));
  };
  const main = control(input, { label: input.name, text: usual }, (text) => give(input.name, text));
  return h(
    "div.function-form",
    { key: input.name },
    row(input.name, { title: input.description }, main),
    calls.map(callRow),
  );
}

/** @param {TrialStart} start */
export function functionGroup({ variables, functions }) {
  const heading = h("h3", {}, "What functions give", variables.length === 0 && resetButton());
  return functions.length > 0 && h("section.group.functions", {}, heading, functions.map(functionRows));
}

/** @param {string} name */
function slotRow(name) {
  /** @param {string} text */
  const hold = (text) => {
    if (/^\s*\d{0,9}\s*$/.test(text))
      return set({ part: "holders", input: slotInput(name), name, value: Number(text) });
    return inTurn(() => (changed(), Promise.reject(new Error("give a whole number of agents, 0 or more"))));
  };
  return row(
    name,
    {},
    control(slotInput(name), { label: `Others holding ${name}`, text: String(trial.frame?.holders[name]) }, hold),
  );
}

/** @param {TrialStart} start */
export function slotGroup({ variables, functions, slots }) {
  const heading = h("h3", {}, "Others holding a Slot", variables.length + functions.length === 0 && resetButton());
  return slots.length > 0 && h("section.group.slots", {}, heading, slots.map(slotRow));
}

/** @param {string} action */
export function outputRows(action) {
  return trial.start?.outputs[action]?.map((input) => {
    const key = keyWithin(action, input);
    const shown = { label: `${action} gives ${input.name}`, text: trial.outputs.get(key) ?? "", unset: "unchanged" };
    const about = { title: `What ${action} writes to it when it succeeds.`, isPart: true };
    return row(
      input.name,
      about,
      h("span.tag", {}, "output"),
      control(input, shown, (text) => trial.outputs.set(key, text)),
    );
  });
}
