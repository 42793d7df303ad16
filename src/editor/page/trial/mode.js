// The mode in which a tree is run without the game.

/** @import { Mode } from "../shell/modes.js" */
import { reportMarks } from "../canvas/cards.js";
import { emptyStage } from "../edit/mode.js";
import { here } from "../location.js";
import { fileList } from "../shell/files.js";
import { modes, switchTo } from "../shell/modes.js";
import { changed, events, inTurn, state } from "../store.js";
import { h, prose } from "../ui/dom.js";
import { log, settings, transport } from "./panels.js";
import { clear, pause, playOrPause, replay, restart, tick, trial } from "./session.js";

/** @type {{ template?: number, revision?: number }} What the trial was last played on. */
let tried = {};

/** @type {number | undefined} */
let selection;

function followEdits() {
  const [template, revision] = [here.template?.id, state.revision];
  const isSameTemplate = template === tried.template;
  if (isSameTemplate && revision === tried.revision) return;
  tried = { template, revision };
  if (!isSameTemplate) selection = undefined;
  void inTurn(() => (isSameTemplate || clear(), replay()));
}

function refusal() {
  const back = h("button.button.primary", { onclick: () => switchTo(modes[0]) }, "Back to editing");
  return h("div.empty", {}, h("h1", {}, "This tree cannot run yet"), h("p", {}, prose(` ${trial.refusal}`)), back);
}

/** The whole reason of the selected node, which its card may have had to cut short. */
function explanation() {
  const reason = trial.frame?.report.nodes.find(({ node }) => node === selection)?.reason;
  return reason && h("div.explanation.floating", {}, reason);
}

/** @type {Mode} */
export const trialMode = {
  title: "Try it",
  scene: () => ({
    name: trial.start ? `trial ${here.template?.id}` : "",
    roots: trial.cards,
    marks: reportMarks(trial.frame?.report),
    hasReasons: true,
    selection,
    select(key) {
      selection = key;
      changed();
    },
  }),
  left: () => [fileList(), log()],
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
