// The ways to a command besides its keys: the command search, and a node's menu.

/** @import { Command } from "./keys.js" */
import { h } from "../ui/dom.js";
import { openList } from "../ui/list.js";
import { openMenu, showKeys } from "../ui/popups.js";
import { currentCommands } from "./features.js";
import { MENU_GROUPS, isPossible, perform } from "./keys.js";

/**
 * The commands whose titles hold every word of the query, those with a word that begins so first.
 * @param {Command[]} commands
 * @param {string} query
 */
function commandsFor(commands, query) {
  const words = query.toLowerCase().split(/\s+/);
  /** @param {Command} command */
  const rank = ({ title }) => {
    const at = ` ${title.toLowerCase()}`.indexOf(` ${words[0]}`);
    return at < 0 ? 2 : Math.min(at, 1);
  };
  return commands
    .filter(({ title }) => words.every((word) => title.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b));
}

/** @type {Command} */
export const searchCommands = {
  title: "Search the commands…",
  keys: ["Mod+K"],
  inFields: "always",
  opensField: true,
  isUnlisted: true,
  run() {
    const offered = currentCommands().filter((command) => !command.isUnlisted && isPossible(command));
    openList({
      title: "Search the commands",
      find: (query) => commandsFor(offered, query),
      row: ({ title, keys }) => [h("span.grow", {}, title), keys[0] && h("kbd", {}, showKeys(keys[0]))],
      choose: perform,
      nothing: "No command of that name applies here. Some need a selected node.",
    });
  },
};

/**
 * Lists the current mode's commands that name a `menu`.
 * @param {{ clientX: number, clientY: number }} at
 */
export function showNodeMenu(at) {
  const listed = currentCommands().filter((command) => command.isAlwaysInMenu || isPossible(command));
  /** @param {Command} command */
  const entry = (command) => ({
    title: command.title,
    keys: command.keys[0],
    run: () => perform(command),
    disabled: !isPossible(command),
  });
  const groups = MENU_GROUPS.map((group) => listed.filter(({ menu }) => menu === group).map(entry));
  const entries = groups.flatMap((group) => (group.length > 0 ? [/** @type {const} */ ("-"), ...group] : [])).slice(1);
  if (entries.length > 0) openMenu(at, entries);
}
