// The shapes of what the program sends.

/**
 * An XML element. Its `id` lasts through edits around it. `parent` and `file` are filled in on arrival.
 * @typedef {object} Item
 * @property {number} id
 * @property {string} name
 * @property {[string, string][]} attributes
 * @property {Item[]} children
 * @property {string} [remark] The comment above it.
 * @property {Item | undefined} parent
 * @property {string} file
 */

/**
 * @typedef {object} TreeFile
 * @property {string} path
 * @property {number} revision
 * @property {boolean} dirty
 * @property {"changed" | "deleted" | null} conflict What has happened on disk under unsaved edits.
 * @property {string[]} sees The files whose templates and shared variables it may use, itself first.
 * @property {string | null} error Why it cannot be parsed.
 * @property {Item} [root] Left out of an answer when it has not changed.
 */

/** @typedef {{ description?: string, parameters?: Record<string, string> }} Offer */
/** @typedef {{ actions: Record<string, Offer>, sensors: Record<string, Offer>, shared?: Record<string, string> }} Catalog */

/**
 * @typedef {object} Snapshot
 * @property {number} revision
 * @property {string} folder
 * @property {TreeFile[]} files
 * @property {Record<string, Catalog>} catalogs By directory.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/** @typedef {{ snapshot: Snapshot | null, focus?: number | null, notice?: string | null }} Answer */

/**
 * @typedef {object} Problem
 * @property {string} file
 * @property {number} line
 * @property {number | null} element
 * @property {string | null} attribute
 * @property {"error" | "warning"} severity
 * @property {string} message
 */

/** @typedef {{ name: string, summary: string, holds: string, absent: "refused" | { means: { shown: string } } }} Field */

/**
 * @typedef {object} Kind
 * @property {string[]} names The main name first.
 * @property {string} summary
 * @property {"none" | "one" | "many"} children
 * @property {Field[]} attributes
 * @property {Field | null} childAttribute
 */

/** @typedef {{ kinds: Kind[], types: string[], keywords: string[], functions: string[] }} Vocabulary */
/** @typedef {{ name: string, attributes?: [string, string][], children?: Draft[] }} Draft */
/** @typedef {{ side: "before" | "after" | "inside", target: number }} Place */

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
 * @typedef {{ clock: number, nodes: { node: number, status: Status | null, reason?: string, since?: number }[] }} Report
 */

export {};
