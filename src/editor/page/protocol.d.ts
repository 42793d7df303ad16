// Generated from Rust's types by
// UPDATE_PAGE_TYPES=1 cargo test --features page-types --bin behavior-tree page_types

/**
 * What leaving an attribute out means.
 */
export type Absent = "refused" | { "means": { shown: string, } };

export type Answer = {
/**
 * `None` if nothing has changed.
 */
snapshot: Snapshot | null, focus: number | null, notice: string | null, };

export type Attribute = { name: string, summary: string, holds: Holds,
/**
 * Whether it is evaluated on every tick, where `random` is refused, or once on entry.
 */
everyTick: boolean, absent: Absent, };

export type Baseline = "saved" | "head";

export type Catalog = { version: number, actions: { [key in string]: Offer }, sensors: { [key in string]: Offer }, functions?: { [key in string]: Offer },
/**
 * The variables of the shared blackboard that the game passes in.
 */
shared?: { [key in string]: Type }, };

export type ChangeVerb = "added" | "removed" | "moved" | "edited";

export type ChangeView = { verb: ChangeVerb,
/**
 * `None` if it was removed.
 */
element: number | null, text: string | null, };

export type Children = "none" | "one" | "many";

export type Comparison = { changes: Array<ChangeView>,
/**
 * What the two versions choose differently, with their subtrees.
 */
behavior: Array<string>, };

export type CompiledNode = { kind: string, text: string, detail: string, label: string | null, parent: number | null,
/**
 * `file:line`
 */
place: string, };

/**
 * What each side has made of one element, as XML. `None` where it was deleted.
 */
export type Conflict = { element: number, mine: string | null, theirs: string | null, };

/**
 * Where an element goes, relative to another.
 */
export type Destination = { "side": "before", "target": number } | { "side": "after", "target": number } | { "side": "inside", "target": number };

export type DiskChange = "changed" | "deleted";

/**
 * An element that is not in a file yet.
 */
export type Draft = { name: string, attributes?: Array<[string, string]>, children?: Array<Draft>, };

/**
 * Edits that have the same `typing` were made in one visit to a field, and are undone together.
 */
export type Edit = { "do": "add", place: Destination, draft: Draft, } | { "do": "paste", place: Destination, text: string,
/**
 * The template that the nodes were copied from, whose declarations are preferred.
 */
from?: number, } | { "do": "move", id: number, place: Destination, } | { "do": "duplicate", id: number, } | { "do": "wrap", id: number, draft: Draft,
/**
 * Siblings that go into the wrapper too.
 */
others?: Array<number>, } | { "do": "unwrap", id: number, } | { "do": "remove", id: number, } | { "do": "changeKind", id: number, name: string, } | { "do": "set", id: number, name: string, value: string | null,
/**
 * The value that the user typed over. The edit is refused if someone else has changed that meanwhile.
 */
was?: string, typing?: number, } | { "do": "rename", id: number, name: string,
/**
 * As for `Set`.
 */
was?: string, } | { "do": "addShared", id: number, draft: Draft, } | { "do": "addTemplate", id: number, name: string, } | { "do": "include", id: number, path: string, } | { "do": "includeTarget", id: number, typing?: number, } | { "do": "several", id: number, edits: Array<Edit>, } | { "do": "setNote", id: number, text: string, } | { "do": "declare", id: number, draft: Draft, } | { "do": "extract", id: number, name: string, others?: Array<number>, } | { "do": "nameNumber", id: number, index: number, name: string, form: NumberForm, } | { "do": "duplicateTemplate", id: number, name: string, } | { "do": "renameAction", id: number, name: string, } | { "do": "makeScript", id: number, } | { "do": "writeScript", id: number, text: string, was: string, typing?: number, } | { "do": "keepScenario", id: number, name: string, scenario: Scenario, } | { "do": "acceptScenario", id: number, name: string, } | { "do": "deleteScenario", id: number, name: string, };

export type ElementView = { id: number, name: string, attributes: Array<[string, string]>, children: Array<ElementView>,
/**
 * The comment above it.
 */
remark?: string,
/**
 * Whether it is a SubTree whose template a variable chooses.
 */
isChosen?: boolean,
/**
 * The names of the attributes that a node passes on to its action, its template or its event.
 */
parameters?: Array<string>,
/**
 * The items of its `values`.
 */
values?: Array<string>, };

/**
 * Ends one run that was under way before the tick, if the tick updates it. Later runs of its action go on.
 */
export type Ending = { action: string,
/**
 * Which of the action's runs, from 0 and in file order.
 */
index: number, status: Status, };

export type EventStage = "received" | "sentToSelf" | "sentToSquad" | "taken";

export type FileView = { path: string, revision: number, dirty: boolean,
/**
 * What has happened on disk under unsaved edits, and could not be merged with them.
 */
conflict: DiskChange | null,
/**
 * The elements that both sides have changed.
 */
differences: Array<Conflict>,
/**
 * Why what is on disk under unsaved edits cannot be read.
 */
diskError: string | null,
/**
 * The files that `loadTree` of this one reads, itself first.
 */
sees: Array<string>,
/**
 * By `Script` element, the file that it leads to.
 */
scripts: { [key in number]: string },
/**
 * Where its scenarios are, or would be.
 */
scenarios: string,
/**
 * Why it cannot be parsed.
 */
error: string | null,
/**
 * Left out if it has not changed.
 */
root?: ElementView, };

export type Fix = { title: string, edit: Edit, };

export type Holds = "condition" | "seconds" | "count" | "weight" | "number" | "flag" | "value" | "behavior" | "variable" | "template" | "event" | "name" | { "word": Array<string> } | "list";

export type KindView = {
/**
 * The class that gives its cards their colour and shape.
 */
family: string, takesParameters: boolean,
/**
 * The main name first.
 */
names: Array<string>, summary: string, children: Children, attributes: Array<Attribute>,
/**
 * What each child may carry for this node's use.
 */
childAttribute: Attribute | null, };

export type LogEntry = { clock: number, call: TrialCall,
/**
 * `None` for a start, and for an event.
 */
status: Status | null, event?: EventStage, };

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

export type NumberForm = "Constant" | "Parameter";

/**
 * An action, a sensor or a function.
 */
export type Offer = { description?: string,
/**
 * `None` when the action declares none, and so takes any.
 */
parameters?: { [key in string]: Type },
/**
 * For those of the parameters that declare more than a type.
 */
details: { [key in string]: ParameterDetails }, };

/**
 * What an action says of a parameter besides its type.
 */
export type ParameterDetails = {
/**
 * Only to be shown: Lua gives the action its defaults.
 */
default?: boolean | number | string, required: boolean, values?: Array<string>, description?: string, live: boolean, output: boolean, };

export type Problem = { fixes: Array<Fix>, file: string, line: number, element: number | null,
/**
 * As the file spells it.
 */
attribute: string | null, severity: Severity, message: string,
/**
 * The attribute's value or the script's line, cut into what is before the problem, the problem, and the rest.
 */
marked: [string, string, string] | null, };

/**
 * The unsaved edits of an earlier run, as the page offers them.
 */
export type Recoverable = { paths: Array<string>,
/**
 * In seconds since 1970.
 */
time: number, };

/**
 * What the nodes of a compiled tree made of one decision.
 */
export type ReportView = { clock: number,
/**
 * The nodes that the decision reached or weighed, in file order.
 */
nodes: Array<NodeView>, };

/**
 * For Try it to play.
 */
export type Route = { scenario: Scenario,
/**
 * The node that it leads to, in the compiled tree.
 */
node: number,
/**
 * The values that it starts with, in words.
 */
situation: string, };

export type Scenario = {
/**
 * As the option of `tree:spawn`. The default is that of a tree's first agent.
 */
seed: number, steps: Array<Step>, };

export type ScenarioDifference = {
/**
 * From 1, as is `tick`.
 */
line: number, tick: number, message: string, };

export type ScenarioView = {
/**
 * The tree file's path.
 */
file: string, name: string, template: number | null, difference: ScenarioDifference | null,
/**
 * Why it cannot be played.
 */
refusal: string | null, };

export type Scope = { template: number,
/**
 * What its expressions can read.
 */
variables: Array<ScopeVariable>,
/**
 * The blackboards that it shares with its race, or with the others that have no race.
 */
boards: Array<number>,
/**
 * The templates that its SubTree nodes can name as things stand.
 */
templates: Array<number>,
/**
 * Itself, and each template that stands in its tree.
 */
members: Array<number>, events: Array<number>, functions: Array<number>,
/**
 * The files of the events and functions that it uses.
 */
declaring: Array<string>,
/**
 * The files that it needs and that `loadFolder` finds, but for which `loadTree` would need an Include.
 */
unincluded: Array<string>,
/**
 * By node, the events whose fields it can read, if there are any.
 */
heard: { [key in number]: Array<string> },
/**
 * By chosen SubTree, the templates that it may run.
 */
candidates: { [key in number]: Array<number> }, };

export type ScopeVariable = { name: string, type: Type | null, source: VariableSource,
/**
 * The template or the race that it comes from, if that is another.
 */
owner: string | null, isConstant: boolean,
/**
 * The strings that it may hold. Empty if it may hold any.
 */
values: Array<string>, description: string | null, };

export type SentEvent = { name: string,
/**
 * Those left out have their defaults.
 */
fields?: { [key in string]: string }, };

export type Severity = "error" | "warning";

export type Side = "mine" | "theirs";

export type Snapshot = { revision: number, folder: string, files: Array<FileView>, texts: Array<TextView>,
/**
 * By directory.
 */
catalogs: { [key in string]: Catalog }, canUndo: boolean, canRedo: boolean, recoverable: Recoverable | null, };

export type Status = "running" | "success" | "failure" | "interrupted";

/**
 * One tick, and what happens in the game before and during it. Values are spelt as in a file.
 */
export type Step = { dt: number,
/**
 * By variable. For one that has a sensor, this is what the sensor gives from now on.
 */
writes?: { [key in string]: string },
/**
 * By action, what each of its Updates returns in this tick. Those left out keep running.
 */
results?: { [key in string]: Status }, endings?: Array<Ending>,
/**
 * By action, the outputs that it writes if it succeeds in this tick.
 */
outputs?: { [key in string]: { [key in string]: string } },
/**
 * Sent before the tick, in this order.
 */
events?: Array<SentEvent>,
/**
 * What the game's functions give from now on: by name, or by one call such as `distance(wolf)`, which comes first.
 * `None` takes that back. At first each gives its type's default.
 */
functions?: { [key in string]: string | null },
/**
 * By Slot, how many other agents hold it from now on.
 */
holders?: { [key in string]: number }, };

/**
 * A scenario file or a script.
 */
export type TextView = { path: string, revision: number, dirty: boolean,
/**
 * If it has changed on disk where it has unsaved edits: what saving would do to that, as a unified diff.
 */
conflict: string | null,
/**
 * Why it cannot be edited.
 */
error: string | null,
/**
 * Left out if it has not changed.
 */
text?: string, };

export type TrialCall = { name: string, parameters: { [key in string]: string }, };

export type TrialEvent = { name: string, description: string | null,
/**
 * Each with its default.
 */
fields: Array<[TrialInput, string]>, };

/**
 * The trial after a tick.
 */
export type TrialFrame = {
/**
 * The root's result, or `None` after a `fault`.
 */
status: Status | null, fault: string | null, report: ReportView,
/**
 * By variable, as a step would spell it.
 */
texts: Array<string>,
/**
 * What the tree still has of each variable whose sensor would now give something else.
 */
unsensed: { [key in number]: string },
/**
 * The running actions, in file order.
 */
runs: Array<TrialCall>,
/**
 * By function, what it gives. By call, for those just made and those with a result of their own, that result.
 */
results: { [key in string]: string | null },
/**
 * By event, how many wait for the next tick.
 */
waiting: { [key in string]: number },
/**
 * By Slot, how many others hold it.
 */
holders: { [key in string]: number },
/**
 * The latest starts and ends of actions, and what became of events, oldest first.
 */
log: Array<LogEntry>, };

/**
 * Something that takes a value.
 */
export type TrialInput = { name: string, type: Type,
/**
 * The strings that it allows. Empty if it allows any.
 */
values: Array<string>, description: string | null, };

/**
 * The tree, and what can be set in it.
 */
export type TrialStart = { trial: number, nodes: Array<CompiledNode>,
/**
 * After the steps that it was started with.
 */
frame: TrialFrame, variables: Array<TrialVariable>, actions: Array<string>,
/**
 * By action.
 */
outputs: { [key in string]: Array<TrialInput> },
/**
 * Those that an On takes.
 */
events: Array<TrialEvent>,
/**
 * Those that the tree calls, each with its result's type.
 */
functions: Array<TrialInput>, slots: Array<string>, hasLists: boolean, };

export type TrialVariable = { id: number, shared: boolean, sensor: string | null, interval: number, name: string, type: Type,
/**
 * The strings that it allows. Empty if it allows any.
 */
values: Array<string>, description: string | null, };

export type Type = "bool" | "int" | "float" | "string" | "object" | "trigger";

export type Use = { file: string, line: number,
/**
 * `None` in a script.
 */
element: number | null, text: string,
/**
 * How it is used, if the text does not say.
 */
note: string | null, };

export type VariableSource = "own" | "parameter" | "shared" | "game" | "subtree" | "user";

export type Vocabulary = { kinds: Array<KindView>,
/**
 * What a SubTree is when a variable chooses its template.
 */
chosenSubtree: KindView, types: Array<Type>, keywords: Array<string>,
/**
 * The built-in ones.
 */
functions: Array<string>,
/**
 * For each of `functions`, a call with its arguments named.
 */
usages: Array<string>, };
