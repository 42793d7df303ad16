// The mode in which trees are edited.

/** @import { Mode } from "../shell/modes.js" */
import { canvas } from "../canvas/canvas.js";
import { here, lastingName } from "../location.js";
import { childrenNamed } from "../model.js";
import { addMarks } from "../shell/features.js";
import { fileList } from "../shell/file-list.js";
import { newFile, newTemplate } from "../shell/files.js";
import { perform } from "../shell/keys.js";
import { changed, inTurn, state } from "../store.js";
import { h } from "../ui/dom.js";
import { keepsFocus } from "../ui/focus.js";
import { icon } from "../ui/icons.js";
import { blackboard } from "./blackboard.js";
import { edit, editField, panel } from "./changes.js";
import { commands, onPaste } from "./commands.js";
import { startDrag } from "./drag.js";
import { events } from "./events.js";
import { functions } from "./functions.js";
import { nodePanel, severalPanel } from "./inspector.js";
import { palette } from "./palette.js";
import { problemList } from "./problems.js";
import { cardsOf, problemMarks } from "./scene.js";
import { select, selectedNodes } from "./selection.js";
import { templatePanel } from "./template.js";

/** @param {number} key */
function activate(key) {
  select(key);
  void perform(key < 0 ? commands.add : commands.open.isPossible?.() ? commands.open : commands.edit);
}

/**
 * @param {number} id
 * @param {PointerEvent} press
 */
function drag(id, press) {
  const [node, card] = [state.items.get(id), canvas.layout.boxes.get(id)?.card];
  if (node && card)
    startDrag(
      press,
      { name: `${card.word} ${card.code}`, node },
      (place) => place.side !== "around" && edit({ do: "move", id, place }),
    );
}

function properties() {
  if (selectedNodes().length > 1) return severalPanel(selectedNodes());
  return here.node ? nodePanel(here.node) : here.template && templatePanel(here.template);
}

/** @type {{ tab: typeof panel.tab, title: string, draw: () => import("../ui/dom.js").Content }[]} */
const TABS = [
  { tab: "node", title: "Properties", draw: properties },
  { tab: "blackboard", title: "Blackboard", draw: blackboard },
  { tab: "events", title: "Events", draw: events },
  { tab: "functions", title: "Functions", draw: functions },
];

function right() {
  const root = state.files.get(here.file)?.root;
  if (!root) return undefined;
  const hasBoards = childrenNamed(root, "BlackBoard").length > 0;
  const tabs = here.template ? TABS : TABS.slice(hasBoards ? 1 : 2);
  const shown = tabs.find(({ tab }) => tab === panel.tab) ?? tabs[0];
  const buttons = tabs.map(({ tab, title }) => {
    const onclick = () => ((panel.tab = tab), changed());
    return h("button", { role: "tab", "aria-selected": tab === shown.tab, onclick }, title);
  });
  return [
    h("div.tabs", { role: "tablist", ...keepsFocus }, buttons),
    h("div.scroll", { key: shown.tab === "node" ? here.node?.id : shown.tab, role: "tabpanel" }, shown.draw()),
  ];
}

/** What stands in place of a tree when there is none to show. */
export function emptyStage() {
  const file = state.files.get(here.file);
  if (here.template) return undefined;
  if (file?.error) {
    const advice = "It has been left as it is. Mend it in a text editor, and it will open here.";
    return h(
      "div.empty",
      {},
      h("h1", {}, `${file.path} cannot be read`),
      h("pre", {}, file.error),
      h("p.muted", {}, advice),
    );
  }
  const [title, text] = file
    ? [`${file.path} has no template`, "A file may hold only events, functions and shared variables."]
    : ["No trees here yet", "A tree decides what a unit does next. Make one, then try it without the game."];
  const onclick = () => inTurn(() => (file ? newTemplate(file) : newFile()));
  const button = h("button.button.primary", { onclick }, icon("add"), file ? "New template" : "Make a tree");
  return h("div.empty", {}, h("img", { src: "icon.svg", alt: "" }), h("h1", {}, title), h("p.muted", {}, text), button);
}

const showBlackboard = {
  title: "Switch between properties and blackboard",
  keys: ["B"],
  run() {
    panel.tab = panel.tab === "node" ? "blackboard" : "node";
    changed();
  },
};

addEventListener("paste", onPaste);
addMarks("Edit", () => selectedNodes().map(({ id }) => [id, { isAlsoSelected: true }]));

/** @type {Mode} */
export const editMode = {
  title: "Edit",
  scene: () => ({
    name: `edit ${here.template?.id}`,
    lastingName: `edit ${lastingName()}`,
    roots: cardsOf(here.template),
    marks: problemMarks(),
    selection: here.node?.id,
    select,
    activate,
    drag,
    openRemark: (key) => (select(key), editField("(note)")),
  }),
  left: () => [fileList(), palette()],
  right,
  bottom: problemList,
  over: emptyStage,
  commands: [...Object.values(commands), showBlackboard],
  enter: () => addEventListener("paste", onPaste),
  leave: () => removeEventListener("paste", onPaste),
};
