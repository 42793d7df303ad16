// The nodes that can be added, to click or to drag.

/** @import { Choice } from "./picker.js" */
import { here } from "../location.js";
import { inTurnForField, state } from "../store.js";
import { h } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { add, placeForNew, wrap } from "./changes.js";
import { startDrag } from "./drag.js";
import { chip, choices } from "./picker.js";

/** @param {Choice} choice */
function entry({ name, summary, kind, draft }) {
  const canWrap = kind.children !== "none";
  /** @param {MouseEvent} event */
  const onclick = ({ shiftKey }) =>
    inTurnForField(() => (shiftKey && canWrap && here.node ? wrap(here.node, draft) : add(draft, placeForNew())));
  /** @param {PointerEvent} press */
  const onpointerdown = (press) =>
    press.button === 0 &&
    startDrag(press, { name, takes: kind.children }, (drop) => {
      const target = state.items.get(drop.target);
      return drop.side === "around" ? target && wrap(target, draft) : add(draft, drop);
    });
  const title = `${name}: ${summary}${canWrap ? "\nShift+click wraps the selected node in it." : ""}`;
  return h("button.entry", { title, onclick: singleClick(onclick), onpointerdown }, chip(kind), h("span", {}, name));
}

/** It is the largest panel, and few edits change it. */
const drawn = { offered: "", view: h("section") };

export function palette() {
  if (!here.template) return undefined;
  const all = choices();
  const offered = all.map(({ name, summary }) => name + summary).join();
  if (offered === drawn.offered) return drawn.view;
  /** @param {string} group */
  const section = (group) => [
    h("h3", {}, group),
    h("div.entries", {}, all.filter((it) => it.group === group).map(entry)),
  ];
  const groups = [...new Set(all.map((choice) => choice.group))].sort(
    (a, b) => +(b === "Actions") - +(a === "Actions"),
  );
  drawn.offered = offered;
  drawn.view = h(
    "section.palette",
    { "aria-label": "Palette" },
    h("h2", {}, "Nodes"),
    h("div.scroll", {}, groups.map(section)),
  );
  return drawn.view;
}
