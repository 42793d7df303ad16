// The mode in which a tree is run without the game.

/** @import { Mode } from "../shell/modes.js" */
import { reportMarks } from "../canvas/cards.js";
import { emptyStage } from "../edit/mode.js";
import { here, lastingName } from "../location.js";
import { fileList } from "../shell/file-list.js";
import { modes, switchTo } from "../shell/modes.js";
import { changed, events, inTurn, state } from "../store.js";
import { h, prose } from "../ui/dom.js";
import "./route.js";
import { log, settings, transport } from "./panels.js";
import { scenarioList } from "./scenarios.js";
import { clear, pause, playOrPause, replay, restart, tick, trial } from "./session.js";

function followEdits() {
  const [template, revision] = [here.template?.id, state.revision];
  const isSameTemplate = template === trial.tried.template;
  if (isSameTemplate && revision === trial.tried.revision) return;
  trial.tried = { template, revision };
  if (!isSameTemplate) trial.selection = undefined;
  void inTurn(() => (isSameTemplate || clear(), replay()));
}

function refusal() {
  const back = h("button.button.primary", { onclick: () => switchTo(modes[0]) }, "Back to editing");
  return h("div.empty", {}, h("h1", {}, "This tree cannot run yet"), h("p", {}, prose(` ${trial.refusal}`)), back);
}

/** The whole reason of the selected node, which its card may have had to cut short. */
function explanation() {
  const reason = trial.frame?.report.nodes.find(({ node }) => node === trial.selection)?.reason;
  return reason && h("div.explanation.floating", {}, reason);
}

/** @type {Mode} */
export const trialMode = {
  title: "Try it",
  scene: () => ({
    name: trial.start ? `trial ${here.template?.id}` : "",
    lastingName: `trial ${lastingName()}`,
    roots: trial.cards,
    marks: reportMarks(trial.frame?.report),
    hasReasons: true,
    selection: trial.selection,
    select(key) {
      trial.selection = key;
      changed();
    },
  }),
  left: () => [fileList(), scenarioList(), log()],
  right: settings,
  bottom: () => trial.start && transport(),
  over: () => emptyStage() ?? (trial.refusal ? refusal() : explanation()),
  commands: [
    { title: "Play or pause", keys: ["Space"], run: playOrPause },
    { title: "Step", keys: ["."], run: () => tick() },
    { title: "Restart", keys: ["R"], run: restart },
  ],
  enter() {
    events.addEventListener("change", followEdits);
  },
  leave() {
    events.removeEventListener("change", followEdits);
    pause();
  },
};
