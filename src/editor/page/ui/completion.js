// A list of names under a text field, narrowed as one types.

import { h, inputOf, isComposing, isComposingText, patch } from "./dom.js";
import { listStep } from "./popups.js";

/**
 * @typedef {object} Suggestion
 * @property {string} name
 * @property {string} [note]
 * @property {string} [insert] In place of the name.
 * @property {boolean} [isExpected] It is shown before any of it has been typed.
 */

/**
 * @typedef {object} Source
 * @property {"field" | "word" | "braces"} completes The whole field, the word at the caret, or a word after a `{`.
 * @property {(before: string) => Suggestion[]} suggest Is given the text up to that word.
 * @property {() => Suggestion[]} [suggestWhole] For the whole field, while it has no `{`.
 */

const MOST_SHOWN = 8;
const list = document.body.appendChild(document.createElement("div"));
list.className = "completions";
list.role = "listbox";

/** @type {{ input: HTMLInputElement, start: number, end: number, choices: Suggestion[], index: number } | undefined} */
let shown;

/** @type {Parameters<typeof offer> | undefined} What the list answers, even if it is empty, until it is closed. */
let asked;

/**
 * The entries whose names hold `query`, those that start with it first.
 * @template {{ name: string }} T
 * @param {T[]} entries
 * @param {string} query
 */
export function matching(entries, query) {
  const wanted = query.toLowerCase();
  /** @param {T} entry */
  const rank = ({ name }) => (name.toLowerCase() === wanted ? 0 : name.toLowerCase().startsWith(wanted) ? 1 : 2);
  return entries.filter(({ name }) => name.toLowerCase().includes(wanted)).sort((a, b) => rank(a) - rank(b));
}

/**
 * The part of the field that a suggestion would replace, and what may stand there. A string counts as one word.
 * @param {HTMLInputElement} input
 * @param {Source} source
 */
function wordAt({ value, selectionStart }, { completes, suggest, suggestWhole }) {
  const whole = { start: 0, end: value.length, typed: value };
  if (completes === "field") return { ...whole, all: suggest("") };
  if (completes === "braces" && !value.includes("{")) return { ...whole, all: suggestWhole?.() ?? [] };
  const caret = selectionStart ?? 0;
  const [before, after] = [value.slice(0, caret), value.slice(caret)];
  const openString = /^(?:[^'"]|'[^']*'|"[^"]*")*(['"].*)?$/s.exec(before)?.[1];
  const typed = openString ?? /[\p{L}\p{N}_.]*$/u.exec(before)?.[0] ?? "";
  const rest = (openString ? /^[\p{L}\p{N}_]*['"]?/u : /^[\p{L}\p{N}_.]*/u).exec(after)?.[0] ?? "";
  const start = caret - typed.length;
  return { start, end: caret + rest.length, typed: typed.replace(/^"/, "'"), all: suggest(value.slice(0, start)) };
}

/**
 * @param {HTMLInputElement} input
 * @param {Source} source
 * @param {boolean} evenUntyped
 * @param {string} [picked]
 */
function offer(input, source, evenUntyped, picked) {
  const { start, end, typed, all } = wordAt(input, source);
  const wanted = typed || evenUntyped ? all : all.filter(({ isExpected }) => isExpected);
  const choices = /^[\d.]/.test(typed) ? [] : matching(wanted, typed);
  const isComplete = choices.some(({ name }) => name === typed);
  asked = [input, source, evenUntyped];
  // Nothing is picked until an arrow picks it, so that Enter keeps what was typed.
  const index = choices.findIndex(({ name }) => name === picked);
  shown = choices.length > 0 && !isComplete ? { input, start, end, choices, index } : undefined;
  draw();
}

/** Asks the source again, since the names in reach may arrive after the key that wanted them. */
export function refreshCompletions() {
  if (!asked || isComposingText()) return;
  const [input, source, evenUntyped] = asked;
  if (input === document.activeElement) offer(input, source, evenUntyped, shown?.choices[shown.index]?.name);
  else close();
}

function draw() {
  const first = Math.max(0, (shown?.index ?? 0) - MOST_SHOWN + 1);
  const rows = shown?.choices.slice(first, first + MOST_SHOWN).map((choice, index) => {
    /** @param {Event} event */
    const onpointerdown = (event) => {
      event.preventDefault();
      accept(choice);
    };
    const props = { key: choice.name, role: "option", "aria-selected": first + index === shown?.index, onpointerdown };
    return h("div", props, h("span.mono", {}, choice.name), h("span.muted", {}, choice.note));
  });
  patch(list, rows);
  if (!shown) return;
  const box = shown.input.getBoundingClientRect();
  const fitsBelow = box.bottom + list.offsetHeight + 8 < innerHeight;
  list.style.width = `${Math.max(box.width, 240)}px`;
  list.style.right = `${innerWidth - box.right}px`;
  list.style.top = `${fitsBelow ? box.bottom + 4 : box.top - list.offsetHeight - 4}px`;
}

function close() {
  shown = asked = undefined;
  draw();
}

/** @param {Suggestion} choice */
function accept({ name, insert = name }) {
  if (!shown) return;
  const { input, start, end } = shown;
  input.setRangeText(insert, start, end, "end");
  input.dispatchEvent(new Event("input"));
  close();
}

/**
 * The props of a field that reports every change, but not the spelling that an input method shows on the way.
 * @param {(value: string) => unknown} report
 * @param {Source} [source]
 */
export function liveField(report, source) {
  /** @param {InputEvent} event */
  const oninput = (event) => {
    if (event.isComposing) return;
    report(inputOf(event).value);
    const { value, selectionStart } = inputOf(event);
    if (source) offer(inputOf(event), source, value[(selectionStart ?? 0) - 1] === "{");
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (isComposing(event) || !source) return;
    const step = listStep(event);
    const choice = shown?.choices[event.key === "Tab" && inputOf(event).value ? Math.max(shown.index, 0) : shown.index];
    if (step && shown) shown.index = Math.max(0, Math.min(shown.index + step, shown.choices.length - 1));
    else if (step) offer(inputOf(event), source, true);
    else if (choice && (event.key === "Enter" || event.key === "Tab")) accept(choice);
    else if (shown && event.key === "Escape") close();
    else return void (/Arrow|Home|End/.test(event.key) && close());
    event.preventDefault();
    draw();
  };
  /** @param {Event} event */
  const onfocus = (event) =>
    source?.completes === "field" && !inputOf(event).value && offer(inputOf(event), source, true);
  const listeners = { oninput, oncompositionend: oninput, onkeydown, onfocus, onblur: close };
  return { ...listeners, "data-live": "", spellcheck: "false", autocomplete: "off" };
}
