// The properties of the selected node, or of the template when there is none.

/** @import { Attribute } from "../protocol.js" */
/** @import { Item, Kind } from "../types.js" */
import { here } from "../location.js";
import {
  catalogOf,
  childrenNamed,
  declared,
  extraAttributes,
  isSet,
  kindNamed,
  rankField,
  targetOf,
  valueOf,
} from "../model.js";
import { renameTemplate } from "../shell/files.js";
import { perform } from "../shell/keys.js";
import { changed, inTurn, send, state } from "../store.js";
import { byId, h, inputOf } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { icon, iconButton } from "../ui/icons.js";
import { ask, showKeys } from "../ui/popups.js";
import { edit, editField } from "./changes.js";
import { commands } from "./commands.js";
import { SOURCES, checkbox, labelled, messages, problemsOf, textInput } from "./fields.js";
import { chip } from "./picker.js";
import { typedVisit, setAttribute } from "./typing.js";

/**
 * Waits until the field is left, as a name on the way to the wanted one may be a template's too.
 * @param {Item} node
 */
function includeTarget({ id }) {
  const typing = typedVisit();
  if (typing === undefined) return;
  void inTurn(() =>
    state.items.has(id) ? send("edit", { do: "includeTarget", id, typing }).finally(changed) : undefined,
  );
}

/**
 * @param {Item} node
 * @param {Attribute} field
 */
function declaredField(node, { name, summary, holds, absent }) {
  if (holds === "flag") return labelled(node, { name }, h("label.check", {}, checkbox(node, name), summary));
  const placeholder = absent === "refused" ? "" : absent.means.shown;
  const source = SOURCES[String(holds)] ?? SOURCES.expression;
  const onfocusout = holds === "template" ? () => includeTarget(node) : undefined;
  const offer = holds === "behavior" ? catalogOf(node.file).actions[valueOf(node, name)] : undefined;
  const input = textInput(node, name, { source, placeholder, class: "mono", onfocusout });
  return labelled(node, { name, hint: offer?.description ?? summary }, input);
}

/**
 * The parameters that the node's action or template declares, by name.
 * @param {Item} node
 */
function expectedParameters(node) {
  const ofAction = Object.entries(catalogOf(node.file).actions[valueOf(node, "behavior")]?.parameters ?? {});
  /** @type {Map<string, { type: string, usual: string }>} */
  const expected = new Map(ofAction.map(([name, type]) => [name, { type, usual: "" }]));
  for (const item of declared(targetOf(node), "Parameter")) {
    expected.set(valueOf(item, "name"), { type: valueOf(item, "type"), usual: valueOf(item, "value") });
  }
  return expected;
}

/** @param {Item} node */
function addParameter(node) {
  const add = async (/** @type {string} */ name) =>
    valueOf(node, name) || edit({ do: "set", id: node.id, name, value: "" });
  ask({ title: "New parameter", value: "", verb: "Add" }, add, editField);
}

/**
 * @param {Item} node
 * @param {boolean} takesParameters
 */
function otherFields(node, takesParameters) {
  const expected = expectedParameters(node);
  const names = [...new Set([...expected.keys(), ...extraAttributes(node).map(([name]) => name)])];
  if (!takesParameters && names.length === 0) return undefined;
  /** @param {string} name */
  const field = (name) => {
    const { type, usual } = expected.get(name) ?? {};
    const aside = type
      ? h("span.muted", {}, type)
      : iconButton(
          "close",
          `Remove ${name}`,
          singleClick(() => setAttribute(node, name, null)),
        );
    const options = { source: SOURCES.parameter, placeholder: usual, keepsEmpty: !type, class: "mono" };
    return labelled(node, { name, aside }, textInput(node, name, options));
  };
  const plus = iconButton("add", "Add a parameter", () => addParameter(node));
  return h(
    "section.group.parameters",
    {},
    h("h3", {}, takesParameters ? ["Parameters", plus] : "Other attributes"),
    names.map(field),
    takesParameters && names.length > 0 && h("p.hint", {}, "A plain value, or an expression in {braces}."),
  );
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
 * A neighbour's template needs no Include under `loadFolder`, so its lack is no problem, but `loadTree` would fail.
 * @param {Item} node
 * @param {Item} target
 */
function includeOffer({ id, file }, target) {
  const sees = (/** @type {string} */ from, /** @type {string} */ to) => state.files.get(from)?.sees.includes(to);
  if (sees(file, target.file) || sees(target.file, file)) return undefined;
  const onclick = () => inTurn(() => send("edit", { do: "includeTarget", id }).finally(changed));
  return [
    h("p.hint", {}, `This file does not include ${target.file}, so it cannot be loaded by itself.`),
    h("button.button", { onclick }, `Include ${target.file}`),
  ];
}

/** @param {Item} node */
function nodePanel(node) {
  const kind = kindNamed(node.name);
  const rank = rankField(node);
  const fields = [...(kind?.attributes ?? []), ...(rank ? [rank] : [])];
  const target = targetOf(node);
  const open = () => perform(commands.open);
  return [
    h(
      "section.group.about",
      {},
      h("div.heading", {}, kind && chip(kind), kindChooser(node, kind)),
      h("p.muted", {}, kind?.summary),
      node.remark && h("p.comment", {}, icon("remark"), node.remark),
      nodeButtons(node),
    ),
    h(
      "section.group.declared",
      {},
      fields.map((field) => declaredField(node, field)),
      messages(
        problemsOf(node).filter(({ attribute }) => attribute === null || attribute.toLowerCase() === "disabled"),
      ),
      target && includeOffer(node, target),
      target && h("button.button", { onclick: open }, icon("jump"), `Open ${valueOf(target, "name")}`),
    ),
    otherFields(node, kind?.takesParameters ?? false),
    h(
      "section.group.pair",
      {},
      labelled(node, { name: "label" }, textInput(node, "label", { placeholder: "For people" })),
      labelled(node, { name: "id" }, textInput(node, "id", { placeholder: "For reloads" })),
    ),
  ];
}

/** @param {Item} template */
function includes(template) {
  /** @param {Item} include */
  const row = (include) => {
    const name = valueOf(include, "filename");
    const remove = singleClick(() => inTurn(() => edit({ do: "remove", id: include.id })));
    return h("div.setting", {}, h("span.grow", {}, name), iconButton("close", `Stop including ${name}`, remove));
  };
  const rows = childrenNamed(template.parent, "Include").map((include) => [
    row(include),
    messages(problemsOf(include)),
  ]);
  return rows.length > 0 && h("section.group.includes", {}, h("h3", {}, "The file includes"), rows);
}

/** @param {Item} template */
function templatePanel(template) {
  const hint = "Templates of one race see the same shared variables.";
  const tips = [commands.add, commands.wrap, commands.edit, commands.moveUp, commands.remove];
  return [
    h(
      "section.group.about",
      {},
      h("div.heading", {}, h("span.chip.subtree", {}, icon("SubTree")), h("b", {}, valueOf(template, "name"))),
      template.remark && h("p.comment", {}, icon("remark"), template.remark),
      labelled(
        template,
        { name: "race", hint },
        textInput(template, "race", { source: SOURCES.race, placeholder: "None" }),
      ),
      messages(problemsOf(template).filter((problem) => problem.attribute?.toLowerCase() !== "race")),
      h("button.button", { onclick: () => renameTemplate(template) }, "Rename the template…"),
    ),
    includes(template),
    h(
      "section.group.tips",
      {},
      h("p.muted", {}, "Select a node to see its properties. Children are tried from the top down."),
      tips.map(({ title, keys }) => h("div.tip", {}, title.replace("…", ""), h("kbd", {}, showKeys(keys[0])))),
    ),
  ];
}

export function inspector() {
  return here.node ? nodePanel(here.node) : here.template && templatePanel(here.template);
}
