// What lies over the canvas: which moment of which agent is shown, or why there is none.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { pickRecording } from "./agents.js";
import { titleOf } from "./breakpoints.js";
import { choose, currentSource, debug, nameOf, showTime } from "./session.js";

function welcome() {
  const code = `bt.connect({ port = ${location.port} })

-- At the start of each frame, before any tick:
if not bt.isHeld() then world:update(dt) end`;
  return h(
    "div.empty",
    {},
    h("h1", {}, "No game is connected"),
    h("p.muted", {}, "Add this to the game and run it. Its agents will appear here."),
    h("pre.snippet", {}, code),
    h("button.button", { onclick: pickRecording }, icon("file"), "Open a recording"),
  );
}

function noHistory() {
  const why = "A game sends an agent's history when the agent is chosen, and this one disconnected before that.";
  return h(
    "div.empty",
    {},
    h("h1", {}, "Nothing is known of this agent's ticks"),
    currentSource()?.state === "lost" && h("p.muted", {}, why, " A recording keeps every agent's."),
  );
}

/** The nodes at which the shown agent has reached a breakpoint. */
function hitNodes() {
  const hold = currentSource()?.hold;
  const hits = hold?.hit ? [hold.hit, ...hold.laterHits] : [];
  return hits.filter(([agent]) => agent === debug.agent).map(([, node]) => node);
}

/** @returns {[tone: string, words: string]} */
function situation() {
  const [source, { agent, frame, timeline, isTicking }] = [currentSource(), debug.view];
  const behind = frame && timeline ? timeline.end - frame.time : 0;
  const isRewound = debug.seek && frame?.number !== timeline?.latest;
  if (source?.state === "file") {
    if (isRewound || behind > 0) return ["past", `${showTime(behind)} before the end`];
    return ["past", agent?.gone ? "Destroyed" : source.isFinished ? "End of the recording" : "Its last recorded tick"];
  }
  const isLinked = source?.state === "linked";
  if (isRewound) return ["past", `${showTime(behind)} ${isLinked ? "ago" : "before the end"}`];
  const age = behind > 0 && !isTicking ? `; as it was ${showTime(behind)} earlier` : "";
  if (!isLinked) return ["past", `The game has disconnected${age}`];
  if (source.hold)
    return ["error", hitNodes().length > 0 ? `Held at ${hitNodes().map(titleOf).join(" and ")}` : "Held"];
  if (agent?.gone) return ["past", `Destroyed${age}`];
  if (debug.seek) return ["past", "Rewound"];
  return isTicking ? ["success", "Live"] : ["past", agent ? `Not being ticked${age}` : "Connected"];
}

/** The other agents that reached a breakpoint in the frame that is held. */
function otherHits() {
  const others = debug.view.hitAgents.filter(({ id }) => id !== debug.agent);
  const buttons = others.map((it) =>
    h("button.button", { key: it.id, onclick: () => choose({ agent: it.id }) }, nameOf(it)),
  );
  const title = "Also at a breakpoint";
  return others.length > 0 && h("section.hits.floating", { "aria-label": title }, h("span.muted", {}, title), buttons);
}

export function overCanvas() {
  const { sources, agent, frame } = debug.view;
  if (sources.length === 0) return welcome();
  const [tone, words] = situation();
  const reason = !debug.showsHeat && frame?.report.nodes.find(({ node }) => node === debug.selection)?.reason;
  return [
    agent && !frame && currentSource()?.state !== "linked" && noHistory(),
    h(
      "div.situation.floating",
      { class: tone, role: "status" },
      agent && h("b", {}, nameOf(agent)),
      h("span", {}, words),
    ),
    otherHits(),
    reason && h("div.explanation.floating", {}, reason),
  ];
}
