// The open template as cards, with its problems as marks.

/** @import { Card, Mark } from "../canvas/cards.js" */
/** @import { Item } from "../types.js" */
import { makeCard } from "../canvas/cards.js";
import { extraAttributes, hasRoom, is, isSet, kindNamed, rankField, treeOf, valueOf } from "../model.js";
import { state } from "../store.js";

/**
 * Stands for the missing child of `parent`. Its key is the negative of the parent's id.
 * @param {Item} parent
 * @param {string} word
 * @returns {Card}
 */
function slot(parent, word) {
  return { key: -parent.id, kind: "", family: "slot", word, code: "", detail: "", stacks: false, children: [] };
}

/** @param {Item} node */
function textOf(node) {
  const fields = kindNamed(node.name)?.attributes.filter(({ name }) => valueOf(node, name)) ?? [];
  const parts = fields.map(({ name, holds, absent }) => {
    const value = valueOf(node, name);
    if (holds === "flag") return isSet(node, name) ? name : "";
    if (holds === "seconds" && Number.isFinite(Number(value))) return `${value} s`;
    return absent === "refused" || holds === "condition" ? value : `${name} ${value}`;
  });
  return parts.join(is(node, "Set") ? " = " : " ");
}

/**
 * @param {Item} node
 * @returns {Card}
 */
function cardOf(node) {
  const rank = rankField(node)?.name ?? "";
  const shown = [...(valueOf(node, rank) ? [[rank, valueOf(node, rank)]] : []), ...extraAttributes(node)];
  const detail = shown.flatMap(([name, value]) => (name.startsWith("_") ? [] : `${name} ${value}`)).join(" · ");
  const children =
    node.children.length === 0 && hasRoom(node) ? [slot(node, "Add a child")] : node.children.map(cardOf);
  const card = makeCard(
    node.id,
    { kind: node.name, text: textOf(node), detail, label: valueOf(node, "label") },
    children,
  );
  return Object.assign(card, {
    remark: node.remark,
    isDisabled: isSet(node, "disabled"),
    hasLink: is(node, "SubTree"),
  });
}

/** @type {WeakMap<Item, Card[]>} */
const known = new WeakMap();

/** @param {Item | undefined} template */
export function cardsOf(template) {
  if (!template) return [];
  const tree = treeOf(template);
  const make = () =>
    tree?.children.length ? tree.children.map(cardOf) : [slot(tree ?? template, "Add the first node")];
  const cards = known.get(template) ?? make();
  known.set(template, cards);
  return cards;
}

export function problemMarks() {
  /** @type {Map<number, Mark>} */
  const marks = new Map();
  for (const { element, severity, message } of state.problems) {
    const earlier = marks.get(element ?? NaN);
    marks.set(element ?? NaN, {
      severity: earlier?.severity === "error" ? "error" : severity,
      message: earlier ? `${earlier.message}\n${message}` : message,
    });
  }
  return marks;
}
