// The controls of a trial: time, the variables, how actions end, and what has happened.

/** @import { Status } from "../types.js" */
/** @import { Variable } from "./session.js" */
import { changed, inTurn } from "../store.js";
import { h, inputOf, prose } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { begin, playOrPause, resetVariables, tick, trial, write } from "./session.js";

const STEPS = [1 / 60, 0.1, 0.25, 0.5, 1];

/** @type {[Status, string, string][]} */
const RESULTS = [
  ["running", "more", "keeps running"],
  ["success", "Check", "always succeeds"],
  ["failure", "close", "always fails"],
];

const PAST = { running: "runs", success: "succeeded", failure: "failed", interrupted: "was interrupted" };

/** @param {Variable} variable */
function control(variable) {
  const { id, name, type } = variable;
  const value = (trial.frame ?? trial.start)?.values[id];
  if (type === "trigger") {
    return h("button.button", { "aria-label": `Fire ${name}`, onclick: () => write(variable, "true") }, "Fire");
  }
  if (type === "bool" || type === "object") {
    const checked = type === "bool" ? value === true : value !== null;
    const onchange = (/** @type {Event} */ event) => write(variable, String(inputOf(event).checked));
    const box = h("input.switch", { type: "checkbox", "aria-label": name, checked, onchange });
    return [type === "object" && h("span.muted", {}, checked ? "something" : "nil"), box];
  }
  const onchange = (/** @type {Event} */ event) => write(variable, inputOf(event).value);
  return h("input.mono", { "aria-label": name, value: String(value ?? "NaN"), onchange, spellcheck: "false" });
}

/** @param {Variable} variable */
function variableRow(variable) {
  const origin = variable.sensor ? "sensor" : variable.shared && "shared";
  const title = variable.sensor
    ? `What ${variable.sensor} would say. It is read only as often as in the game.`
    : variable.name;
  const name = h("span.mono.grow", {}, variable.name);
  return h("label.setting", { key: variable.id, title }, name, origin && h("span.tag", {}, origin), control(variable));
}

/** @param {string} action */
function actionRow(action) {
  /** @param {[Status, string, string]} result */
  const choice = ([status, name, meaning]) => {
    const choose = () => {
      trial.results[action] = status;
      changed();
    };
    const isChosen = (trial.results[action] ?? "running") === status;
    return iconButton(name, `${action} ${meaning}`, choose, { key: status, class: status, "aria-pressed": isChosen });
  };
  return h("div.setting", { key: action }, h("span.grow", {}, action), h("div.segments", {}, RESULTS.map(choice)));
}

/** @param {string} action */
function runningRow(action) {
  /** @type {(title: string, status: Status) => import("../ui/dom.js").View} */
  const button = (title, status) => {
    const onclick = () => inTurn(() => tick(trial.dt, {}, { [action]: status }));
    return h("button.button", { class: status, "aria-label": `${title}: ${action}`, onclick }, title);
  };
  return h(
    "div.setting",
    { key: action },
    h("b.grow", {}, action),
    button("Succeed", "success"),
    button("Fail", "failure"),
  );
}

export function settings() {
  const { start, frame } = trial;
  if (!start) return undefined;
  const reset = iconButton("undo", "Back to the starting values", () => inTurn(resetVariables));
  const running = [...new Set(frame?.running)].map(runningRow);
  const ended =
    frame?.status && frame.status !== "running" && `The tree ${PAST[frame.status]}. The next step starts it again.`;
  return h(
    "div.scroll",
    { key: "trial" },
    h(
      "section.group.now",
      { "aria-label": "Running now" },
      h("h3", {}, "Running now"),
      running.length > 0 ? running : h("p.setting.muted", {}, ended || "No action."),
      frame?.fault && h("p.problem.error", {}, prose(frame.fault)),
    ),
    start.variables.length > 0 &&
      h("section.group.values", {}, h("h3", {}, "Variables", reset), start.variables.map(variableRow)),
    h("section.group.results", {}, h("h3", {}, "How each action ends"), start.actions.map(actionRow)),
  );
}

export function transport() {
  const onchange = (/** @type {Event} */ event) => (trial.dt = Number(inputOf(event).value));
  const steps = STEPS.map((dt) => h("option", { value: String(dt) }, dt < 0.1 ? "1/60 s" : `${dt} s`));
  const [name, title] = trial.isPlaying ? ["WaitUntil", "Pause"] : ["play", "Play"];
  return h(
    "div.transport",
    {},
    h("button.button.primary", { onclick: playOrPause }, icon(name), title),
    h("button.button", { onclick: () => inTurn(() => tick(trial.dt)) }, icon("step"), "Step"),
    h("select", { "aria-label": "Seconds in a step", value: String(trial.dt), onchange }, steps),
    h("span.clock.mono", { role: "timer" }, `${(trial.frame?.report.clock ?? 0).toFixed(2)} s`),
    iconButton("Retry", "Restart", () => inTurn(begin)),
  );
}

export function log() {
  const rows = trial.log.map(({ key, clock, action, status }) =>
    h(
      "div.event",
      { key, "data-status": status ?? "running" },
      h("span.mono.muted", {}, clock.toFixed(2)),
      h("span", {}, h("b", {}, action), ` ${status ? PAST[status] : "started"}`),
    ),
  );
  return h("section.log", { "aria-label": "What happened" }, h("h2", {}, "What happened"), h("div.scroll", {}, rows));
}
