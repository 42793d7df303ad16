// Changes that reach past one node, and the script.

import assert from "node:assert/strict";
import path from "node:path";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, root, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const DEMO = path.join(root, "examples/harvest/trees");

const ABC = treeFile(`<Priority>\n${[..."ABCD"].map((it) => `  <Action behavior="${it}"/>`).join("\n")}\n</Priority>`);

test("an extraction changes no behaviour, and is one step to undo", async (t) => {
  const { page, card, button, press, enter, outline, read } = await openEditor(t, browser, DEMO);
  await button("Worker.xml").click();
  const [before, text] = [await outline(), read("Worker.xml")];
  await card("Run for cover").click();
  await press("x", "Enter");
  assert.equal(await outline(), "Priority(RunForCover, Harvest)");
  await press("Control+k");
  await enter("compare saved");
  await page.getByText("The two always choose alike").waitFor();
  await page.getByText("No problems").waitFor();
  await button("7 scenarios").waitFor();
  await press("Control+s");
  assert.match(read("RunForCover.xml"), /Alarm\.xml.*sensor="EnemyDistance"/s);
  await press("Control+z", "Control+s");
  assert.deepEqual([await outline(), read("Worker.xml")], [before, text]);
});

test("several nodes are selected, wrapped, cut and pasted together", async (t) => {
  const { page, card, press, enter, outline } = await openEditor(t, browser, { "T.xml": ABC });
  await card("B").click();
  await press("Shift+ArrowDown", "w");
  await enter("Sequence");
  assert.equal(await outline(), "Priority(A, Sequence(B, C), D)");
  await card("A").click();
  await card("D").click({ modifiers: ["Control"] });
  await page.getByText("2 nodes are selected").waitFor();
  await press("Control+x");
  assert.equal(await outline(), "Priority(Sequence(B, C))");
  await press("Control+v");
  assert.equal(await outline(), "Priority(Sequence(B, C, A, D))");
  await press("Control+z", "Control+z");
  assert.equal(await outline(), "Priority(A, Sequence(B, C), D)");
});

test("a script is edited, checked on its line, and saved with the trees", async (t) => {
  const { page, button, press, read, write } = await openEditor(t, browser, DEMO);
  const file = "Script/HarvestBlackboard.lua";
  const [field, original] = [page.getByRole("textbox", { name: file }), read(file)];
  await button("Harvest.xml").click();
  await page.getByRole("tab", { name: "Blackboard" }).click();
  await button("Edit the script").click();
  await press("Control+End", "ArrowUp", "ArrowUp", "End", "Enter");
  await page.keyboard.type("blackboard.IsNeerBase = true");
  await page.getByRole("button", { name: /has no such variable.*line 13/ }).click();
  await eventually(async () => assert.equal(await page.locator(".script-view mark").textContent(), "IsNeerBase"));
  await button("Change to IsNearBase").click();
  await page.getByText("No problems").waitFor();

  write(file, `-- Pulled.\n${original}`);
  const merged = `-- Pulled.\n${original.replace(/end\n$/, "  blackboard.IsNearBase = true\nend\n")}`;
  await eventually(async () => assert.equal(await field.inputValue(), merged));
  await press("Control+s");
  assert.equal(read(file), merged);
  await field.press("Control+z");
  await eventually(async () => assert.match(await field.inputValue(), /^-- Pulled.*IsNeerBase/s));
});

test("a number gets a name, a node gets a note, and an action is found and renamed", async (t) => {
  const { page, card, button, press, enter, read } = await openEditor(t, browser, DEMO);
  await button("Harvest.xml").click();
  await card("If fGatheringTime >= 3.0").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Turn a number into a constant" }).click();
  await enter("gatherFor");
  await press("n", "Control+a");
  await enter("Tuned by hand.");
  await card("MoveToRes").click();
  await press("Control+k");
  await enter("rename action");
  await enter("Seek");
  await button("Mark as planned").first().click();
  await page.getByRole("button", { name: /Seek is only planned/ }).waitFor();
  await press("Control+s");
  assert.match(
    read("Harvest.xml"),
    /<!-- Tuned by hand. -->\s+<ConditionNode expression="fGatheringTime >= gatherFor">/,
  );
  assert.match(read("Worker.scenarios"), /-> Seek/);

  await press("Shift+U");
  await enter("enemy");
  await page.getByRole("option", { name: /as threat Alarm.xml/ }).click();
  await card("Send alarm").waitFor();
});
