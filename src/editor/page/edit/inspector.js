// The properties of the selected node.

/** @import { Attribute } from "../protocol.js" */
/** @import { Item, Kind } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, eventOf, isSet, kindOf, nameOf, rankField, scopeOf, targetOf, valueOf } from "../model.js";
import { perform } from "../shell/keys.js";
import { inTurn, state } from "../store.js";
import { byId, h, inputOf, withCode } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { showKeys } from "../ui/popups.js";
import { edit, editHere } from "./changes.js";
import { commands, openTemplate } from "./commands.js";
import {
  checkbox,
  dropDown,
  dropDownOrExpression,
  labelled,
  messages,
  noteInput,
  problemsOf,
  textInput,
} from "./fields.js";
import { parameterFields } from "./parameters.js";
import { chip } from "./picker.js";
import { extractSubtree } from "./rework.js";
import { SOURCES, expressionSource, quote, readable } from "./suggestions.js";
import { includeOffer } from "./template.js";
import { typedVisit } from "./typing.js";

/**
 * Waits until the field is left, as a name on the way to the wanted one may be another file's too.
 * @param {Item} node
 */
function includeTarget({ id }) {
  const typing = typedVisit();
  if (typing !== undefined)
    void inTurn(() => (state.items.has(id) ? editHere({ do: "includeTarget", id, typing }) : undefined));
}

/**
 * @param {Item} node
 * @param {Attribute} field
 */
function declaredInput(node, { name, summary, holds, absent }) {
  const usual = absent === "refused" ? "" : absent.means.shown;
  if (holds === "flag") return h("label.check", {}, checkbox(node, name, { usual: usual === "true" }), summary);
  if (typeof holds === "object") {
    return dropDown(node, name, {
      options: holds.word,
      ...(holds.word.includes(usual) ? { usual } : { unset: usual }),
    });
  }
  const values = holds === "value" ? readable().find((it) => it.name === valueOf(node, "variable").trim())?.values : [];
  if (values?.length) {
    const source = expressionSource(values);
    return dropDownOrExpression(node, name, { options: values.map(quote), unset: "", source, braces: "" });
  }
  const source = SOURCES[name === "among" ? name : holds] ?? expressionSource();
  const namesFile = holds === "template" || holds === "event" || name === "among";
  const onfocusout = namesFile ? () => includeTarget(node) : undefined;
  return textInput(node, name, { source, placeholder: usual, class: "mono", onfocusout });
}

/**
 * The description of the action, the template or the event that a field names.
 * @param {Item} node
 * @param {Attribute} field
 */
function descriptionOf(node, { name, holds }) {
  if (holds === "behavior") return catalogOf(node.file).actions[valueOf(node, name)]?.description;
  return valueOf(holds === "template" ? targetOf(node) : holds === "event" ? eventOf(node) : undefined, "description");
}

/**
 * @param {Item} node
 * @param {Attribute} field
 */
function declaredField(node, field) {
  const { name, holds, summary } = field;
  const hint = holds === "flag" ? undefined : descriptionOf(node, field) || summary;
  return labelled(node, { name, hint }, declaredInput(node, field));
}

/**
 * The kind's name, which can be changed to another that takes the same children.
 * @param {Item} node
 * @param {Kind | undefined} kind
 */
function kindChooser(node, kind) {
  const others = state.vocabulary.kinds.filter((other) => !kind || other.children === kind.children);
  const value = kind?.names[0] ?? node.name;
  const names = [...new Set([...others.map((other) => other.names[0]), value])];
  /** @param {Event} event */
  const onchange = (event) => {
    const name = inputOf(event).value;
    void inTurn(() => edit({ do: "changeKind", id: node.id, name }));
  };
  return h(
    "select.kind",
    { "aria-label": "Kind", value, onchange },
    names.map((name) => h("option", {}, name)),
  );
}

/** @param {Item} node */
function nodeButtons(node) {
  /** @type {(name: string, command: import("../shell/keys.js").Command, props?: object) => import("../ui/dom.js").View} */
  const button = (name, command, props) => {
    const label = command.title.replace("…", "");
    const title = `${label} (${showKeys(command.keys[0])})`;
    const run = () => {
      byId("canvas").focus();
      void perform(command);
    };
    const onclick = command === commands.moveUp || command === commands.moveDown ? run : singleClick(run);
    return iconButton(name, label, onclick, { title, disabled: !command.isPossible?.(), ...props });
  };
  return h(
    "div.toolbar",
    {},
    button("add", commands.add),
    button("wrap", commands.wrap),
    button("copy", commands.duplicate),
    button("up", commands.moveUp),
    button("down", commands.moveDown),
    button("disable", commands.disable, { "aria-pressed": isSet(node, "disabled") }),
    button("trash", commands.remove),
  );
}

/**
 * The ways to the templates that a node runs, and the Includes that it lacks.
 * @param {Item} node
 */
function links(node) {
  const targets = node.isChosen ? scopeOf(here.template).candidatesOf(node) : [targetOf(node) ?? []].flat();
  const files = new Set([...targets, eventOf(node) ?? []].flat().map(({ file }) => file));
  const link = (/** @type {Item} */ target) =>
    h("button.button", { onclick: () => openTemplate(target) }, icon("jump"), `Open ${nameOf(target)}`);
  return [[...files].map(includeOffer), targets.map(link)];
}

/** @param {Item} node */
export function nodePanel(node) {
  const kind = kindOf(node);
  const rank = rankField(node);
  const fields = [...(kind?.attributes ?? []), ...(rank ? [rank] : [])];
  return [
    h(
      "section.group.about",
      {},
      h("div.heading", {}, kind && chip(kind), kindChooser(node, kind)),
      h("p.muted", {}, kind && withCode(kind.summary)),
      nodeButtons(node),
    ),
    h(
      "section.group.declared",
      {},
      fields.map((field) => declaredField(node, field)),
      messages(
        problemsOf(node).filter(({ attribute }) => attribute === null || attribute.toLowerCase() === "disabled"),
      ),
      links(node),
    ),
    parameterFields(node, ["label", "id", "disabled", ...fields.map(({ name }) => name)]),
    h(
      "section.group.pair",
      {},
      labelled(node, { name: "label" }, textInput(node, "label", { placeholder: "For people" })),
      labelled(node, { name: "id" }, textInput(node, "id", { placeholder: "For reloads" })),
    ),
    h("section.group", {}, labelled(node, { name: "note" }, noteInput(node))),
  ];
}

/** @param {Item[]} nodes */
export function severalPanel(nodes) {
  const { wrap, copy, cut, disable, remove } = commands;
  /** @param {import("../shell/keys.js").Command} command */
  const row = (command) => {
    const onclick = singleClick(() => (byId("canvas").focus(), perform(command)));
    return h("button.setting", { onclick }, h("span.grow", {}, command.title), h("kbd", {}, showKeys(command.keys[0])));
  };
  const rows = [extractSubtree, wrap, copy, cut, disable, remove].map(row);
  return h("section.group", {}, h("h3", {}, `${nodes.length} nodes are selected`), rows);
}
