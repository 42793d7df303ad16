// What the page adds to the types that are generated from Rust's, in protocol.d.ts.

/** @import { ElementView, FileView, KindView } from "./protocol.js" */

/**
 * An XML element, with its parent and its file's path. Its `id` lasts through edits and changes on disk.
 * @typedef {Omit<ElementView, "children"> & { children: Item[], parent: Item | undefined, file: string }} Item
 */

/** @typedef {Omit<FileView, "root"> & { root?: Item }} TreeFile */
/** @typedef {KindView} Kind */
/** @typedef {Omit<import("./protocol.js").Catalog, "version">} Catalog */
/** @typedef {import("./protocol.js").CompiledNode} CompiledNode */
/** @typedef {import("./protocol.js").Status} Status */
/** @typedef {import("./protocol.js").ReportView} Report */

export {};
