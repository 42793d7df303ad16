// Which cards are collapsed: down to a depth, or as the browser remembers them.

/** @import { Card } from "./layout.js" */

/** A tree of more cards than this opens as a summary. */
const MOST_UNFOLDED = 80;

export const DEPTHS = [1, 2, 3, 4];

/** @type {(cards: Card[]) => Card[]} */
export const allCards = (cards) => cards.flatMap((card) => [card, ...allCards(card.children)]);

/**
 * The cards from a root down to the one with this key, or none.
 * @param {Card[]} cards
 * @param {number | undefined} key
 * @returns {Card[]}
 */
export function pathTo(cards, key) {
  for (const card of key === undefined ? [] : cards) {
    const below = card.key === key ? [] : pathTo(card.children, key);
    if (card.key === key || below.length > 0) return [card, ...below];
  }
  return [];
}

/**
 * The cards to collapse so that `depth` levels of choices show. A stack of decorators is no level.
 * @param {Card[]} cards
 * @param {number} depth
 * @returns {number[]}
 */
export function foldsAt(cards, depth) {
  return cards.flatMap(({ key, stacks, children }) => {
    const folds = !stacks && depth <= 0 && children.some((child) => child.family !== "slot");
    return [...(folds ? [key] : []), ...foldsAt(children, stacks ? depth : depth - 1)];
  });
}

/**
 * Nothing for a small tree, and for a large one as many levels as can be read at once.
 * @param {Card[]} roots
 * @param {(collapsed: Set<number>) => boolean} fits
 */
export function summary(roots, fits) {
  if (allCards(roots).length <= MOST_UNFOLDED) return new Set();
  const choices = DEPTHS.map((depth) => new Set(foldsAt(roots, depth)));
  return choices.findLast(fits) ?? choices[0];
}

/**
 * Keys last only as long as the program runs, so a stored card goes by what it and its ancestors say.
 * @param {Card[]} cards
 * @returns {[string, number][]}
 */
function names(cards, above = "") {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return cards.flatMap(({ key, word, code, children }) => {
    if (children.length === 0) return [];
    const own = `${above}/${word} ${code}`;
    const name = `${own} ${counts.set(own, (counts.get(own) ?? 0) + 1).get(own)}`;
    return [[name, key], ...names(children, name)];
  });
}

/**
 * @param {string} tree
 * @param {Card[]} roots
 * @param {Set<number>} collapsed
 */
export function rememberFolds(tree, roots, collapsed) {
  const folded = names(roots).filter(([, key]) => collapsed.has(key));
  try {
    localStorage.setItem(`folds ${tree}`, JSON.stringify(folded.map(([name]) => name)));
  } catch {
    // With the browser's storage full, folds last only as long as the page.
  }
}

/**
 * @param {string} tree
 * @param {Card[]} roots
 */
export function recallFolds(tree, roots) {
  const stored = localStorage.getItem(`folds ${tree}`);
  const folded = new Set(JSON.parse(stored ?? "[]"));
  return stored === null ? undefined : new Set(names(roots).flatMap(([name, key]) => (folded.has(name) ? [key] : [])));
}
