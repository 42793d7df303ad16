// The chosen agent's explanation and blackboard, at the tick that is shown.

/** @import { VariableView } from "./protocol.js" */
import { changed, inTurn } from "../store.js";
import { h, inputOf } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { currentChange, debug, isLinked, order, showTime } from "./session.js";

const TAGS = { own: "", shared: "shared", private: "parameter", constant: "constant", field: "event" };

export function explanation() {
  const lines = debug.view.frame?.lines.map(({ kind, head, rest, place }) =>
    h("p", { class: kind, title: place }, head && h("b", {}, head), rest),
  );
  const change = currentChange();
  const head = change && h("b", {}, `${change.error ? "Error" : "Changed"} at ${showTime(change.time)}:`);
  const cause = change?.why && h("p.cause", { class: change.error && "error" }, head, ` ${change.why}`);
  return h("section.group.why", { "aria-label": "Explanation" }, h("h3", {}, "Why"), cause, lines);
}

/** @type {{ index: number, text: string } | undefined} Typing that has not been sent. The game's values do not replace it. */
let typed;

/**
 * Whatever was typed is sent when the field is left. The `change` event would miss a text that equals the one that the
 * field had when it was entered, which the game may have changed since.
 * @param {number} index
 * @param {string} value
 * @param {(text: string) => unknown} set
 */
function textField(index, value, set) {
  function onblur() {
    const text = typed?.text;
    typed = undefined;
    if (text !== undefined) void set(text);
    changed();
  }
  return {
    value: typed?.index === index ? typed.text : value,
    "data-bound": "",
    spellcheck: "false",
    oninput: (/** @type {Event} */ event) => (typed = { index, text: inputOf(event).value }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && (typed = undefined),
    onblur,
  };
}

/**
 * @param {VariableView} variable
 * @param {number} index
 * @param {string} value
 */
function control({ name, type, values }, index, value) {
  const [agent, tree] = [debug.agent ?? NaN, debug.tree?.id ?? NaN];
  const set = (/** @type {string} */ text) => inTurn(() => order({ do: "set", agent, tree, variable: index, text }));
  if (type === "trigger") {
    return [shown(value), h("button.button", { "aria-label": `Fire ${name}`, onclick: () => set("true") }, "Fire")];
  }
  if (type === "object")
    return [shown(value), value !== "nil" && iconButton("close", `Set ${name} to nil`, () => set("nil"))];
  if (type === "bool") {
    const onchange = (/** @type {Event} */ event) => set(String(inputOf(event).checked));
    return h("input.switch", { type: "checkbox", "aria-label": name, checked: value === "true", onchange });
  }
  if (values) {
    const onchange = (/** @type {Event} */ event) => set(inputOf(event).value);
    const options = values.map((text) => h("option", { value: text }, text));
    return h("select", { "aria-label": name, value: value.slice(1, -1), onchange }, options);
  }
  return h("input.mono", {
    "aria-label": name,
    ...textField(index, type === "string" ? value.slice(1, -1) : value, set),
  });
}

/** @param {string | null} value */
const shown = (value) => h("span.value.mono", { title: value ?? "No condition or score read it" }, value ?? "–");

export function blackboard() {
  const { frame, earlier, agent } = debug.view;
  if (!frame || !debug.tree?.variables.length) return undefined;
  const isEditable = isLinked() && !debug.seek && !agent?.gone;
  const rows = debug.tree.variables.map((variable, index) => {
    if (variable.home === "temporary") return undefined;
    const [value, before] = [frame.values[index], earlier?.[index] ?? null];
    const isChanged = value !== null && before !== null && value !== before;
    const origin = variable.sensor ? "sensor" : TAGS[variable.home];
    return h(
      "div.setting",
      {
        key: index,
        class: isChanged && "changed",
        title: isChanged ? `Was ${before}` : undefined,
        "data-name": variable.name,
      },
      h("span.mono.grow", {}, variable.name),
      origin && h("span.tag", {}, origin),
      isEditable && value !== null && ["own", "shared"].includes(variable.home)
        ? control(variable, index, value)
        : shown(value),
    );
  });
  const hint =
    debug.tree.variables.some(({ home }, index) => home !== "temporary" && frame.values[index] === null) &&
    "It was not chosen then, so only what conditions and scores read is known.";
  const heading = h("h3", {}, "Blackboard");
  return h("section.group.board", { "aria-label": "Blackboard" }, heading, rows, hint && h("p.hint", {}, hint));
}
