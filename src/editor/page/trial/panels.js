// The controls of a trial: time, how actions end, and what has happened.

/** @import { Status, TrialCall } from "../protocol.js" */
import { changed, inTurn } from "../store.js";
import { h, inputOf, prose } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { eventGroup, functionGroup, outputRows, showValues, slotGroup, variableGroup } from "./inputs.js";
import { playOrPause, restart, setSeed, tick, trial } from "./session.js";

const STEPS = [1 / 60, 0.1, 0.25, 0.5, 1];

/** @type {[Status, string, string][]} */
const RESULTS = [
  ["running", "more", "keeps running"],
  ["success", "Check", "always succeeds"],
  ["failure", "close", "always fails"],
];

const PAST = { running: "runs", success: "succeeded", failure: "failed", interrupted: "was interrupted" };

const STAGES = {
  received: "arrived",
  sentToSelf: "was sent",
  sentToSquad: "was sent to the others",
  taken: "was taken",
};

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
  const row = h("div.setting", { key: action }, h("span.grow", {}, action), h("div.segments", {}, RESULTS.map(choice)));
  return [row, outputRows(action)];
}

/** @type {(call: TrialCall) => string} */
const parametersOf = ({ parameters }) => showValues(parameters);

/**
 * @param {TrialCall} run
 * @param {number} position
 * @param {TrialCall[]} runs
 */
function runningRow(run, position, runs) {
  const action = run.name;
  const index = runs.slice(0, position).filter(({ name }) => name === action).length;
  /** @type {(title: string, status: Status) => import("../ui/dom.js").View} */
  const button = (title, status) => {
    const onclick = () => inTurn(() => tick({ endings: [{ action, index, status }] }));
    return h("button.button", { class: status, "aria-label": `${title}: ${action}`, onclick }, title);
  };
  return h(
    "div.setting",
    { key: `${action} ${index}` },
    h("span.grow", { title: parametersOf(run) }, h("b", {}, action), " ", h("span.muted", {}, parametersOf(run))),
    button("Succeed", "success"),
    button("Fail", "failure"),
  );
}

export function settings() {
  const { start, frame } = trial;
  if (!start) return undefined;
  const running = frame?.runs.map(runningRow) ?? [];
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
    [eventGroup, variableGroup, functionGroup, slotGroup].map((group) => group(start)),
    h("section.group.results", {}, h("h3", {}, "How each action ends"), start.actions.map(actionRow)),
  );
}

function seedField() {
  /** @param {Event} event */
  const onchange = (event) => {
    const text = inputOf(event).value;
    void inTurn(() => setSeed(text));
  };
  const title = "Decides all chance, as the option of tree:spawn does. Another seed starts the trial again.";
  return h("label.seed", { title }, "Seed", h("input.mono", { value: String(trial.scenario.seed), onchange }));
}

export function transport() {
  const onchange = (/** @type {Event} */ event) => (trial.dt = Number(inputOf(event).value));
  const steps = STEPS.map((dt) => h("option", { value: String(dt) }, dt < 0.1 ? "1/60 s" : `${dt} s`));
  const [name, title] = trial.isPlaying ? ["WaitUntil", "Pause"] : ["play", "Play"];
  return h(
    "div.transport",
    {},
    h("button.button.primary", { onclick: playOrPause }, icon(name), title),
    h("button.button", { onclick: () => inTurn(() => tick()) }, icon("step"), "Step"),
    h("select", { "aria-label": "Seconds in a step", value: String(trial.dt), onchange }, steps),
    h("span.clock.mono", { role: "timer" }, `${(trial.frame?.report.clock ?? 0).toFixed(2)} s`),
    iconButton("Retry", "Restart", () => inTurn(restart)),
    seedField(),
  );
}

export function log() {
  const rows = trial.frame?.log
    .toReversed()
    .map(({ clock, call, status, event }) =>
      h(
        "div.event",
        { "data-status": event ? undefined : (status ?? "running") },
        h("span.mono.muted", {}, clock.toFixed(2)),
        h(
          "span",
          {},
          h("b", {}, call.name),
          ` ${event ? STAGES[event] : status ? PAST[status] : "started"} `,
          h("span.muted.passed", {}, parametersOf(call)),
        ),
      ),
    );
  return h("section.log", { "aria-label": "What happened" }, h("h2", {}, "What happened"), h("div.scroll", {}, rows));
}
