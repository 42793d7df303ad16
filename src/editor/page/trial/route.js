// "How do I get here?": a trial that leads to the selected node.

/** @import { Route } from "../protocol.js" */
/** @import { Item } from "../types.js" */
import { request } from "../api.js";
import { canvas } from "../canvas/canvas.js";
import { onNode } from "../edit/commands.js";
import { addCommands } from "../shell/features.js";
import { modeNamed, switchTo } from "../shell/modes.js";
import { toast } from "../ui/popups.js";
import { adopt, trial } from "./session.js";

/** @param {Item} node */
async function showRoute({ id }) {
  /** @type {Route} */
  const { scenario, node, situation } = await request("route", { id });
  await adopt(scenario);
  trial.selection = node;
  switchTo(modeNamed("Try it"));
  canvas.zoomTo(node);
  const ticks = scenario.steps.length;
  toast(`a new agent gets here ${situation}${ticks > 1 ? `, in ${ticks} ticks; see what happened on the left` : ""}`);
}

addCommands("Edit", { ...onNode("How do I get here?", ["H"], showRoute), menu: "inspect" });
