// The shapes of what the program sends about games and recordings.

/** @import { Catalog, CompiledNode, Report } from "../types.js" */

/** @typedef {{ number: number, hit: [agent: number, node: number] | null }} Hold */
/** @typedef {{ id: number, name: string, state: "linked" | "lost" | "file", hold: Hold | null }} Source */
/** @typedef {{ id: number, name: string | null, tree: number, doing: string, time: number, gone: boolean }} Agent */
/** @typedef {{ name: string, type: string, home: "own" | "shared" | "private", sensor: string | null }} Variable */
/** @typedef {{ id: number, name: string, nodes: (CompiledNode & { place: string })[], variables: Variable[] }} Tree */
/** @typedef {{ number: number, time: number, doing: string, why: string }} Change */
/** @typedef {{ start: number, end: number, ticksFrom: number | null, latest: number, changes: Change[] }} Timeline */
/** @typedef {{ node: number, expression: string, agent: number | null, problem: string | null }} Breakpoint */

/** @typedef {Record<"entries" | "restarts" | "laps" | "nanoseconds", number[]>} Heat Each by node. */

/** @typedef {Partial<Record<"number" | "time" | "before" | "after" | "changeBefore" | "changeAfter", number>>} Seek */

/**
 * An agent at the end of one tick.
 * @typedef {object} Frame
 * @property {number} number
 * @property {number} tree
 * @property {number} time
 * @property {string} doing
 * @property {Report} report
 * @property {string} explanation
 * @property {(string | null)[]} values By variable. Null where it is not known.
 */

/**
 * @typedef {object} DebugView
 * @property {Source[]} sources
 * @property {[number, { text: string, failed: boolean }] | null} [notice]
 * @property {Catalog[]} catalogs
 * @property {{ name: string, count: number, agents: Agent[] }[]} templates
 * @property {number} lost
 * @property {Agent | null} [agent]
 * @property {Timeline | null} [timeline]
 * @property {Frame | null} [frame]
 * @property {(string | null)[] | null} [earlier]
 * @property {Tree | null} [tree] Left out when the page has it already.
 * @property {Heat | null} [heat]
 * @property {Breakpoint[]} breakpoints
 */

export {};
