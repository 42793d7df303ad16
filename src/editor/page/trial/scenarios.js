// The folder's scenarios: keeping a trial as one, and seeing and accepting what an edit has changed.

/** @import { ScenarioView } from "../protocol.js" */
import { request } from "../api.js";
import { goTo, here } from "../location.js";
import { addBarItem, addCommands, addDocked } from "../shell/features.js";
import { askAndSend } from "../shell/files.js";
import { modeNamed, switchTo } from "../shell/modes.js";
import { sendAndShow } from "../shell/saving.js";
import { changed, follow, inTurn, state } from "../store.js";
import { byId, h, prose } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { openMenu } from "../ui/popups.js";
import { adopt, pause, trial } from "./session.js";

/** @type {ScenarioView[]} */
let played = [];

const hasScenarios = () => [...state.files.values()].some(({ scenarios }) => state.texts.has(scenarios));
const all = () => (hasScenarios() ? played : []);

follow(
  hasScenarios,
  () => request("scenarios"),
  (answer) => (played = answer),
);

/** @type {(scenario: ScenarioView) => boolean} */
const isOwn = ({ template, file }) => (template === null ? file === here.file : template === here.template?.id);

/** @type {(scenario: ScenarioView) => boolean} */
const isOpen = (scenario) => isOwn(scenario) && scenario.name === trial.opened;

/** Those of the open template first. */
const changedOnes = () =>
  all()
    .filter(({ difference }) => difference)
    .sort((a, b) => +isOwn(b) - +isOwn(a));

/** @param {ScenarioView} scenario It is shown at the first tick that differs, or else at its end. */
async function show({ template, name, refusal }) {
  if (refusal) throw new Error(`\`${name}\` cannot run: ${refusal}`);
  const scenario = await request("scenario", { id: template, name });
  goTo(state.items.get(template ?? -1));
  await adopt(scenario);
  trial.opened = name;
  switchTo(modeNamed("Try it"));
  changed();
  byId("canvas").focus();
}

/** @type {(verb: "acceptScenario" | "deleteScenario", scenario: ScenarioView) => import("../protocol.js").Edit} */
const editOf = (verb, { file, name }) => ({ do: verb, id: state.files.get(file)?.root?.id ?? 0, name });

/** @param {ScenarioView[]} scenarios */
function accept(scenarios) {
  const edits = scenarios.map((scenario) => editOf("acceptScenario", scenario));
  return sendAndShow("edit", { do: "several", id: state.files.get(scenarios[0].file)?.root?.id, edits });
}

function keep() {
  pause();
  const [id, scenario] = [here.template?.id, structuredClone(trial.scenario)];
  const text = "It is played again after every edit, and by `behavior-tree test`.";
  const value = trial.opened ?? "";
  askAndSend({ title: "Keep this run as a scenario", text, value, verb: "Keep" }, "edit", (name) => ({
    do: "keepScenario",
    id,
    name,
    scenario,
  }));
}

/** @param {ScenarioView} scenario */
function row(scenario) {
  const { name, file, difference, refusal } = scenario;
  /** @param {MouseEvent} event */
  const showMenu = (event) => {
    event.preventDefault();
    openMenu(event, [
      { title: "Accept the change", run: () => inTurn(() => accept([scenario])), disabled: !difference },
      { title: "Delete", run: () => inTurn(() => sendAndShow("edit", editOf("deleteScenario", scenario))) },
    ]);
  };
  const [tone, sign] = difference ? ["error", "error"] : refusal ? ["warning", "warning"] : ["success", "Check"];
  const title = (refusal ?? difference?.message ?? name).replaceAll("`", "");
  const label = h("span", {}, name, !isOwn(scenario) && h("span.muted", {}, ` ${file}`));
  return h(
    "div.row.scenario",
    { class: tone, "aria-current": isOpen(scenario), oncontextmenu: showMenu },
    h("button.name", { title, onclick: () => inTurn(() => show(scenario)) }, icon(sign), label),
    iconButton("more", `More for ${name}`, showMenu),
  );
}

/** Those of the open template, and all that do not pass. */
export function scenarioList() {
  const rows = all()
    .filter((it) => isOwn(it) || it.difference || it.refusal)
    .map(row);
  const add = trial.start && h("button.quiet", { onclick: keep }, icon("add"), "Keep this run");
  const hint = h("p.hint", {}, "Keep a run, and you are told when an edit changes it.");
  return h(
    "section.scenarios",
    { "aria-label": "Scenarios" },
    h("h2", {}, "Scenarios", add),
    h("div.scroll", {}, rows.length > 0 ? rows : hint),
  );
}

function barItem() {
  const [differing, broken] = [changedOnes(), all().filter(({ refusal }) => refusal)];
  const total = `${all().length} ${all().length === 1 ? "scenario" : "scenarios"}`;
  const [first] = [...differing, ...broken];
  const [tone, sign, text] =
    differing.length > 0
      ? ["error", "error", `${differing.length} of ${total} changed`]
      : broken.length > 0
        ? ["warning", "warning", `${broken.length} of ${total} cannot run`]
        : ["", "Check", total];
  const onclick = () => inTurn(() => (first ? show(first) : switchTo(modeNamed("Try it"))));
  return all().length > 0 && h("button.bar-item", { key: "scenarios", class: tone, onclick }, icon(sign), text);
}

function verdict() {
  const [scenario, next] = [all().find(isOpen), changedOnes().find((it) => !isOpen(it))];
  if (!scenario || !(scenario.difference || next)) return undefined;
  const { name, difference } = scenario;
  /** @type {(title: string, run: () => unknown) => import("../ui/dom.js").View} */
  const button = (title, run) => h("button.button", { key: title, onclick: singleClick(() => inTurn(run)) }, title);
  const text = difference ? [` changed at tick ${difference.tick}. `, prose(difference.message)] : " passes.";
  return h(
    "div.banner",
    { role: "status", class: difference ? "error" : "success" },
    icon(difference ? "error" : "Check"),
    h("span", {}, h("b", {}, name), text),
    difference && button("Accept", () => accept([scenario])),
    next && button("Next", () => show(next)),
  );
}

addBarItem("Edit", barItem);
addDocked("Try it", verdict);
addCommands("Try it", {
  title: "Keep this run as a scenario…",
  keys: ["K"],
  opensField: true,
  isPossible: () => Boolean(trial.start),
  run: keep,
});
addCommands("all", {
  title: "Accept all changed scenarios",
  keys: [],
  isPossible: () => changedOnes().length > 0,
  run: () => accept(changedOnes()),
});
