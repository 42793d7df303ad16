// A template's variables, its race's, its parameters and its script.

/** @import { Draft, Item } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, childrenNamed, declared, is, scopeOf, sharedBoards, valueOf } from "../model.js";
import { changed, inTurn, send, state } from "../store.js";
import { focusField, h, inputOf } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { setAttribute, spelling } from "./changes.js";
import { SOURCES, checkbox, labelled, messages, problemsOf, textInput } from "./fields.js";

/** @type {Set<number>} The variables whose sensor fields were opened. */
const expanded = new Set();

/**
 * Edits here leave the canvas where it is, also when they reach into another file.
 * @param {object} body
 */
async function editHere(body) {
  const { focus } = await send("edit", body).finally(changed);
  return state.items.get(focus ?? -1);
}

/**
 * @param {Item} variable
 * @param {string} type
 */
function changeType(variable, type) {
  const numbers = ["int", "float"];
  const keepsValue = type === "string" || [type, valueOf(variable, "type")].every((it) => numbers.includes(it));
  setAttribute(variable, spelling(variable, "type"), type, { isTyping: true });
  if (!keepsValue) setAttribute(variable, spelling(variable, "value"), null, { isTyping: true });
}

/** @param {Item} variable */
function variableRow(variable) {
  const [name, type] = [valueOf(variable, "name"), valueOf(variable, "type").toLowerCase()];
  /** @param {Event} event */
  const rename = (event) => {
    const wanted = inputOf(event).value.trim();
    void inTurn(() => editHere({ do: "rename", id: variable.id, name: wanted }));
  };
  const types = [...new Set([...state.vocabulary.types, type])].map((option) => h("option", {}, option));
  const retype = (/** @type {Event} */ event) => changeType(variable, inputOf(event).value);
  const toggle = () => (expanded.delete(variable.id) || expanded.add(variable.id)) && changed();
  const maySense = is(variable, "Variable") && variable.parent?.parent === here.template;
  const senses = Boolean(valueOf(variable, "sensor")) || expanded.has(variable.id);
  const keepOpen = () => expanded.add(variable.id);
  const value =
    type === "bool"
      ? checkbox(variable, "value", { title: "Starts as true" })
      : textInput(variable, "value", {
          placeholder: { object: "nil", trigger: "–", string: "" }[type] ?? "0",
          disabled: (type === "object" || type === "trigger") && !valueOf(variable, "value"),
        });
  const sensor = [
    "from",
    textInput(variable, "sensor", { source: SOURCES.sensor, placeholder: "Sensor", onfocusin: keepOpen }),
    "every",
    textInput(variable, "interval", { placeholder: "tick", title: "Seconds between readings" }),
  ];
  return h(
    "div.variable",
    { key: variable.id, "data-id": variable.id, role: "group", "aria-label": name },
    h("input.mono", {
      name: "name",
      "aria-label": "name",
      value: name,
      title: name,
      onchange: rename,
      spellcheck: "false",
    }),
    h("select", { "aria-label": "type", value: type, onchange: retype }, types),
    value,
    h(
      "div.buttons",
      {},
      maySense && iconButton("sensor", "Read it from a sensor", toggle, { "aria-pressed": senses }),
      iconButton("close", `Delete ${name}`, () => inTurn(() => editHere({ do: "remove", id: variable.id }))),
    ),
    senses && h("div.sensor", {}, sensor),
    messages(problemsOf(variable)),
  );
}

/**
 * @param {"Variable" | "Parameter"} element
 * @param {boolean} isShared
 */
async function addVariable(element, isShared) {
  const { template } = here;
  if (!template) return;
  const scope = scopeOf(template);
  let count = 1;
  while (scope.has(element.toLowerCase() + count)) count++;
  const attributes = Object.entries({
    name: element.toLowerCase() + count,
    type: element === "Variable" ? "bool" : "float",
  });
  const draft = { name: element, attributes };
  const [board] = isShared ? sharedBoards(template) : childrenNamed(template, "BlackBoard");
  /** @type {Draft} */
  const newBoard = {
    name: "BlackBoard",
    attributes: isShared ? [["race", valueOf(template, "race")]] : [],
    children: [draft],
  };
  const place =
    board || !isShared ? { side: "inside", target: (board ?? template).id } : { side: "before", target: template.id };
  const added = await editHere({ do: "add", place, draft: board ? draft : newBoard });
  focusField(`.variable[data-id="${(board ? added : added?.children[0])?.id}"] input`);
}

/**
 * @param {{ title: string, noun: string, hint: string, add?: () => unknown }} about
 * @param {import("../ui/dom.js").View[]} rows
 */
function group({ title, noun, hint, add }, rows) {
  const plus = add && iconButton("add", `Add a ${noun}`, () => inTurn(add));
  return h("section.group", { key: noun }, h("h3", {}, title, plus), rows.length > 0 ? rows : h("p.hint", {}, hint));
}

/** @param {Item} template */
function scriptGroup(template) {
  const rows = childrenNamed(template, "Script").map((script) => {
    const remove = iconButton("close", "Remove the script", () =>
      inTurn(() => editHere({ do: "remove", id: script.id })),
    );
    return h(
      "div.script",
      {},
      labelled(script, { name: "filename", aside: remove }, textInput(script, "filename", { class: "mono" })),
      labelled(script, { name: "entry" }, textInput(script, "entry", { class: "mono" })),
      messages(problemsOf(script).filter((problem) => problem.attribute === null)),
    );
  });
  const add = async () => {
    const name = valueOf(template, "name");
    const attributes = Object.entries({ filename: `${name}Blackboard.lua`, entry: `BBUpdate_${name}` });
    await editHere({
      do: "add",
      place: { side: "inside", target: template.id },
      draft: { name: "Script", attributes },
    });
    focusField(".script input");
  };
  const hint = "A Lua function that fills the blackboard as each tick begins.";
  return group({ title: "Script", noun: "script", hint, add: rows.length === 0 ? add : undefined }, rows);
}

export function blackboard() {
  const { template } = here;
  if (!template) return undefined;
  const race = valueOf(template, "race");
  const shared = sharedBoards(template).flatMap((board) => board.children.map(variableRow));
  const fromGame = Object.entries(catalogOf(template.file).shared ?? {}).map(([name, type]) =>
    h("div.tip", {}, h("span.mono", {}, name), h("span.muted", {}, `${type}, from the game`)),
  );
  const own = { title: "Variables", noun: "variable", hint: "What each agent knows, for conditions to read." };
  const ofRace = {
    title: race ? `Shared by ${race}` : "Shared",
    noun: "shared variable",
    hint: race ? "One value for all agents of this race." : "Give the template a race to share variables with others.",
    add: race ? () => addVariable("Variable", true) : undefined,
  };
  const parameters = { title: "Parameters", noun: "parameter", hint: "What a SubTree node may pass to this template." };
  return [
    group({ ...own, add: () => addVariable("Variable", false) }, declared(template, "Variable").map(variableRow)),
    group(ofRace, [...shared, ...fromGame]),
    group(
      { ...parameters, add: () => addVariable("Parameter", false) },
      declared(template, "Parameter").map(variableRow),
    ),
    scriptGroup(template),
  ];
}
