// Generated from Rust's types by
// UPDATE_PAGE_TYPES=1 cargo test --features page-types --bin behavior-tree page_types

/**
 * An agent as it is now.
 */
export type AgentView = { id: number, name: string | null, tree: number, doing: string, time: number, gone: boolean, };

export type BreakpointChange = { tree: number, node: number,
/**
 * `None` removes it.
 */
expression: string | null, agent: number | null, };

export type BreakpointView = { node: number, expression: string, agent: number | null,
/**
 * What is wrong with the expression, since the tree was edited.
 */
problem: string | null, };

export type ChangeView = { number: number, time: number, doing: string, why: string, error: boolean, };

export type CompiledNode = { kind: string, text: string, detail: string, label: string | null, parent: number | null,
/**
 * `file:line`
 */
place: string, };

export type DebugOrder = { "do": "pause" } | { "do": "step" } | { "do": "resume" } | { "do": "set", agent: number, tree: number, variable: number, text: string, } | { "do": "break" } & BreakpointChange | { "do": "clearHeat", tree: number, } | { "do": "close" };

export type DebugQuery = {
/**
 * Each tab has an agent of its own watched.
 */
tab: string, source?: number,
/**
 * Set while the page shows another mode, and needs only the sources, the notice and the catalogs.
 */
isHidden: boolean, filter: string, agent?: number,
/**
 * Without it, the latest frame is shown.
 */
seek?: Seek,
/**
 * The tree that the page has already.
 */
tree?: number, heat: boolean, };

export type DebugView = { sources: Array<SourceView>,
/**
 * Whether a game is trying to connect with a module of another release.
 */
hasOtherRelease: boolean, notice: [number, Notice] | null, catalogs: import("../protocol.js").Catalog[], templates: Array<TemplateAgents>, lost: number, agent: AgentView | null,
/**
 * Whether that agent's ticks are coming in.
 */
isTicking: boolean,
/**
 * The agents that the source's hold names.
 */
hitAgents: Array<AgentView>, timeline: Timeline | null, frame: Frame | null,
/**
 * The values to mark changes against.
 */
earlier: Array<string | null> | null,
/**
 * Null if the page has it already.
 */
tree: TreeView | null, heat: Heat | null, breakpoints: Array<BreakpointView>, };

/**
 * An agent at the end of one tick.
 */
export type Frame = { agent: number,
/**
 * Rises with each of the agent's frames. One whose number has come before replaces that one.
 */
number: number, tree: number,
/**
 * The agent's clock, but for restores, which leave this where it is.
 */
time: number,
/**
 * Whether the agent changed its mind in this tick.
 */
change: boolean,
/**
 * Why it did. Empty if that is not known.
 */
cause?: string,
/**
 * Whether the cause is an error.
 */
error?: boolean, doing: string, report: ReportView, lines: Array<Line>,
/**
 * By variable, as text. Unless the agent was watched, only those that conditions and scores read are known.
 */
values: Array<string | null>, };

/**
 * Totals over all agents of a tree, by node.
 */
export type Heat = { tree: number, entries: Array<number>, restarts: Array<number>, laps: Array<number>, nanoseconds: Array<number>, };

/**
 * Why the game's agents are held.
 */
export type Hold = {
/**
 * Counts holds and steps, so that the editor can tell a new one.
 */
number: number,
/**
 * The first agent that reached a breakpoint, and the node. `None` if none did.
 */
hit: [number, number] | null,
/**
 * The others of the same frame.
 */
laterHits: Array<[number, number]>, };

/**
 * It is kept in parts, so that the page can set them off.
 */
export type Line = { kind: LineKind,
/**
 * What the line is about, as in "Running Flee" or "Not Flee:". It may be empty.
 */
head: string,
/**
 * The rest, with the space that divides it from the head.
 */
rest: string,
/**
 * `file:line`
 */
place: string | null, };

export type LineKind = "plain" | "running" | "because" | "passed";

export type NodeView = { node: number,
/**
 * Null for a branch that was only weighed.
 */
status: Status | null, reason?: string,
/**
 * The reason without the node's own expression, if it has one.
 */
brief?: string,
/**
 * When a running action started.
 */
since?: number, };

/**
 * The game's answer to a command.
 */
export type Notice = { text: string, failed: boolean, };

/**
 * What the nodes of a compiled tree made of one decision.
 */
export type ReportView = { clock: number,
/**
 * The nodes that the decision reached or weighed, in file order.
 */
nodes: Array<NodeView>, };

/**
 * Which frame to show.
 */
export type Seek = { "number": number } | { "time": number } | { "before": number } | { "after": number } | { "changeBefore": number } | { "changeAfter": number };

export type SourceState = "linked" | "lost" | "file";

export type SourceView = { id: number, name: string, state: SourceState, hold: Hold | null,
/**
 * Why the game is not running the files that were last saved.
 */
refusal: string | null,
/**
 * Whether it is a recording that has each living agent as it was at the end.
 */
isFinished: boolean, };

export type Status = "running" | "success" | "failure" | "interrupted";

export type TemplateAgents = { name: string, count: number, agents: Array<AgentView>, };

export type Timeline = { start: number, end: number,
/**
 * The times from and to which every tick is known.
 */
watched: Array<[number, number]>,
/**
 * Where the first of those begins.
 */
ticksFrom: number | null, latest: number, changes: Array<ChangeView>, };

/**
 * One version of a template, with its subtrees expanded.
 */
export type TreeView = { id: number, name: string, nodes: Array<CompiledNode>, variables: Array<VariableView>,
/**
 * An encoded [`Outline`], by which a node is found again in another version.
 */
outline: string, };

export type Type = "bool" | "int" | "float" | "string" | "object" | "trigger";

export type VariableHome = "own" | "shared" | "private" | "constant" | "field" | "temporary";

export type VariableView = { name: string, type: Type, home: VariableHome, sensor: string | null,
/**
 * The strings that it may hold. If there are none, it may hold any.
 */
values?: Array<string>, };
