// A template's variables, its race's, its parameters and its script.

/** @import { Draft, Item } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, childrenNamed, declared, directoryOf, is, sharedBoards, valueOf } from "../model.js";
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
 * @param {Item} owner A template, or a file's root.
 * @param {string} [race]
 */
async function addVariable(element, owner, race = "") {
  const taken = new Set([...state.items.values()].map((item) => valueOf(item, "name")));
  let count = 1;
  while (taken.has(element.toLowerCase() + count)) count++;
  const type = element === "Variable" ? "bool" : "float";
  const draft = { name: element, attributes: Object.entries({ name: element.toLowerCase() + count, type }) };
  const board = childrenNamed(owner, "BlackBoard").find((board) => valueOf(board, "race") === race);
  /** @type {Draft} */
  const newBoard = { name: "BlackBoard", attributes: race ? [["race", race]] : [], children: [draft] };
  const place = { side: "inside", target: (board ?? owner).id };
  const added = await editHere({ do: "add", place, draft: board ? draft : newBoard });
  focusField(`.variable[data-id="${(board ? added : added?.children[0])?.id}"] input`);
}

/**
 * A race's first shared variable goes into `RaceGlobal.xml`, where every tree beside it can see it.
 * @param {Item} template
 */
async function addShared(template) {
  const [board] = sharedBoards(template);
  const path = board?.file ?? `${directoryOf(template.file)}RaceGlobal.xml`;
  if (!state.files.has(path)) await send("create", { path });
  const root = state.files.get(path)?.root;
  if (!root) throw new Error(`\`${path}\` cannot be read; mend it first`);
  await addVariable("Variable", root, valueOf(template, "race"));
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

/** The shared variables of a file that has no template. */
function boardsOfFile() {
  const root = state.files.get(here.file)?.root;
  /** @param {Item} board */
  const section = (board) => {
    const race = valueOf(board, "race");
    const add = () => root && addVariable("Variable", root, race);
    const about = {
      title: `Shared by ${race || "trees with no race"}`,
      noun: `variable for ${race}`,
      hint: "None yet.",
      add,
    };
    return group(about, board.children.map(variableRow));
  };
  return childrenNamed(root, "BlackBoard").map(section);
}

export function blackboard() {
  const { template } = here;
  if (!template) return boardsOfFile();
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
    add: race ? () => addShared(template) : undefined,
  };
  const parameters = { title: "Parameters", noun: "parameter", hint: "What a SubTree node may pass to this template." };
  return [
    group({ ...own, add: () => addVariable("Variable", template) }, declared(template, "Variable").map(variableRow)),
    group(ofRace, [...shared, ...fromGame]),
    group(
      { ...parameters, add: () => addVariable("Parameter", template) },
      declared(template, "Parameter").map(variableRow),
    ),
    scriptGroup(template),
  ];
}
