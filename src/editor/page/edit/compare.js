// Marks what differs from the saved file or from git's HEAD, and says what the tree now chooses differently.

/** @import { Mark } from "../canvas/cards.js" */
/** @import { Baseline, ChangeView, Comparison } from "../protocol.js" */
import { Unreachable, request } from "../api.js";
import { goTo, here } from "../location.js";
import { isNode } from "../model.js";
import { addBarItem, addCommands, addDocked, addMarks } from "../shell/features.js";
import { changed, follow, state } from "../store.js";
import { h, prose } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { panel } from "./changes.js";

const BASELINES = { saved: "the saved file", head: "git's HEAD" };

/** @type {Baseline | undefined} */
let baseline;

/** @type {(Comparison & { subject: string }) | undefined} */
let answer;

const subject = () => baseline && here.template && `${baseline} ${here.template.id}`;
const comparison = () => (answer?.subject === subject() ? answer : undefined);

async function compare() {
  const asked = subject();
  const refusal = (/** @type {Error} */ error) =>
    error instanceof Unreachable ? Promise.reject(error) : { changes: [], behavior: [error.message] };
  return { subject: asked, ...(await request("compare", { id: here.template?.id, baseline }).catch(refusal)) };
}

follow(subject, compare, (latest) => (answer = latest));

/** @param {Baseline} [chosen] */
function compareWith(chosen) {
  baseline = chosen;
  changed();
}

const commands = Object.entries(BASELINES).map(([name, words]) => ({
  title: `Compare with ${words}`,
  run: () => compareWith(/** @type {Baseline} */ (name)),
}));

/** @param {ChangeView} change */
function row({ verb, element, text }) {
  const item = state.items.get(element ?? -1);
  const onclick = () => {
    here.node = undefined;
    goTo(item);
    panel.tab = isNode(item) || item === here.template ? "node" : "blackboard";
    changed();
  };
  return (
    text && h(item ? "button.difference-row" : "div.difference-row", { "data-change": verb, onclick }, prose(text))
  );
}

addCommands("Edit", ...commands.map((command) => ({ ...command, keys: [] })));

addMarks("Edit", () => {
  /** @type {(change: ChangeView) => [number, Mark][]} */
  const mark = ({ verb, element, text }) =>
    verb === "removed" || element === null ? [] : [[element, { change: verb, note: text ?? undefined }]];
  return comparison()?.changes.flatMap(mark) ?? [];
});

addBarItem("Edit", () => {
  const onclick = (/** @type {MouseEvent} */ event) => openMenu(event, commands);
  return here.template && h("button.bar-item", { onclick }, icon("compare"), "Compare");
});

addDocked("Edit", () => {
  if (!baseline || !here.template) return undefined;
  const { changes = [], behavior = ["comparing…"] } = comparison() ?? {};
  return h(
    "section.comparison",
    { "aria-label": "Changes" },
    h(
      "header",
      {},
      h("b.grow", {}, `Changes since ${BASELINES[baseline]}`),
      iconButton("close", "Stop comparing", () => compareWith()),
    ),
    h(
      "div.scroll",
      {},
      behavior.map((sentence) => h("p", {}, prose(sentence))),
      changes.map(row),
    ),
  );
});
