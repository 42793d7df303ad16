// What the page adds to the types that are generated from Rust's, in protocol.d.ts.

/** @import { ElementView, FileView, KindView } from "./protocol.js" */

/**
 * An XML element, with its parent and its file's path. Its `id` lasts through edits and changes on disk.
 * @typedef {Omit<ElementView, "children"> & { children: Item[], parent: Item | undefined, file: string }} Item
 */

/** @typedef {Omit<FileView, "root"> & { root?: Item }} TreeFile */
/** @typedef {KindView} Kind */
/** @typedef {Omit<import("./protocol.js").Catalog, "version">} Catalog */

/**
 * A node of a compiled tree, whose subtrees are expanded. Nodes are in file order, and named by their index.
 * @typedef {object} CompiledNode
 * @property {string} kind
 * @property {string} text
 * @property {string} detail
 * @property {string | null} label
 * @property {number | null} parent
 */

/** @typedef {"running" | "success" | "failure" | "interrupted"} Status */

/**
 * What the nodes of a compiled tree made of one decision.
 * @typedef {{ clock: number, nodes: { node: number, status: Status | null, reason?: string, brief?: string, since?: number }[] }} Report
 */

export {};
