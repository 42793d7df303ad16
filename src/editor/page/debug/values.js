// The chosen agent's explanation and blackboard, at the tick that is shown.

/** @import { Variable } from "./types.js" */
import { inTurn } from "../store.js";
import { h, inputOf } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { currentChange, debug, isLinked, order, showTime } from "./session.js";

export function explanation() {
  const lines = debug.view.frame?.explanation.split("\n").map((line) => {
    const [, text, place] = /^\s*(.*?)(?: \(([^()]*:\d+)\))?$/s.exec(line) ?? [];
    const [, head, rest] = /^(Running .*?(?= for |$)|Not .*?:)?(.*)$/s.exec(text) ?? [];
    const kind = line.startsWith(" ") ? "because" : line.startsWith("Running") && "running";
    return h("p", { class: kind, title: place }, head && h("b", {}, head), rest);
  });
  // A Check that passed is in no later explanation, although it is why the branch runs.
  const change = currentChange();
  const isUntold = change?.why && !debug.view.frame?.explanation.includes(change.why);
  const last = isUntold && h("p", {}, h("b", {}, `Changed at ${showTime(change.time)}:`), ` ${change.why}`);
  return h("section.group.why", { "aria-label": "Explanation" }, h("h3", {}, "Why"), lines, last);
}

/**
 * @param {Variable} variable
 * @param {number} index
 * @param {string} value
 */
function control({ name, type }, index, value) {
  /** @param {string} text */
  const set = (text) =>
    inTurn(() => order({ do: "set", agent: debug.agent, tree: debug.tree?.id, variable: index, text }));
  if (type === "trigger") {
    return [shown(value), h("button.button", { "aria-label": `Fire ${name}`, onclick: () => set("true") }, "Fire")];
  }
  if (type === "object")
    return [shown(value), value !== "nil" && iconButton("close", `Set ${name} to nil`, () => set("nil"))];
  if (type === "bool") {
    const onchange = (/** @type {Event} */ event) => set(String(inputOf(event).checked));
    return h("input.switch", { type: "checkbox", "aria-label": name, checked: value === "true", onchange });
  }
  const onchange = (/** @type {Event} */ event) => set(inputOf(event).value);
  const text = type === "string" ? value.slice(1, -1) : value;
  return h("input.mono", { "aria-label": name, value: text, onchange, spellcheck: "false" });
}

/** @param {string | null} value */
const shown = (value) => h("span.value.mono", { title: value ?? "No condition read it in this tick" }, value ?? "–");

export function blackboard() {
  const { frame, earlier, agent } = debug.view;
  if (!frame || !debug.tree?.variables.length) return undefined;
  const isEditable = isLinked() && !debug.seek && !agent?.gone;
  const rows = debug.tree.variables.map((variable, index) => {
    const [value, before] = [frame.values[index], earlier?.[index] ?? null];
    const isChanged = value !== null && before !== null && value !== before;
    const origin = variable.sensor ? "sensor" : { own: "", shared: "shared", private: "parameter" }[variable.home];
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
      isEditable && value !== null && variable.home !== "private" ? control(variable, index, value) : shown(value),
    );
  });
  const hint = frame.values.includes(null) && "Nobody was watching it then, so only what its conditions read is known.";
  const heading = h("h3", {}, "Blackboard");
  return h("section.group.board", { "aria-label": "Blackboard" }, heading, rows, hint && h("p.hint", {}, hint));
}
