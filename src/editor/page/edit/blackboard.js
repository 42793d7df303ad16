// A template's variables and constants, its race's, its parameters and its script.

/** @import { ScopeVariable } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { here, updateScope } from "../location.js";
import { childrenNamed, closest, declared, is, scopeOf, valueOf } from "../model.js";
import { state } from "../store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { editHere } from "./changes.js";
import { adding, deleteButton, editName, group, newDeclaration, valueRow } from "./declarations.js";
import { labelled, messages, problemsOf, textInput } from "./fields.js";
import { openScriptOf, scriptPath, showScript } from "./script.js";

const SECTIONS = {
  Variable: { title: "Variables", noun: "a variable", hint: "What each agent knows, for conditions to read." },
  Constant: { title: "Constants", noun: "a constant", hint: "Numbers to tune. Living agents follow a save." },
  Parameter: { title: "Parameters", noun: "a parameter", hint: "What a SubTree node may pass in." },
};

/** @type {(element: keyof typeof SECTIONS) => import("../protocol.js").Draft} */
const newValue = (element) => newDeclaration(element, { type: element === "Variable" ? "bool" : "float" });

/**
 * @param {keyof typeof SECTIONS} element
 * @param {Item} owner A template, or a blackboard.
 */
async function addValue(element, owner) {
  const current = state.items.get(owner.id);
  const board = is(current, "BlackBoard") ? current : childrenNamed(current, "BlackBoard")[0];
  const draft = board ? newValue(element) : { name: "BlackBoard", children: [newValue(element)] };
  const added = await editHere({ do: "add", place: { side: "inside", target: (board ?? owner).id }, draft });
  editName(board ? added : added?.children[0]);
}

/** @param {Item} template */
async function addShared({ id }) {
  const added = await editHere({ do: "addShared", id, draft: newValue("Variable") });
  await updateScope();
  editName(added);
}

/** @param {ScopeVariable} variable One that is declared outside this template and its race. */
function foreignRow({ name, type, source, owner, isConstant, description }) {
  const origin = source === "game" ? "the game" : source === "shared" ? `the race ${owner ?? "of a subtree"}` : owner;
  const about = h("span.muted", {}, `${isConstant ? "constant" : (type ?? "no type")}, from ${origin}`);
  return h("div.tip", { title: description }, h("span.mono", {}, name), about);
}

/** @param {Item} script */
function scriptRow(script) {
  const [template, isThere] = [closest(script, "BehaviorTemplate"), state.texts.has(scriptPath(script))];
  const onclick = adding(() => (template ? openScriptOf(template) : showScript(script)));
  const remove = deleteButton(script, "Remove the script");
  return h(
    "div.script",
    { "data-id": script.id },
    isThere && h("button.button", { onclick }, icon("script"), "Edit the script"),
    labelled(script, { name: "filename", aside: remove }, textInput(script, "filename", { class: "mono" })),
    template && labelled(script, { name: "entry" }, textInput(script, "entry", { class: "mono" })),
    messages(problemsOf(script).filter((problem) => problem.attribute === null)),
  );
}

/** @param {Item} owner A template, or a file's root. */
function scriptGroup(owner) {
  const rows = childrenNamed(owner, "Script").map(scriptRow);
  const hint = "A Lua function that fills the blackboard as each tick begins. + makes one from the variables.";
  const add = rows.length === 0 ? () => openScriptOf(owner) : undefined;
  return (rows.length > 0 || owner.parent) && group({ title: "Script", noun: "a script", hint, add }, rows);
}

/** @param {Item} board One in a file that has no template. */
function boardGroup(board) {
  const sharers = valueOf(board, "race") || "trees with no race";
  const about = { title: `Shared by ${sharers}`, noun: `a variable for ${sharers}`, hint: "None yet." };
  return group({ ...about, add: () => addValue("Variable", board) }, board.children.map(valueRow));
}

export function blackboard() {
  const { template } = here;
  const root = state.files.get(here.file)?.root;
  if (!template) return root && [childrenNamed(root, "BlackBoard").map(boardGroup), scriptGroup(root)];
  const race = valueOf(template, "race");
  const { boards, variables } = scopeOf(template);
  const isListed = (/** @type {ScopeVariable} */ { source, owner }) =>
    source === "own" || source === "parameter" || (source === "shared" && (owner ?? "") === race.trim());
  const foreign = variables.filter((variable) => !isListed(variable)).map(foreignRow);
  const ofRace = {
    title: `Shared by ${race || "trees with no race"}`,
    noun: "a shared variable",
    hint: "One value for all their agents.",
    add: () => addShared(template),
  };
  /** @param {keyof typeof SECTIONS} element */
  const own = (element) =>
    group({ ...SECTIONS[element], add: () => addValue(element, template) }, declared(template, element).map(valueRow));
  return [
    own("Variable"),
    own("Constant"),
    group(
      ofRace,
      boards.flatMap((board) => board.children.map(valueRow)),
    ),
    own("Parameter"),
    foreign.length > 0 && group({ title: "Also in reach", noun: "other", hint: "" }, foreign),
    scriptGroup(template),
  ];
}
