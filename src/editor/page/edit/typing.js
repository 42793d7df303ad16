// Sends what is typed into a field key by key, and remembers it until the program has answered.

/** @import { Edit } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { attribute } from "../model.js";
import { changed, inTurn, send } from "../store.js";

/** @typedef {Extract<Edit, { do: "set" }>} SetEdit */

/** @type {(item: Item, name: string) => string} */
export const spelling = (item, name) => attribute(item, name)?.[0] ?? name;

/**
 * Counts the visits to fields. What is typed in one visit is undone as one step.
 * It starts from the clock so that a reloaded page does not repeat a count.
 */
let visit = Date.now();
addEventListener("focusin", () => visit++);

let lastTypedIn = 0;

/** The present visit, if anything has been typed in it. */
export const typedVisit = () => (lastTypedIn === visit ? visit : undefined);

/** @type {SetEdit[]} Those without an answer yet, oldest first. The first may be on its way. */
const unanswered = [];

/**
 * An attribute's value as the user last typed it, or else as the file has it.
 * @param {Item} item
 * @param {string} name As the file spells it, or would.
 */
export function typedValue(item, name) {
  const typed = unanswered.findLast((edit) => edit.id === item.id && edit.name === name);
  return (typed ? typed.value : item.attributes.find(([key]) => key === name)?.[1]) ?? "";
}

/**
 * Changes an attribute, or with `null` removes it. It takes its own turn.
 * @param {Item} item
 * @param {string} name As the file spells it, or would.
 * @param {string | null} value
 */
export function setAttribute(item, name, value, { isTyping = false } = {}) {
  if (isTyping) lastTypedIn = visit;
  const waiting = unanswered.length > 1 ? unanswered.at(-1) : undefined;
  // Keys that come faster than the answers share one request.
  if (isTyping && waiting?.typing === visit && waiting.id === item.id && waiting.name === name) {
    waiting.value = value;
    return;
  }
  /** @type {SetEdit} */
  const edit = {
    do: "set",
    id: item.id,
    name,
    value,
    was: typedValue(item, name),
    typing: isTyping ? visit : undefined,
  };
  unanswered.push(edit);
  void inTurn(() =>
    send("edit", edit).finally(() => {
      unanswered.shift();
      changed();
    }),
  );
}
