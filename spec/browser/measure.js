// How long an edit takes to show in a tree of 1,000 nodes with 50 scenarios: from the key to the first frame painted with its result.
// BEHAVIOR_TREE=../../target/release/behavior-tree node measure.js

import { launchBrowser, openEditor, treeFile } from "./support/editor.js";

const ROUNDS = 20;

const step = (n) => `<Condition expression="v${n % 20} > ${n}"><Action behavior="A${n % 50}"/></Condition>`;
const steps = (n) => Array.from({ length: 4 }, (_, index) => step(n * 4 + index)).join("\n");
const branch = (n) =>
  `<Condition expression="v${n % 20} > v${(n + 7) % 20}"><Sequence>\n${steps(n)}\n</Sequence></Condition>`;
const nodes = `<Priority>\n${Array.from({ length: 100 }, (_, n) => branch(n)).join("\n")}\n</Priority>`;
const variables = Array.from({ length: 20 }, (_, n) => `<Variable name="v${n}" type="float"/>`).join("");
const turn = (n) => `  set v${n % 20} = ${n}\n  tick 1 -> A0\n`;
const scenario = (n) => `scenario S${n}\n${Array.from({ length: 10 }, (_, index) => turn(n + index)).join("")}`;
const scenarios = `scenarios 1\n${Array.from({ length: 50 }, (_, n) => scenario(n)).join("")}`;

/** Runs in the page. */
function timeNextKey() {
  window.timing = new Promise((resolve) => {
    const onKey = ({ timeStamp }) =>
      setTimeout(async () => {
        const { inTurn } = await import("./store.js");
        await inTurn(() => undefined);
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
    addEventListener("keydown", onKey, { once: true });
  });
}

const browser = await launchBrowser();
const cleanUp = [];
const { page, card, press, enter } = await openEditor({ after: (task) => cleanUp.push(task) }, browser, {
  "T.xml": treeFile(nodes, variables),
  "T.scenarios": scenarios,
});

async function measure(title, key, held) {
  const times = [];
  if (held) await page.keyboard.down(held);
  for (let round = 0; round < ROUNDS; round++) {
    await page.evaluate(timeNextKey);
    await page.keyboard.press(key);
    times.push(await page.evaluate(() => window.timing));
    await page.waitForTimeout(150);
  }
  if (held) await page.keyboard.up(held);
  times.sort((a, b) => a - b);
  console.log(`${title.padEnd(28)} median ${times[ROUNDS / 2].toFixed(0)} ms, slowest ${times.at(-1).toFixed(0)} ms`);
}

await press("0", "Control+k");
await enter("accept all");
await page.getByRole("button", { name: "50 scenarios", exact: true }).waitFor();
await card("A1").first().click();
await press("Enter", "End");
await measure("type a letter", "x");
await press("Enter");
await measure("duplicate a branch", "d", "Control");
await measure("move it", "ArrowUp", "Alt");
await measure("undo", "z", "Control");
await press("f");
await measure("duplicate, zoomed far out", "d", "Control");

for (const task of cleanUp) await task();
await browser.close();
