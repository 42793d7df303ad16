// Scenarios, "How do I get here?", and the comparison with an earlier version.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, root, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const DEMO = path.join(root, "examples/harvest/trees");

const GUARD = treeFile(
  `<Priority>
  <Condition expression="hp less 30"><Action behavior="Flee"/></Condition>
  <Action behavior="Patrol"/>
</Priority>`,
  `<Variable name="hp" type="int" value="100"/>`,
);

test("a kept run catches a moved branch, until that is undone or accepted", async (t) => {
  const { page, card, button, press, enter, read } = await openEditor(t, browser, { "T.xml": GUARD });
  await page.getByRole("tab", { name: "Try it" }).click();
  await page.getByLabel("hp", { exact: true }).selectText();
  await enter("10");
  await button("Keep this run").click();
  await enter("Flees");
  await page.getByRole("tab", { name: "Edit" }).click();
  await button("1 scenario").waitFor();

  await card("Patrol").click();
  await press("Alt+ArrowUp");
  await button("1 of 1 scenario changed").waitFor();
  await press("Control+z");
  await button("1 scenario").waitFor();
  await press("Control+y");
  await button("1 of 1 scenario changed").click();
  await page.getByText("Flees changed at tick 2. Was Flee, now Patrol").waitFor();
  assert.equal(await page.getByLabel("hp", { exact: true }).inputValue(), "10");
  assert.equal(await card("Patrol").getAttribute("data-status"), "running");

  await button("Accept").click();
  await page.locator(".scenario.success").waitFor();
  await press("Control+s");
  assert.match(read("T.scenarios"), /^scenarios 1\n\nscenario Flees\n.*set hp = 10\n {2}tick 0 -> Patrol\n$/s);
});

test("a scenario file that is damaged on disk is reported with its line, and played once it is mended", async (t) => {
  const scenarios = "scenarios 1\nscenario Calm\n  tick 0 -> Patrol\n";
  const { page, button, write } = await openEditor(t, browser, { "T.xml": GUARD, "T.scenarios": scenarios });
  await button("1 scenario").waitFor();
  write("T.scenarios", scenarios.replace("tick", "tock"));
  await page.getByRole("button", { name: /did you mean tick\? T.scenarios, line 3/ }).waitFor();
  write("T.scenarios", scenarios.replace("Patrol", "Flee"));
  await button("1 of 1 scenario changed").waitFor();
});

test("how to get to a node is shown in Try it", async (t) => {
  const { page, card, button, press, told } = await openEditor(t, browser, DEMO);
  await button("Worker.xml").click();
  await card("Hide").click();
  await press("h");
  await told("gets here with the starting values, in 2 ticks");
  assert.equal(await card("Hide").getAttribute("data-status"), "running");

  await page.getByRole("tab", { name: "Edit" }).click();
  await button("Harvest.xml").click();
  await card("RetriveRes").click();
  await press("h");
  await told("when IsGathering and fGatheringTime = 3");
  await press("r");
  assert.equal(await card("RetriveRes").getAttribute("data-status"), "running");
});

test("changes are marked against the saved file and against HEAD", async (t) => {
  const { page, card, button, press, enter, folder } = await openEditor(t, browser, { "T.xml": GUARD });
  const changes = page.getByRole("region", { name: "Changes" });
  const compareWith = async (name) => (await button("Compare").click(), page.getByRole("menuitem", { name }).click());
  await compareWith("HEAD");
  await changes.getByText("Git has no HEAD for this folder").waitFor();
  const git = (words) => execFileSync("git", `-c user.name=test -c user.email= ${words}`.split(" "), { cwd: folder });
  for (const words of ["init -q", "add .", "commit -qm First --no-gpg-sign"]) git(words);

  await compareWith("saved");
  await card("If hp less 30").dblclick();
  await enter("hp less 31");
  await changes.getByText("When hp = 30: was Patrol, now Flee").waitFor();
  assert.equal(await card("If hp less 31").getAttribute("data-change"), "edited");
  await press("Control+s");
  await changes.getByText("The two always choose alike").waitFor();
  await compareWith("HEAD");
  await changes.getByText("When hp = 30: was Patrol, now Flee").waitFor();
  await button("Stop comparing").click();
  await eventually(async () => assert.equal(await page.locator("[data-change]").count(), 0));
});
