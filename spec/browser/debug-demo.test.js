// The debugger as a designer uses it: on the real demo, in LÖVE.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { eventually, launchBrowser, openEditor, root } from "./support/editor.js";
import { startLove } from "./support/game.js";

const demo = path.join(root, "examples/harvest");

test("a designer finds out why a worker fled, and changes that while the game runs", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page, port, folder, read, card, button, press } = await openEditor(t, browser, path.join(demo, "trees"));
  const [agents, changes, why] = ["Agents", "Changes of mind", "Explanation"].map((name) =>
    page.getByRole("region", { name }),
  );
  const situation = page.locator(".situation");
  const says = (locator, text) => locator.filter({ hasText: text }).waitFor({ timeout: 60_000 });
  const game = path.dirname(folder);
  fs.cpSync(demo, game, { recursive: true, force: false });
  // With no graphics card, a full-size window would take most of the machine.
  const conf = path.join(game, "conf.lua");
  fs.writeFileSync(
    conf,
    fs.readFileSync(conf, "utf8").replace("1280", "640").replace("720", "360").replace("msaa = 4", "msaa = 0"),
  );

  await page.getByRole("tab", { name: "Debug" }).click();
  await page.getByText(`bt.connect({ port = ${port} })`).waitFor();
  startLove(t, game, [`--connect=${port}`]);

  await agents.getByRole("button", { name: "Worker 2", exact: true }).click();
  await says(situation, /Worker 2\s*Live/);
  await says(why, /Not "Run for cover": enemyDistance < fleeWithin is false/);

  await card("Hide").dblclick();
  await says(situation, /Held at Hide/);
  assert.equal(await card("Hide").getAttribute("data-status"), "running");

  await changes.getByRole("button", { name: /^Flee/ }).first().click();
  await says(situation, /s ago/);
  assert.equal(await card("Flee").getAttribute("data-status"), "running");
  const [, distance] = /enemyDistance < fleeWithin is true: enemyDistance is ([\d.]+)/.exec(await changes.innerText());
  assert.ok(distance < 110);
  assert.equal(await page.locator('[data-name="enemyDistance"] .value').innerText(), distance);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

  await button("Remove the breakpoint at Hide").click();
  await button("Go on").click();
  await says(situation, /Live/);

  await card("Check enemyDistance < fleeWithin").click();
  await button("Edit tree").click();
  await page.getByRole("textbox", { name: "expression" }).fill("true");
  await press("Control+s");
  await page.getByText("The game has reloaded.").waitFor();
  assert.match(read("Worker.xml"), /<Check expression="true"\/>/);

  // Now every worker is afraid all the time, so none mines.
  await page.getByRole("tab", { name: "Debug" }).click();
  await card("Check true").waitFor();
  await page.getByRole("textbox", { name: "Filter agents" }).fill("worker");
  await eventually(async () => {
    const doings = await agents.locator(".agent:not(.gone) .doing").allInnerTexts();
    assert.ok(doings.length > 10);
    assert.deepEqual(
      doings.filter((doing) => !/Flee|Hide/.test(doing)),
      [],
    );
  });
});
