// What games have to say that stays in sight in every mode.

import { changed } from "../store.js";
import { h } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { debug } from "./session.js";

const OTHER_RELEASE = "A game is trying to connect, but its module and this editor are of different releases.";

/** @type {Set<string>} */
const dismissed = new Set();

/** @param {string} text */
function banner(text) {
  const [headline, ...detail] = text.split("\n");
  return h(
    "div.banner.error.refusal",
    { key: text, role: "alert" },
    icon("error"),
    h("span", {}, headline, detail.length > 0 && h("pre", {}, detail.join("\n"))),
    iconButton("close", "Dismiss", () => (dismissed.add(text), changed())),
  );
}

/** A game's refusal of a save is shown for as long as that game runs its old trees, unless it is dismissed. */
export function gameBanner() {
  const { sources, hasOtherRelease } = debug.view;
  const hasSeveral = sources.filter(({ state }) => state === "linked").length > 1;
  const refusals = sources.map(({ name, refusal }) => refusal && (hasSeveral ? `${name}: ${refusal}` : refusal));
  const texts = new Set([...refusals, hasOtherRelease && OTHER_RELEASE].flatMap((text) => text || []));
  for (const text of dismissed) if (!texts.has(text)) dismissed.delete(text);
  return [...texts].filter((text) => !dismissed.has(text)).map(banner);
}
