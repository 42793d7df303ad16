// Try it, as a designer uses it. `trial-agreement.test.js` compares it with the game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

async function openTrial(t, text) {
  const editor = await openEditor(t, browser, { "T.xml": text });
  const { page, settle } = editor;
  await page.getByRole("tab", { name: "Try it" }).click();
  await page.getByRole("timer").waitFor();
  const texts = async (locator) => (await settle(), (await locator.allTextContents()).map((it) => it.trim()));
  return {
    ...editor,
    running: () => texts(page.getByRole("region", { name: "Running now" }).locator(".grow")),
    clock: async () => (await texts(page.getByRole("timer")))[0],
  };
}

const walks = (...places) => places.map((place) => `<Action behavior="MoveTo" to="${place}"/>`).join("");

test("a click ends one run, and the trial outlasts a save and follows a change on disk", async (t) => {
  const route = (...places) => treeFile(`<Sequence>${walks(...places)}</Sequence>`);
  const { page, write, card, button, press, enter, running, clock } = await openTrial(
    t,
    route("gate", "tower", "well"),
  );
  await page.getByRole("tab", { name: "Edit" }).click();
  await card("MoveTo").last().click();
  await page.getByLabel("label").click();
  await enter("Drink");
  await page.getByRole("tab", { name: "Try it" }).click();
  await button("Succeed: MoveTo").click();
  assert.deepEqual(await running(), ["MoveTo to tower"]);

  await press("Control+s");
  assert.deepEqual([await running(), await clock()], [["MoveTo to tower"], "0.25 s"]);
  write("T.xml", "<Root>");
  await page.getByText("cannot be read").waitFor();
  write("T.xml", route("gate", "mill"));
  await button("Succeed: MoveTo").waitFor();
  await button("Restart").click();
  await button("Succeed: MoveTo").click();
  write("T.xml", route("gate", "barn"));
  await page.getByRole("region", { name: "Running now" }).getByText("to barn").waitFor();
  assert.equal(await clock(), "0.25 s");

  write("T.xml", treeFile(`<Action behavior="Rest"/>`));
  await page.getByRole("status").getByText("MoveTo is not running").waitFor();
  assert.deepEqual([await running(), await clock()], [["Rest"], "0.00 s"]);
});

test("setting a sensed variable takes no time, and the tree sees it when it next looks", async (t) => {
  const nodes = `<Priority><Condition expression="seen">${walks("enemy")}</Condition>${walks("gate")}</Priority>`;
  const text = treeFile(nodes, `<Variable name="seen" type="bool" sensor="Eyes" interval="0.5"/>`);
  const { page, button, running, clock } = await openTrial(t, text);
  await page.getByRole("checkbox", { name: "seen" }).click();
  await page.getByText("The tree still has false").waitFor();
  await button("Step").click();
  assert.deepEqual([await running(), await clock()], [["MoveTo to gate"], "0.25 s"]);
  await button("Step").click();
  assert.deepEqual(await running(), ["MoveTo to enemy"]);
});

test("chance follows the seed", async (t) => {
  const { page, button, enter, running } = await openTrial(t, treeFile(walks("{random()}")));
  const withSeed = async (seed) => (await page.getByLabel("Seed").selectText(), await enter(seed), running());
  const first = await running();
  await button("Restart").click();
  assert.deepEqual(await running(), first);
  assert.notDeepEqual(await withSeed("7"), first);
  assert.deepEqual(await withSeed("0"), first);
  await withSeed("x");
  await page.getByRole("status").getByText("A seed is a number").waitFor();
  assert.equal(await page.getByLabel("Seed").inputValue(), "0");
});
