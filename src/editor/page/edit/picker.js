// Choosing a node by typing its name: a kind, one of the game's actions, a template or an event.

/** @import { Draft } from "../protocol.js" */
/** @import { Kind } from "../types.js" */
import { here } from "../location.js";
import { actionsOf, catalogOf, declaredFor, kindNamed, nameOf, templatesFor, valueOf } from "../model.js";
import { inTurnForField, state } from "../store.js";
import { matching } from "../ui/completion.js";
import { h, withCode } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openList } from "../ui/list.js";

/** @typedef {{ name: string, summary: string, kind: Kind, group: string, draft: Draft }} Choice */

const GROUPS = { many: "Choose and order", one: "Guard and modify", none: "Do and test" };

/**
 * @param {string} kind
 * @param {string} group
 * @param {string} name
 * @param {string} summary
 * @returns {Choice}
 */
function naming(kind, group, name, summary) {
  const found = /** @type {Kind} */ (kindNamed(kind));
  return { name, summary, kind: found, group, draft: { name: kind, attributes: [[found.attributes[0].name, name]] } };
}

/** @param {import("../types.js").Item} event */
function eventChoices(event) {
  const [name, summary] = [nameOf(event), valueOf(event, "description") || "An event."];
  return ["On", "Send"].map((kind) => ({ ...naming(kind, "Events", name, summary), name: `${kind} ${name}` }));
}

/** @returns {Choice[]} */
export function choices() {
  const kinds = state.vocabulary.kinds.map((kind) => {
    const [name] = kind.names;
    return { name, summary: kind.summary, kind, group: GROUPS[kind.children], draft: { name } };
  });
  const templates = [...templatesFor(here.template)].filter(([, template]) => template !== here.template);
  return [
    ...kinds,
    ...[...actionsOf(here.file)].map(([name, summary]) => naming("Action", "Actions", name, summary || "An action.")),
    ...templates.map(([name, item]) =>
      naming("SubTree", "Subtrees", name, valueOf(item, "description") || `The template in ${item.file}.`),
    ),
    ...declaredFor("Event", here).flatMap(eventChoices),
  ];
}

/** @param {Kind} kind */
export const chip = (kind) => h("span.chip", { class: kind.family }, icon(kind.names[0]));

/**
 * Enter takes the first, so a new action's name comes before the names that merely contain it. Only the start of a
 * kind's name is taken as short for it, and with a catalog, which has every action, the start of any name.
 * @param {(kind: Kind) => boolean} fits
 * @param {string} query
 */
function offered(fits, query) {
  const all = choices();
  const named = matching(all, query);
  const byOtherName = all.filter(({ kind, name }) => name === kind.names[0] && kind === kindNamed(query));
  const isNewName = /^\S+$/.test(query) && !named.some(({ name }) => name.toLowerCase() === query.toLowerCase());
  const fresh = isNewName ? [naming("Action", "", query, "An action of this name.")] : [];
  const hasCatalog = Object.keys(catalogOf(here.file).actions).length > 0;
  const begun = named.filter(({ name }) => name.toLowerCase().startsWith(query.toLowerCase()));
  const likely = begun.filter(({ kind, name }) => !isNewName || hasCatalog || name === kind.names[0]);
  return [...new Set([...byOtherName, ...likely, ...fresh, ...named])].filter(({ kind }) => fits(kind));
}

/**
 * @param {string} title
 * @param {(kind: Kind) => boolean} fits
 * @param {(draft: Draft) => unknown} take Is given its turn.
 */
export function pickNode(title, fits, take) {
  openList({
    title,
    find: (query) => offered(fits, query),
    row: ({ kind, name, summary }) => [chip(kind), h("b", {}, name), h("span.muted", {}, withCode(summary))],
    choose: ({ draft }) => inTurnForField(() => take(draft)),
  });
}
