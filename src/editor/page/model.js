// Questions about the files' elements: which are templates, nodes and variables.

/** @import { Catalog, Item, Kind, TreeFile } from "./types.js" */
import { state } from "./store.js";

const kinds = new Map(state.vocabulary.kinds.flatMap((kind) => kind.names.map((name) => [name.toLowerCase(), kind])));

/** @type {(name: string) => Kind | undefined} */
export const kindNamed = (name) => kinds.get(name.toLowerCase());

/** @type {(node: Item | undefined) => Kind | undefined} */
export const kindOf = (node) => (node?.isChosen ? state.vocabulary.chosenSubtree : kindNamed(node?.name ?? ""));

/**
 * Whether a node says little without this attribute, so that it is asked for at once and stands first on the card.
 * @param {import("./protocol.js").Attribute} field
 */
export const isMain = ({ name, absent }) => absent === "refused" || name === "expression";

/** @type {(item: Item | undefined, name: string) => boolean} */
export const is = (item, name) => item?.name.toLowerCase() === name.toLowerCase();

/** @type {(item: Item | undefined, name: string) => Item[]} */
export const childrenNamed = (item, name) => item?.children.filter((child) => is(child, name)) ?? [];

/** @type {(item: Item | undefined, name: string) => [string, string] | undefined} */
export const attribute = (item, name) => item?.attributes.find(([key]) => key.toLowerCase() === name.toLowerCase());

/** @type {(item: Item | undefined, name: string) => string} */
export const valueOf = (item, name) => attribute(item, name)?.[1] ?? "";

/** @type {(item: Item, name: string) => boolean} */
export const isSet = (item, name) => valueOf(item, name).trim().toLowerCase() === "true";

/** @type {(file: TreeFile | undefined) => Item[]} */
export const templatesOf = (file) => childrenNamed(file?.root, "BehaviorTemplate");

/** @type {(file: TreeFile | undefined) => string[]} Its own path, and those of its scripts and its scenarios. */
export const pathsOf = (file) => (file ? [file.path, file.scenarios, ...Object.values(file.scripts)] : []);

/** @type {(item: Item) => boolean} */
export const isAction = (item) => kindOf(item)?.family === "action";

/** @type {(item: Item | undefined, ancestor: Item | undefined) => boolean} */
export const isWithin = (item, ancestor) =>
  item !== undefined && (item === ancestor || isWithin(item.parent, ancestor));

/** @type {(template: Item | undefined) => Item | undefined} */
export const treeOf = (template) => childrenNamed(template, "BehaviorTree")[0];

/** @type {(item: Item | undefined, name: string) => Item | undefined} */
export const closest = (item, name) => (!item || is(item, name) ? item : closest(item.parent, name));

/** @type {(item: Item | undefined) => boolean} */
export const isNode = (item) => closest(item?.parent, "BehaviorTree") !== undefined;

/** @type {(item: Item) => Item[]} */
export const descendants = (item) => [item, ...item.children.flatMap(descendants)];

/** @type {(item: Item | undefined) => boolean} */
export const takesMany = (item) => item !== undefined && kindNamed(item.name)?.children === "many";

/**
 * Whether another child may be added.
 * @param {Item} item
 */
export function hasRoom(item) {
  const takesOne = is(item, "BehaviorTree") || kindNamed(item.name)?.children === "one";
  return takesMany(item) || (takesOne && item.children.length === 0);
}

/**
 * What the loader says that a template can refer to. It is known only for the open one.
 * @param {Item | undefined} template
 */
export function scopeOf(template) {
  const scope = state.scope?.template === template?.id ? state.scope : undefined;
  const items = (/** @type {number[]} */ ids = []) => ids.flatMap((id) => state.items.get(id) ?? []);
  return {
    variables: scope?.variables ?? [],
    boards: items(scope?.boards),
    templates: items(scope?.templates),
    members: items(scope?.members),
    events: items(scope?.events),
    functions: items(scope?.functions),
    declaring: scope?.declaring ?? [],
    unincluded: scope?.unincluded ?? [],
    heardAt: (/** @type {Item | undefined} */ node) => scope?.heard[node?.id ?? -1] ?? [],
    candidatesOf: (/** @type {Item} */ node) => items(scope?.candidates[node.id]),
  };
}

/** @type {(item: Item | undefined) => string} */
export const nameOf = (item) => valueOf(item, "name").trim();

/**
 * The events or the functions of a file, then the others that the loader finds for its template.
 * @param {"Event" | "Function"} element
 * @param {{ file: string, template: Item | undefined }} place
 */
export function declaredFor(element, { file, template }) {
  const own = childrenNamed(state.files.get(file)?.root, element);
  const found = element === "Event" ? scopeOf(template).events : scopeOf(template).functions;
  return [...own, ...found.filter((item) => item.file !== file)];
}

/**
 * The event that an On or a Send names.
 * @param {Item} node
 */
export function eventOf(node) {
  const field = kindOf(node)?.attributes.find(({ holds }) => holds === "event");
  const events = field && declaredFor("Event", { file: node.file, template: closest(node, "BehaviorTemplate") });
  return events?.find((event) => nameOf(event) === valueOf(node, field?.name ?? "").trim());
}

/**
 * The folder's templates by name, those in reach of `user` first. Using one of the others adds an Include.
 * @param {Item | undefined} user
 */
export function templatesFor(user) {
  /** @type {Map<string, Item>} */
  const named = new Map();
  for (const template of [...scopeOf(user).templates, ...[...state.files.values()].flatMap(templatesOf)]) {
    const name = nameOf(template);
    if (name && !named.has(name)) named.set(name, template);
  }
  return named;
}

/**
 * The template that a SubTree names.
 * @param {Item | undefined} node
 */
export function targetOf(node) {
  if (!is(node, "SubTree")) return undefined;
  return templatesFor(closest(node, "BehaviorTemplate")).get(valueOf(node, "template").trim());
}

/** @type {(template: Item | undefined, name: "Variable" | "Parameter" | "Constant") => Item[]} */
export const declared = (template, name) =>
  childrenNamed(template, "BlackBoard").flatMap((board) => childrenNamed(board, name));

/** @type {(path: string) => string} */
export const directoryOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/**
 * @param {string} path
 * @returns {Catalog}
 */
export function catalogOf(path) {
  const [saved, live] = [state.catalogs[directoryOf(path)], state.liveCatalog];
  return {
    actions: { ...saved?.actions, ...live?.actions },
    sensors: { ...saved?.sensors, ...live?.sensors },
    functions: { ...saved?.functions, ...live?.functions },
    shared: { ...saved?.shared, ...live?.shared },
  };
}

/**
 * The descriptions of the game's actions, by name. Without a catalog, the names that the folder already uses.
 * @param {string} path
 */
export function actionsOf(path) {
  const offers = Object.entries(catalogOf(path).actions);
  if (offers.length > 0) return new Map(offers.map(([name, offer]) => [name, offer.description ?? ""]));
  const used = new Set([...state.items.values()].map((item) => valueOf(item, "behavior")).filter(Boolean));
  return new Map([...used].sort().map((name) => [name, ""]));
}

/**
 * The `weight` or `score` that a node's parent asks of it.
 * @param {Item} node
 */
export function rankField(node) {
  return kindNamed(node.parent?.name ?? "")?.childAttribute ?? undefined;
}
