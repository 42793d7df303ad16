// The fields for what a node passes on: an action's or a subtree's parameters, or an event's fields.

/** @import { Item } from "../types.js" */
import { here } from "../location.js";
import { catalogOf, childrenNamed, declared, eventOf, kindOf, nameOf, scopeOf, targetOf, valueOf } from "../model.js";
import { h } from "../ui/dom.js";
import { singleClick } from "../ui/focus.js";
import { iconButton } from "../ui/icons.js";
import { ask } from "../ui/popups.js";
import { edit, editField } from "./changes.js";
import { dropDownOrExpression, labelled, textInput } from "./fields.js";
import { parameterSource } from "./suggestions.js";
import { setAttribute } from "./typing.js";

/** @typedef {Partial<import("../protocol.js").ParameterDetails> & { type: string }} Parameter */

const TAGS = /** @type {const} */ ([
  ["required", "It cannot be left out."],
  ["live", "Its {expression} is evaluated again on every tick."],
  ["output", "The action writes the variable that is named here."],
]);

/** @type {(item: Item) => [string, Parameter]} */
const fromDeclaration = (item) => [
  nameOf(item),
  {
    type: valueOf(item, "type").toLowerCase(),
    default: valueOf(item, "value") || item.values?.[0],
    values: item.values,
    description: valueOf(item, "description"),
  },
];

/**
 * What the node's action, templates or event declare, by name.
 * @param {Item} node
 * @returns {Map<string, Parameter>}
 */
function expectedParameters(node) {
  const { parameters = {}, details = {} } = catalogOf(node.file).actions[valueOf(node, "behavior")] ?? {};
  const templates = node.isChosen ? scopeOf(here.template).candidatesOf(node) : [targetOf(node)];
  const items = [...templates.flatMap((it) => declared(it, "Parameter")), ...childrenNamed(eventOf(node), "Field")];
  /** @type {[string, Parameter][]} */
  const ofAction = Object.entries(parameters).map(([name, type]) => [name, { type, ...details[name] }]);
  return new Map([...ofAction, ...items.map(fromDeclaration)]);
}

/**
 * @param {Item} node
 * @param {string} name
 * @param {Parameter} parameter
 */
function expectedField(node, name, parameter) {
  const { type, values, output, description } = parameter;
  const usual = String(parameter.default ?? "");
  const source = parameterSource({ type, values, isOutput: output });
  const tags = TAGS.filter(([tag]) => parameter[tag]).map(([tag, title]) => h("span.tag", { title }, tag));
  const input =
    values?.length && !output
      ? dropDownOrExpression(node, name, { options: values, unset: usual && `Default: ${usual}`, source, braces: "{}" })
      : textInput(node, name, { source, placeholder: output ? "{variable}" : usual, class: "mono" });
  return labelled(node, { name, hint: description, aside: h("span.muted", {}, tags, type) }, input);
}

/**
 * @param {Item} node
 * @param {string} name
 */
function otherField(node, name) {
  const aside = iconButton(
    "close",
    `Remove ${name}`,
    singleClick(() => setAttribute(node, name, null)),
  );
  const input = textInput(node, name, { source: parameterSource({}), keepsEmpty: true, class: "mono" });
  return labelled(node, { name, aside }, input);
}

/** @param {Item} node */
function addParameter(node) {
  const add = async (/** @type {string} */ name) =>
    valueOf(node, name) || edit({ do: "set", id: node.id, name, value: "" });
  ask({ title: "New parameter", value: "", verb: "Add" }, add, editField);
}

/**
 * The parameters, and whatever else the file has on the node.
 * @param {Item} node
 * @param {string[]} shown The attributes that have a field elsewhere.
 */
export function parameterFields(node, shown) {
  const kind = kindOf(node);
  const expected = kind?.takesParameters ? expectedParameters(node) : new Map();
  const names = [...new Set([...expected.keys(), ...node.attributes.map(([name]) => name)])];
  const fields = names
    .filter((name) => !shown.includes(name.toLowerCase()))
    .map((name) => (expected.has(name) ? expectedField(node, name, expected.get(name)) : otherField(node, name)));
  const isSend = kind?.attributes.some(({ holds }) => holds === "event");
  if (fields.length === 0 && (isSend || !kind?.takesParameters)) return undefined;
  const title = isSend ? "Fields" : ["Parameters", iconButton("add", "Add a parameter", () => addParameter(node))];
  return h(
    "section.group.parameters",
    {},
    h("h3", {}, kind?.takesParameters ? title : "Other attributes"),
    fields,
    kind?.takesParameters && fields.length > 0 && h("p.hint", {}, "A plain value, or an expression in {braces}."),
  );
}
