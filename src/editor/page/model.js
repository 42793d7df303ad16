// Questions about the files' elements: which are templates, nodes and variables.

/** @import { Catalog, Item, Kind, TreeFile } from "./types.js" */
import { state } from "./store.js";

const kinds = new Map(state.vocabulary.kinds.flatMap((kind) => kind.names.map((name) => [name.toLowerCase(), kind])));

/** @type {(name: string) => Kind | undefined} */
export const kindNamed = (name) => kinds.get(name.toLowerCase());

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
  const [boards, templates, members] = [items(scope?.boards), items(scope?.templates), items(scope?.members)];
  return { variables: scope?.variables ?? [], boards, templates, members };
}

/**
 * The folder's templates by name, those in reach of `user` first. Using one of the others adds an Include.
 * @param {Item | undefined} user
 */
export function templatesFor(user) {
  /** @type {Map<string, Item>} */
  const named = new Map();
  for (const template of [...scopeOf(user).templates, ...[...state.files.values()].flatMap(templatesOf)]) {
    const name = valueOf(template, "name").trim();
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

/** @type {(template: Item | undefined, name: "Variable" | "Parameter") => Item[]} */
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
 * The attributes of a node that its kind does not declare: parameters, and whatever else the file has there.
 * @param {Item} node
 */
export function extraAttributes(node) {
  const fields = [...(kindNamed(node.name)?.attributes ?? []), rankField(node)];
  const known = ["label", "id", "disabled", ...fields.map((field) => field?.name)];
  return node.attributes.filter(([name]) => !known.includes(name.toLowerCase()));
}

/**
 * The `weight` or `score` that a node's parent asks of it.
 * @param {Item} node
 */
export function rankField(node) {
  return kindNamed(node.parent?.name ?? "")?.childAttribute ?? undefined;
}
