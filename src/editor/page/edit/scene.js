// The open template as cards, with its problems as marks.

/** @import { Card, Mark } from "../canvas/cards.js" */
/** @import { Attribute } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { makeCard } from "../canvas/cards.js";
import { hasRoom, is, isMain, isSet, kindOf, rankField, treeOf, valueOf } from "../model.js";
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

/**
 * @param {Item} node
 * @param {Attribute} field
 */
function showField(node, field) {
  const [{ name, holds, absent }, value] = [field, valueOf(node, field.name)];
  if (holds === "flag") {
    const isUsual = absent !== "refused" && absent.means.shown === value.trim().toLowerCase();
    return isUsual ? "" : isSet(node, name) ? name : `no ${name}`;
  }
  if (holds === "seconds" && Number.isFinite(Number(value))) return `${value} s`;
  return isMain(field) ? value : `${name} ${value}`;
}

/**
 * A card's first line has the node's main attributes, or all of them if it has none of those. The second has the rest.
 * @param {Item} node
 */
function linesOf(node) {
  const fields = kindOf(node)?.attributes ?? [];
  const first = fields.some(isMain) ? fields.filter(isMain) : fields;
  const second = fields.filter((field) => !first.includes(field));
  const show = (/** @type {Attribute[]} */ list) =>
    list.map((field) => valueOf(node, field.name) && showField(node, field)).filter(Boolean);
  const passed = node.attributes.filter(
    ([name]) => node.parameters?.includes(name) || name.toLowerCase() === rankField(node)?.name,
  );
  const text = is(node, "ForEach")
    ? show(first).reverse().join(" in ")
    : show(first).join(is(node, "Set") ? " = " : " ");
  return { text, detail: [...show(second), ...passed.map((pair) => pair.join(" "))].join(" · ") };
}

/**
 * @param {Item} node
 * @returns {Card}
 */
function cardOf(node) {
  const children =
    node.children.length === 0 && hasRoom(node) ? [slot(node, "Add a child")] : node.children.map(cardOf);
  const card = makeCard(node.id, { kind: node.name, ...linesOf(node), label: valueOf(node, "label") }, children);
  return Object.assign(card, {
    id: valueOf(node, "id"),
    remark: node.remark,
    isDisabled: isSet(node, "disabled"),
    hasLink: is(node, "SubTree") && !node.isChosen,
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
