// The left panel: which game or recording is shown, and its agents.

/** @import { AgentView, SourceView } from "./protocol.js" */
import { inTurn } from "../store.js";
import { h, inputOf } from "../ui/dom.js";
import { iconButton } from "../ui/icons.js";
import { choose, currentSource, debug, nameOf, openRecording, order, revealOnce } from "./session.js";

const STATES = { linked: "", lost: " (disconnected)", file: " (recording)" };

export function pickRecording() {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => [...(picker.files ?? [])].forEach((file) => inTurn(() => openRecording(file)));
  picker.click();
}

function sourcePicker() {
  const source = currentSource();
  /** @param {SourceView} it */
  const option = (it) => h("option", { key: it.id, value: String(it.id) }, it.name + STATES[it.state]);
  const onchange = (/** @type {Event} */ event) => choose({ source: Number(inputOf(event).value) });
  const props = { "aria-label": "Game or recording", value: String(debug.source), onchange };
  return h(
    "div.source",
    {},
    h("select", props, debug.view.sources.map(option)),
    source?.state !== "linked" && iconButton("close", "Close it", () => inTurn(() => order({ do: "close" }))),
    iconButton("file", "Open a recording", pickRecording),
  );
}

/** @param {AgentView} agent */
function row(agent) {
  const props = {
    key: agent.id,
    class: agent.gone && "gone",
    "aria-label": nameOf(agent),
    "aria-current": agent.id === debug.agent,
    onclick: () => choose({ agent: agent.id }),
  };
  const doing = agent.gone ? "destroyed" : agent.doing || "nothing";
  return h("button.row.agent", props, h("span.who", {}, nameOf(agent)), h("span.doing", {}, doing));
}

export function agentList() {
  const { sources, templates, lost } = debug.view;
  if (sources.length === 0) return undefined;
  const oninput = (/** @type {Event} */ event) => choose({ filter: inputOf(event).value });
  const filter = {
    placeholder: "Filter by name or action",
    "aria-label": "Filter agents",
    value: debug.filter,
    oninput,
  };
  const groups = templates.map(({ name, count, agents }) => [
    h("h3", { key: `template ${name}` }, h("span.grow", {}, name), count),
    agents.map(row),
    count > agents.length &&
      h("p.hint", { key: `more ${name}` }, `${count - agents.length} more. Filter to find them.`),
  ]);
  revealOnce("agent", debug.view.agent?.id, ".agent[aria-current=true]");
  const none = debug.filter ? "No agent matches." : "No agents yet.";
  return h(
    "section.agents",
    { "aria-label": "Agents" },
    sourcePicker(),
    h("input", { ...filter, spellcheck: "false" }),
    h("div.scroll", {}, groups.length > 0 ? groups : h("p.hint", {}, none)),
    lost > 0 && h("p.hint", {}, `The game ran too fast for ${lost} decisions to be kept.`),
  );
}
