// The game's functions that the open file's expressions can call.

/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, declaredFor, nameOf } from "../model.js";
import { focusField, h } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { addUnderRoot, adding, declarationRow, editName, group, newDeclaration, typeInput } from "./declarations.js";
import { textInput } from "./fields.js";
import { SOURCES } from "./suggestions.js";

/** @param {Record<string, string>} [known] What the catalog says of it. */
async function addFunction(known) {
  const added = await addUnderRoot(newDeclaration("Function", { type: "float", ...known }));
  if (known) focusField(`.declaration[data-id="${added?.id}"] [name=takes]`);
  else editName(added);
}

/** @param {Item} item */
function functionRow(item) {
  const title = "The types of its arguments, such as: object float";
  const takes = textInput(item, "takes", { source: SOURCES.types, placeholder: "nothing", title });
  const summary = item.file === here.file ? [] : [`in ${item.file}`];
  return declarationRow(item, { fields: [takes, typeInput(item)], summary, layout: "function" });
}

/** @param {[string, import("../protocol.js").Offer]} offer */
function undeclaredRow([name, { description }]) {
  const add = adding(() => addFunction({ name, ...(description && { description }) }));
  const about = h("span.grow", { title: description }, h("span.mono", {}, name), " ", h("span.muted", {}, description));
  return h("div.setting", {}, about, iconButton("add", `Declare ${name}`, add));
}

export function functions() {
  const declared = declaredFor("Function", here);
  const offers = Object.entries(catalogOf(here.file).functions ?? {});
  const undeclared = offers.filter(([name]) => !declared.some((item) => nameOf(item) === name)).map(undeclaredRow);
  const hint = "A question that an expression can ask the game, such as distance(enemy).";
  const captions = h(
    "div.declaration.function.hint",
    {},
    ["name", "takes", "gives"].map((it) => h("span", {}, it)),
  );
  const rows = declared.length > 0 ? [captions, declared.map(functionRow)] : [];
  return [
    group({ title: "Functions", noun: "a function", hint, add: () => addFunction() }, rows),
    undeclared.length > 0 && group({ title: "The game also offers", noun: "other", hint: "" }, undeclared),
  ];
}
