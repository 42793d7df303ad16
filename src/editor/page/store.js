// What the page knows. The program holds the files and their history; this is a copy for showing them.

/** @import { Answer, ElementView, Problem, Recoverable, Scope, Snapshot, TextView, Vocabulary } from "./protocol.js" */
/** @import { Catalog, Item, TreeFile } from "./types.js" */
import { Unreachable, request } from "./api.js";
import { tab } from "./tab.js";
import { isComposingText } from "./ui/dom.js";
import { holdingKeys } from "./ui/focus.js";
import { toast } from "./ui/popups.js";

const POLL_MILLISECONDS = 1000;

/** Lets an edit be painted before its problems and its scope are asked for. */
export const CHECK_DELAY_MILLISECONDS = 60;

export const state = {
  /** @type {Vocabulary} */
  vocabulary: await request("vocabulary"),
  revision: 0,
  folder: "",
  /** @type {Map<string, TreeFile>} */
  files: new Map(),
  /** @type {Map<string, TextView>} Scenario files and scripts. */
  texts: new Map(),
  /** @type {Map<number, Item>} */
  items: new Map(),
  /** @type {Record<string, Catalog>} */
  catalogs: {},
  /** @type {Catalog | undefined} What a running game offers, on top of `catalogs`. */
  liveCatalog: undefined,
  /** @type {Problem[]} */
  problems: [],
  /** Whether the problems have arrived at least once. */
  isChecked: false,
  /** @type {Scope | undefined} What the open template can refer to. It arrives a moment after the template opens. */
  scope: undefined,
  /** @type {Recoverable | null} */
  recoverable: null,
  canUndo: false,
  canRedo: false,
  connected: true,
};

/** Fires "change" when the page should be drawn again, "snapshot" when files have changed, and "saved". */
export const events = new EventTarget();

export function changed() {
  events.dispatchEvent(new Event("change"));
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Runs tasks one after another, so that a key pressed early acts on the result of the one before it.
 * @template T
 * @param {() => T | Promise<T>} task
 * @returns {Promise<T | undefined>} Nothing if it failed; the user has then been told.
 */
export function inTurn(task) {
  const result = queue.then(task).catch(fail);
  queue = result;
  return result;
}

/**
 * `inTurn` for a task that may end with the caret in a field. What is typed meanwhile goes there.
 * @param {() => unknown} task
 */
export const inTurnForField = (task) => holdingKeys(() => inTurn(async () => (await task(), true)));

/**
 * @param {unknown} error
 * @returns {undefined}
 */
export function fail(error) {
  if (error instanceof Unreachable) {
    state.connected = false;
    changed();
  } else {
    toast(error instanceof Error ? error.message : String(error), { isError: true });
  }
}

/**
 * Sends a request that may change files, and takes in the answer. The caller draws.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function send(route, body) {
  /** @type {Answer} */
  const answer = await request(`${route}?since=${state.revision}&tab=${tab}`, body);
  if (answer.snapshot) applySnapshot(answer.snapshot);
  if (answer.notice) toast(answer.notice);
  return answer;
}

/** @param {Snapshot} snapshot */
function applySnapshot({ files, texts, ...rest }) {
  state.texts = new Map(texts.map((file) => [file.path, { text: state.texts.get(file.path)?.text, ...file }]));
  const earlier = state.files;
  [state.files, state.items] = [new Map(), new Map()];
  for (const file of files) {
    const root = file.root ?? (file.error ? undefined : earlier.get(file.path)?.root);
    state.files.set(file.path, { ...file, root: root && index(root, undefined, file.path) });
  }
  Object.assign(state, rest);
  events.dispatchEvent(new Event("snapshot"));
}

/**
 * @param {ElementView} element
 * @param {Item | undefined} parent
 * @param {string} file
 */
function index(element, parent, file) {
  const item = /** @type {Item} */ (Object.assign(element, { parent, file }));
  state.items.set(item.id, item);
  for (const child of item.children) index(child, item, file);
  return item;
}

/**
 * Keeps the answer to a question current. It is asked apart from edits, so that a slow one never holds up typing.
 * @template T
 * @param {() => unknown} subject What the question depends on besides the files. It is not asked while this is falsy.
 * @param {() => Promise<T>} ask
 * @param {(answer: T) => void} take Is called only with an answer that differs from the last.
 */
export function follow(subject, ask, take) {
  let [asked, answered, isAsking] = ["", "", false];
  async function update() {
    const wanted = JSON.stringify([state.revision, subject()]);
    if (!subject()) asked = answered = "";
    if (isAsking || wanted === asked || !subject()) return;
    [isAsking, asked] = [true, wanted];
    const answer = await ask().catch(fail);
    isAsking = false;
    if (answer !== undefined && subject() && JSON.stringify(answer) !== answered) {
      answered = JSON.stringify(answer);
      take(answer);
      changed();
    }
    void update();
  }
  for (const type of ["snapshot", "change"])
    events.addEventListener(type, () => setTimeout(update, CHECK_DELAY_MILLISECONDS));
}

follow(
  () => true,
  () => request("problems"),
  (problems) => Object.assign(state, { problems, isChecked: true }),
);

/** Follows changes on disk and in other tabs. */
export async function watch() {
  await inTurn(async () => {
    // A field cannot be given new text while an input method is at work in it.
    if (isComposingText()) return;
    const { snapshot } = await send("refresh");
    const wasLost = !state.connected;
    state.connected = true;
    if (snapshot || wasLost) changed();
  });
  setTimeout(watch, POLL_MILLISECONDS);
}
