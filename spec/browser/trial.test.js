// Try it, as a designer uses it. `trial-agreement.test.js` compares it with the game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openEditor, treeFile, underRoot } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

async function openTrial(t, text, others) {
  const editor = await openEditor(t, browser, { "T.xml": text, ...others });
  const { page, settle } = editor;
  await page.getByRole("tab", { name: "Try it" }).click();
  await page.getByRole("timer").waitFor();
  const texts = async (locator) => (await settle(), (await locator.allTextContents()).map((it) => it.trim()));
  return {
    ...editor,
    running: () => texts(page.getByRole("region", { name: "Running now" }).locator(".grow")),
    give: async (name, value) => (
      await page.getByRole("textbox", { name, exact: true }).selectText(),
      editor.enter(value)
    ),
    clock: async () => (await texts(page.getByRole("timer")))[0],
  };
}

const walks = (...places) => places.map((place) => `<Action behavior="MoveTo" to="${place}"/>`).join("");

test("a click ends one run, and the trial outlasts a save and follows a change on disk", async (t) => {
  const route = (...places) => treeFile(`<Sequence>${walks(...places)}</Sequence>`);
  const { page, write, card, button, press, enter, running, clock, told } = await openTrial(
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
  await page.getByRole("tab", { name: "Edit" }).click();
  await card("MoveTo").nth(1).click();
  await page.getByLabel("to", { exact: true }).fill("wall");
  await page.getByRole("tab", { name: "Try it" }).click();
  await press("Control+s");
  await page.getByRole("region", { name: "Running now" }).getByText("to wall").waitFor();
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
  await told("MoveTo is not running");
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
  const { page, button, enter, running, told } = await openTrial(t, treeFile(walks("{random()}")));
  const withSeed = async (seed) => (await page.getByLabel("Seed").selectText(), await enter(seed), running());
  const first = await running();
  await button("Restart").click();
  assert.deepEqual(await running(), first);
  assert.notDeepEqual(await withSeed("7"), first);
  assert.deepEqual(await withSeed("0"), first);
  await withSeed("x");
  await told("A seed is a number");
  assert.equal(await page.getByLabel("Seed").inputValue(), "0");
});

test("a function gives one result as a rule and another for one call, and others fill a Slot", async (t) => {
  const fight = `<Condition expression="distance(enemy) &lt; 5"><Slot name="melee" count="2">${walks("{enemy}")}</Slot></Condition>`;
  const text = treeFile(`<Priority>${fight}${walks("gate")}</Priority>`, `<Variable name="enemy" type="object"/>`);
  const editor = await openTrial(t, underRoot(`<Function name="distance" takes="object" type="float"/>`, text));
  const { page, card, button, give, running, told } = editor;
  await give("distance", "42");
  await give("enemy", "wolf");
  await card("If distance(enemy) < 5").getByText("distance(enemy) is 42").waitFor();
  await give("distance(wolf)", "3");
  assert.deepEqual(await running(), ["MoveTo to wolf"]);
  await give("enemy", "bear");
  assert.deepEqual(await running(), ["MoveTo to gate"]);

  await give("Others holding melee", "2");
  await give("enemy", "wolf");
  await button("Restart").click();
  await page.getByText("the melee slot is full: 2 of 2").waitFor();
  await give("Others holding melee", "many");
  await told("Give a whole number");
  await give("Others holding melee", "1");
  assert.deepEqual(await running(), ["MoveTo to wolf"]);
});

test("ForEach walks a list that is typed in, and an action's output reaches its variable", async (t) => {
  const nodes = `<Sequence><Action behavior="Find" found="{posts}"/><ForEach in="posts" as="post">${walks("{post}")}</ForEach></Sequence>`;
  const text = treeFile(nodes, `<Variable name="posts" type="object"/><Variable name="post" type="object"/>`);
  const Find = { parameters: { found: "object" }, details: { found: { output: true } } };
  const catalog = JSON.stringify({ version: 2, actions: { Find, MoveTo: {} } });
  const { page, button, give, running } = await openTrial(t, text, { "catalog.json": catalog });
  await give("Find gives found", "gate");
  await button("Succeed: Find").click();
  await page.getByText(/T.xml:4.*gate is not a list/).waitFor();
  await give("Find gives found", "[gate, tower]");
  await button("Step").click();
  await button("Succeed: Find").click();
  assert.deepEqual(await running(), ["MoveTo to gate"]);
  await button("Succeed: MoveTo").click();
  await button("Step").click();
  assert.deepEqual(await running(), ["MoveTo to tower"]);
});
