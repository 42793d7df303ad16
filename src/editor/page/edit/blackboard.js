// A template's variables, its race's, its parameters and its script.

/** @import { Draft, Edit, ScopeVariable } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { here, updateScope } from "../location.js";
import { childrenNamed, declared, is, scopeOf, valueOf } from "../model.js";
import { changed, fail, inTurn, inTurnForField, send, state } from "../store.js";
import { focusField, h, inputOf, resetField } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { iconButton } from "../ui/icons.js";
import { spelling } from "./changes.js";
import { SOURCES, checkbox, labelled, messages, problemsOf, textInput } from "./fields.js";
import { setAttribute } from "./typing.js";

/** @type {Set<number>} The variables whose sensor fields were opened. */
const expanded = new Set();

/** @type {string | undefined} The name that its field showed when the typing began. */
let typedOver;

/**
 * Edits here leave the canvas where it is, also when they reach into another file.
 * @param {Edit} body
 */
async function editHere(body) {
  const { focus } = await send("edit", body).finally(changed);
  return state.items.get(focus ?? -1);
}

/** @type {(item: Item, label: string) => import("../ui/dom.js").View} */
const deleteButton = ({ id }, label) =>
  iconButton(
    "close",
    label,
    singleClick(() => inTurn(() => editHere({ do: "remove", id }))),
  );

/** @param {Item} variable */
function variableRow(variable) {
  const [name, type] = [valueOf(variable, "name"), valueOf(variable, "type").toLowerCase()];
  /** @param {Event} event */
  const rename = (event) => {
    const [input, wanted, was] = [inputOf(event), inputOf(event).value.trim(), typedOver];
    void inTurn(() => editHere({ do: "rename", id: variable.id, name: wanted, was }).catch((error) => (resetField(input), fail(error))));
  };
  const onbeforeinput = (/** @type {Event} */ event) => inputOf(event).value === name && (typedOver = name);
  const types = [...new Set([...state.vocabulary.types, type])].map((option) => h("option", {}, option));
  const retype = (/** @type {Event} */ event) =>
    setAttribute(variable, spelling(variable, "type"), inputOf(event).value);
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
      onbeforeinput,
      onchange: rename,
      spellcheck: "false",
    }),
    h("select", { name: "type", "aria-label": "type", value: type, onchange: retype }, types),
    value,
    h(
      "div.buttons",
      {},
      maySense && iconButton("sensor", "Read it from a sensor", toggle, { "aria-pressed": senses }),
      deleteButton(variable, `Delete ${name}`),
    ),
    senses && h("div.sensor", {}, sensor),
    messages(problemsOf(variable)),
  );
}

/**
 * A declaration whose name nothing in the folder has.
 * @param {"Variable" | "Parameter"} element
 * @returns {Draft}
 */
function newDeclaration(element) {
  const taken = new Set([...state.items.values()].map((item) => valueOf(item, "name")));
  let count = 1;
  while (taken.has(element.toLowerCase() + count)) count++;
  const type = element === "Variable" ? "bool" : "float";
  return { name: element, attributes: Object.entries({ name: element.toLowerCase() + count, type }) };
}

/** @type {(variable: Item | undefined) => unknown} */
const editName = (variable) => focusField(`.variable[data-id="${variable?.id}"] input`);

/**
 * @param {"Variable" | "Parameter"} element
 * @param {Item} owner A template, or a blackboard.
 */
async function addDeclaration(element, owner) {
  const current = state.items.get(owner.id);
  const board = is(current, "BlackBoard") ? current : childrenNamed(current, "BlackBoard")[0];
  const draft = board ? newDeclaration(element) : { name: "BlackBoard", children: [newDeclaration(element)] };
  const added = await editHere({ do: "add", place: { side: "inside", target: (board ?? owner).id }, draft });
  editName(board ? added : added?.children[0]);
}

/** @param {Item} template */
async function addShared({ id }) {
  const added = await editHere({ do: "addShared", id, draft: newDeclaration("Variable") });
  await updateScope();
  editName(added);
}

/** @param {ScopeVariable} variable One that is declared outside this template and its race. */
function foreignRow({ name, type, source, owner }) {
  const origin = source === "game" ? "the game" : source === "shared" ? `the race ${owner ?? "of a subtree"}` : owner;
  return h("div.tip", {}, h("span.mono", {}, name), h("span.muted", {}, `${type ?? "no type"}, from ${origin}`));
}

/**
 * @param {{ title: string, noun: string, hint: string, add?: () => unknown }} about
 * @param {import("../ui/dom.js").View[]} rows
 */
function group({ title, noun, hint, add }, rows) {
  const plus =
    add &&
    iconButton(
      "add",
      `Add a ${noun}`,
      singleClick(() => inTurnForField(add)),
    );
  return h("section.group", { key: noun }, h("h3", {}, title, plus), rows.length > 0 ? rows : h("p.hint", {}, hint));
}

/** @param {Item} template */
function scriptGroup(template) {
  const rows = childrenNamed(template, "Script").map((script) => {
    const remove = deleteButton(script, "Remove the script");
    return h(
      "div.script",
      { "data-id": script.id },
      labelled(script, { name: "filename", aside: remove }, textInput(script, "filename", { class: "mono" })),
      labelled(script, { name: "entry" }, textInput(script, "entry", { class: "mono" })),
      messages(problemsOf(script).filter((problem) => problem.attribute === null)),
    );
  });
  const add = async () => {
    if (childrenNamed(state.items.get(template.id), "Script").length > 0) return;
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
    const add = () => addDeclaration("Variable", board);
    const about = {
      title: `Shared by ${race || "trees with no race"}`,
      noun: `variable for ${race || "trees with no race"}`,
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
  const { boards, variables } = scopeOf(template);
  const shared = boards.flatMap((board) => board.children.map(variableRow));
  const isListed = (/** @type {ScopeVariable} */ { source, owner }) =>
    source === "own" || source === "parameter" || (source === "shared" && (owner ?? "") === race.trim());
  const foreign = variables.filter((variable) => !isListed(variable)).map(foreignRow);
  const own = { title: "Variables", noun: "variable", hint: "What each agent knows, for conditions to read." };
  const ofRace = {
    title: `Shared by ${race || "trees with no race"}`,
    noun: "shared variable",
    hint: "One value for all their agents.",
    add: () => addShared(template),
  };
  const parameters = { title: "Parameters", noun: "parameter", hint: "What a SubTree node may pass to this template." };
  return [
    group({ ...own, add: () => addDeclaration("Variable", template) }, declared(template, "Variable").map(variableRow)),
    group(ofRace, shared),
    group(
      { ...parameters, add: () => addDeclaration("Parameter", template) },
      declared(template, "Parameter").map(variableRow),
    ),
    foreign.length > 0 && group({ title: "Also in reach", noun: "other", hint: "" }, foreign),
    scriptGroup(template),
  ];
}
