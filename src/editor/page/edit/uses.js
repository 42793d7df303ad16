// Where an action, a variable, an event or a subtree is used.

/** @import { Use } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { request } from "../api.js";
import { goTo } from "../location.js";
import { eventOf, is, isAction, nameOf, targetOf, valueOf } from "../model.js";
import { addCommands } from "../shell/features.js";
import { changed, inTurn, state } from "../store.js";
import { matching } from "../ui/completion.js";
import { byId, h, withCode } from "../ui/dom.js";
import { openList } from "../ui/list.js";
import { onNode } from "./commands.js";
import { showScriptLine } from "./script.js";

const DECLARED = ["Variable", "Constant", "Parameter", "Event", "Function", "BehaviorTemplate"];

/** @type {(item: Item) => string} */
const subjectName = (item) => (isAction(item) ? valueOf(item, "behavior").trim() : nameOf(item));

/** @param {Use} use */
function show({ file, line, element }) {
  if (element === null) return showScriptLine(file, line);
  goTo(state.items.get(element));
  changed();
  byId("canvas").focus();
}

/** @param {Item} item A declaration, a template, or a node that runs the action. */
export async function showUses(item) {
  /** @type {Use[]} */
  const uses = await request("uses", { id: item.id });
  openList({
    title: `${uses.length === 1 ? "1 use" : `${uses.length} uses`} of ${subjectName(item)}`,
    find: (query) => uses.filter(({ file, text }) => `${file} ${text}`.toLowerCase().includes(query.toLowerCase())),
    row: ({ file, line, text, note }) => [
      h("span.grow.mono", { title: text }, text),
      note && h("span.tag", {}, withCode(note)),
      h("span.muted", {}, `${file}:${line}`),
    ],
    choose: show,
    nothing: "Nothing here. The game's own Lua code is not searched.",
  });
}

function chooseName() {
  const items = [...state.items.values()].filter((item) => isAction(item) || DECLARED.some((name) => is(item, name)));
  const entries = items.map((item) => {
    const sort = is(item, "BehaviorTemplate") ? "subtree" : item.name.toLowerCase();
    return { item, name: subjectName(item), note: isAction(item) ? "action" : `${sort} in ${item.file}` };
  });
  const distinct = [...new Map(entries.map((entry) => [entry.name + entry.note, entry])).values()];
  openList({
    title: "Find the uses of",
    find: (query) => matching(distinct, query),
    row: ({ name, note }) => [h("b", {}, name), h("span.muted", {}, note)],
    choose: ({ item }) => inTurn(() => showUses(item)),
  });
}

/** @type {(node: Item) => Item | undefined} */
const subjectOf = (node) => (isAction(node) ? node : (targetOf(node) ?? eventOf(node)));

addCommands(
  "Edit",
  { ...onNode("Find its uses", ["U"], (node) => showUses(subjectOf(node) ?? node), subjectOf), menu: "inspect" },
  { title: "Find the uses of a name…", keys: ["Shift+U"], opensField: true, run: chooseName },
);
