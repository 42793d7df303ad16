// The properties of the open template, and the files that its file includes.

/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { childrenNamed, scopeOf, valueOf } from "../model.js";
import { renameTemplate } from "../shell/files.js";
import { inTurn } from "../store.js";
import { h } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { showKeys } from "../ui/popups.js";
import { edit, editHere } from "./changes.js";
import { commands } from "./commands.js";
import { labelled, messages, noteInput, problemsOf, textInput } from "./fields.js";
import { SOURCES } from "./suggestions.js";

/**
 * A neighbour needs no Include under `loadFolder`, so its lack is no problem, but `loadTree` would fail.
 * @param {string} path
 */
export function includeOffer(path) {
  const { template } = here;
  if (!template || !scopeOf(template).unincluded.includes(path)) return undefined;
  const onclick = () => inTurn(() => editHere({ do: "include", id: template.id, path }));
  return [
    h("p.hint", {}, `This file does not include ${path}, so it cannot be loaded by itself.`),
    h("button.button", { onclick }, `Include ${path}`),
  ];
}

/** @param {Item} template */
function includes(template) {
  /** @param {Item} include */
  const row = (include) => {
    const name = valueOf(include, "filename");
    const remove = singleClick(() => inTurn(() => edit({ do: "remove", id: include.id })));
    return h("div.setting", {}, h("span.grow", {}, name), iconButton("close", `Stop including ${name}`, remove));
  };
  const rows = childrenNamed(template.parent, "Include").map((include) => [
    row(include),
    messages(problemsOf(include)),
  ]);
  const offers = scopeOf(template).unincluded.map(includeOffer);
  return (
    rows.length + offers.length > 0 && h("section.group.includes", {}, h("h3", {}, "The file includes"), rows, offers)
  );
}

/** @param {Item} template */
export function templatePanel(template) {
  const hint = "Templates of one race see the same shared variables.";
  const tips = [commands.add, commands.wrap, commands.edit, commands.moveUp, commands.remove];
  return [
    h(
      "section.group.about",
      {},
      h("div.heading", {}, h("span.chip.subtree", {}, icon("SubTree")), h("b", {}, valueOf(template, "name"))),
      labelled(
        template,
        { name: "description" },
        textInput(template, "description", { placeholder: "What it is for" }),
      ),
      labelled(
        template,
        { name: "race", hint },
        textInput(template, "race", { source: SOURCES.race, placeholder: "None" }),
      ),
      labelled(template, { name: "note" }, noteInput(template)),
      messages(problemsOf(template).filter((problem) => problem.attribute?.toLowerCase() !== "race")),
      h("button.button", { onclick: () => renameTemplate(template) }, "Rename the template…"),
    ),
    includes(template),
    h(
      "section.group.tips",
      {},
      h("p.muted", {}, "Select a node to see its properties. Children are tried from the top down."),
      tips.map(({ title, keys }) => h("div.tip", {}, title.replace("…", ""), h("kbd", {}, showKeys(keys[0])))),
    ),
  ];
}
