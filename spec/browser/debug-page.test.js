// The debugger's panels, on a small game.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { eventually, launchBrowser, treeFile } from "./support/editor.js";
import { GUARD, debuggerPages, startGame } from "./support/game.js";

const browser = await launchBrowser();
after(() => browser.close());
const { openDebugger, debugGame } = debuggerPages(browser);

test("a variable is changed from the page, and the past keeps the value that it had", async (t) => {
  const { page, game, region, shows, says, card, press } = await debugGame(t);
  const hp = page.getByRole("textbox", { name: "hp", exact: true });
  await page.getByRole("textbox", { name: "mood" }).waitFor();
  await hp.fill("much");
  await press("Enter");
  await page.getByText("is not a float").waitFor();
  await hp.fill("12.5");
  await press("Enter");
  await shows("Explanation", /Running Flee.*hp is 12.5/);
  assert.equal(await game.run("agents[1].blackboard.hp"), "12.5");

  await page.getByRole("textbox", { name: "Filter agents" }).fill("flee");
  await eventually(async () => assert.deepEqual(await region("Agents").locator(".who").allInnerTexts(), ["Guard 1"]));

  await region("Changes of mind").getByRole("button", { name: /^Flee/ }).click();
  await page.locator('[data-name="hp"].changed[title="Was 100"]').waitFor();
  await page.locator("#canvas").focus();
  await press(",");
  await shows("Explanation", /Running Patrol.*Not Flee: hp less 30 is false: hp is 100/);
  assert.equal(await card("If hp less 30").getAttribute("data-status"), "failure");
  await press("]");
  await shows("Explanation", /Running Flee for 0 s/);
  await page.getByRole("button", { name: "Show more time" }).click();
  const strip = page.getByRole("slider");
  const x = await strip.evaluate(({ ariaValueMin: from, ariaValueMax: to, ariaValueNow: at, clientWidth }) =>
    Math.max(0, Math.floor(((at - 0.2 - from) / (to - from)) * clientWidth)),
  );
  await strip.click({ position: { x, y: 10 } });
  await shows("Explanation", /Running Patrol/);
  await press("End");
  await says(/Live/);
});

test("a breakpoint's expression is checked, and its hit turns the page to that agent", async (t) => {
  const { page, game, card, button, says, shows, press } = await debugGame(t);
  await card("Flee").dblclick();
  const field = page.getByRole("textbox", { name: "Break at Flee only if" });
  await field.fill("hpp < 10");
  await press("Enter");
  await shows("Breakpoints", /did you mean hp/);
  await field.fill("hp < 10");
  await press("Enter");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await game.becomes("frames > " + (Number(await game.run("frames")) + 20), "true");
  await game.run("agents[2].blackboard.hp, agents[3].blackboard.hp = 20, 5");
  await says(/Guard 3\s*Held at Flee/);
  await shows("Explanation", /Running Flee for 0 s/);
  await button("Step").click();
  await shows("Explanation", /Running Flee for 0.25 s/);
  await button("Go on").click();
  await says(/Live/);
});

test("the game fills the palette, and answers each save", async (t) => {
  const { page, game, card, button, press, region } = await debugGame(t);
  await card("Patrol").click();
  await button("Edit tree").click();
  await region("Palette").getByRole("button", { name: "Dance" }).waitFor();
  const rename = async (name) => {
    await page.getByRole("textbox", { name: "behavior" }).fill(name);
    await press("Control+s");
  };
  await rename("Juggle");
  await page
    .getByRole("alert")
    .filter({ hasText: /The game kept its old trees.*T\.xml:8:.*Juggle/s })
    .waitFor();
  assert.equal(await game.run("agents[1]:running()[1]"), "Patrol");
  await rename("Dance");
  await page.getByText("The game has reloaded.").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
  await game.becomes("agents[1]:running()[1]", "Dance");
});

test("a script that is made and saved in the editor runs in the game", async (t) => {
  const { page, game, card, button, press, enter } = await debugGame(t);
  await card("Patrol").click();
  await button("Edit tree").click();
  await press("Control+k");
  await enter("script");
  await press("Control+s");
  await page.getByText("The game has reloaded.").waitFor();
  const field = page.getByRole("textbox", { name: "TBlackboard.lua" });
  await field.fill((await field.inputValue()).replace("100", "5"));
  await press("Control+s");
  await game.becomes("agents[1]:running()[1]", "Flee");
});

test("heat shows what never ran, what restarts on every tick, and where the time goes", async (t) => {
  const nodes = `<Parallel>
    <Action behavior="Think"/>
    <Priority>
      <Condition expression="hp less 0"><Action behavior="Flee"/></Condition>
      <Action behavior="Stumble"/>
      <Action behavior="Patrol"/>
    </Priority>
  </Parallel>`;
  const { page, card, shows, region } = await debugGame(t, treeFile(nodes, '<Variable name="hp" type="float"/>'));
  await page.getByRole("tab", { name: "Heat" }).click();
  await shows("Restarts on nearly every tick", /Stumble.*Patrol/);
  await shows("Never ran", /Condition hp less 0/);
  assert.match(await card("Think").innerText(), /ran 3 times/);
  assert.match(await card("Flee").innerText(), /never ran/);
  await eventually(async () =>
    assert.match(await region("Time in Lua").locator(".share").first().innerText(), /^Think\s.* ms a call/),
  );
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("a recording made with no editor opens with the tree as it was, also when it is cut off", async (t) => {
  const { page, at, write, card, button, region, shows, says } = await openDebugger(t, GUARD);
  const [game, file] = [await startGame(t, at("T.xml")), at("../bug.btrec")];
  await game.run(
    `bt.record("${file}") frame() agents[1].blackboard.hp = 7 frame() agents[1].blackboard.hp = 70 frame()`,
  );
  await game.run("bt.record(false)");
  write("T.xml", GUARD.replace("Flee", "Dance"));
  const open = async (name, buffer) => {
    const chooser = page.waitForEvent("filechooser");
    await button("Open a recording").click();
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
  };
  const bytes = fs.readFileSync(file);
  await open(path.basename(file), bytes);
  await says(/Guard 1\s*End of the recording/);
  await region("Changes of mind").getByRole("button", { name: /^Flee/ }).click();
  await shows("Explanation", /hp less 30 is true: hp is 7/);
  assert.equal(await card("Flee").getAttribute("data-status"), "running");

  await open("cut.btrec", bytes.subarray(0, bytes.indexOf('{"frame":{"agent":1,"number":3,') + 30));
  await page.getByText("The recording was cut off.").waitFor();
  await shows("Changes of mind", /^Changes of mindFlee/);
  await open("T.xml", Buffer.from(GUARD));
  await page.getByText("This is not a recording").waitFor();
});
