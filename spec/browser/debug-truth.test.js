// The debugger's page says only what is true, and takes what the designer gives it.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { eventually, launchBrowser, treeFile } from "./support/editor.js";
import { GUARD, debuggerPages, startGame } from "./support/game.js";

const browser = await launchBrowser();
after(() => browser.close());
const { openDebugger, debugGame } = debuggerPages(browser);

test("each change has its cause, and an error is shown as one", async (t) => {
  const nodes = `<Utility>
    <Action behavior="Flee" score="fear"/>
    <Action behavior="Patrol" score="0.5"/>
    <Action behavior="Trip" score="bored"/>
  </Utility>`;
  const variables = '<Variable name="fear" type="float"/><Variable name="bored" type="float" value="0.2"/>';
  const { page, game, region, shows } = await debugGame(t, treeFile(nodes, variables));
  await game.run("agents[2].blackboard.fear, agents[2].blackboard.bored = 0.8, 0.1 frame()");
  await game.run("agents[2].blackboard.bored = 1 pcall(frame) agents[2].blackboard.bored = 0.1");
  await region("Agents").getByRole("button", { name: "Guard 2" }).click();
  await shows("Changes of mind", /Flee.*starting over after the error.*Error.*in action `Trip`.*no path/);
  await region("Changes of mind")
    .getByRole("button", { name: /Flee now scores above Patrol: fear is 0.8 \(was 0\)$/ })
    .click();
  await page.locator('[data-name="bored"] .value', { hasText: "0.1" }).waitFor();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

test("events, constants and listed values are shown as what they are", async (t) => {
  const nodes = `<Priority>
    <On event="noise" when="noise.loudness > faint"><Commit><Action behavior="Flee"/></Commit></On>
    <Action behavior="Patrol"/>
  </Priority>`;
  const variables =
    '<Constant name="faint" type="float" value="0.2"/><Variable name="mood" type="string" values="calm grim"/>';
  const event = '<Root><Event name="noise" keep="1e6"><Field name="loudness" type="float"/></Event>';
  const { page, game, region, shows } = await debugGame(t, treeFile(nodes, variables).replace("<Root>", event));
  await game.run('agents[1]:send("noise", { loudness = 0.125 }) agents[1]:send("noise", { loudness = 0.5 })');
  await shows("Changes of mind", "took the event noise: loudness is 0.5");
  await shows("Explanation", /committed to Flee.*Waiting event noise: loudness is 0.125/);
  await shows("Blackboard", /^Blackboardfaintconstant0.2mood.*noise.loudnessevent0.5$/);
  assert.equal(await region("Blackboard").getByRole("textbox").count(), 0);
  await page.getByRole("combobox", { name: "mood" }).selectOption("grim");
  await game.becomes("agents[1].blackboard.mood", "grim");
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT.replace(".png", "-events.png") });
});

test("Live is said only while ticks come, and Space holds after a click on an agent", async (t) => {
  const { game, region, says, press } = await debugGame(t);
  game.play("agents[2]:tick(0.25)");
  await says(/Guard 1\s*Not being ticked/);
  game.pause();
  await region("Agents").getByRole("button", { name: "Guard 2" }).click();
  await says(/Guard 2\s*Not being ticked; as it was [\d.]+ s earlier/);
  game.play();
  await says(/Guard 2\s*Live/);
  await press("Space");
  await says(/Held/);
});

test("a field sends whatever is typed, and shows the game's value again if that is refused", async (t) => {
  const { page, game, press } = await debugGame(t);
  const hp = page.getByRole("textbox", { name: "hp", exact: true });
  const holds = (text) => eventually(async () => assert.equal(await hp.inputValue(), text));
  await hp.click();
  await game.run("agents[1].blackboard.hp = 60");
  await holds("60");
  await hp.fill("100");
  await press("Enter");
  await game.becomes("agents[1].blackboard.hp", "100");
  for (const [text, key] of [
    ["much", "Enter"],
    ["7", "Escape"],
  ]) {
    await hp.fill(text);
    await press(key);
    await holds("100");
  }
});

test("a breakpoint is limited before it is set, keeps its typed condition, and lists each hit", async (t) => {
  const { page, game, card, button, region, says } = await debugGame(t);
  await card("Flee").click();
  const [field, only] = [page.getByRole("textbox", { name: "Break at Flee only if" }), page.getByLabel(/^Only for/)];
  await field.fill("hp < 20");
  await button("Break at Flee").click();
  await button("Remove the breakpoint at Flee").waitFor();
  assert.equal(await field.inputValue(), "hp < 20");
  await field.fill("hp < 10");
  await only.check();
  await only.uncheck();
  await page.reload();
  await page.getByRole("tab", { name: "Debug" }).click();
  assert.deepEqual([await field.inputValue(), await only.isChecked()], ["hp < 10", false]);
  await game.run("agents[1].blackboard.hp, agents[2].blackboard.hp, agents[3].blackboard.hp = 15, 5, 5");
  await says(/Guard 2\s*Held at Flee/);
  await region("Explanation").getByText("Running Flee").waitFor();
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT.replace(".png", "-hits.png") });
  await region("Also at a breakpoint").getByRole("button", { name: "Guard 3" }).click();
  await says(/Guard 3\s*Held at Flee/);
});

test("the page follows a game that is restarted at once, and says what the old one never sent", async (t) => {
  const { page, at, port, game, region, says } = await debugGame(t);
  const next = await startGame(t, at("T.xml"), 2);
  game.child.kill("SIGKILL");
  await next.run(`bt.connect({ port = ${port} })`);
  next.play();
  await eventually(async () => assert.equal(await region("Agents").locator(".agent").count(), 2));
  await says(/Guard 1\s*Live/);
  await page.getByRole("combobox", { name: "Game or recording" }).selectOption("1");
  await region("Agents").getByRole("button", { name: "Guard 3" }).click();
  await page.getByText("this one disconnected before that").waitFor();
  await says(/The game has disconnected/);
});

test("a game's refusal lasts through a page reload and another game's answer, and ends with the fix", async (t) => {
  const { page, at, write, port, card, button, press } = await debugGame(t);
  const other = await startGame(t, at("T.xml"));
  await other.run(`actions.Juggle = actions.Dance bt.connect({ port = ${port} })`);
  other.play();
  await eventually(async () => assert.equal(await page.getByRole("option").count(), 2));
  await card("Patrol").click();
  await button("Edit tree").click();
  await page.getByRole("textbox", { name: "behavior" }).fill("Juggle");
  await press("Control+s");
  await other.becomes("agents[1]:running()[1]", "Juggle");
  await page.reload();
  const refusal = page.getByRole("alert").filter({ hasText: "The game kept its old trees" });
  await refusal.waitFor();
  write("T.xml", GUARD);
  await refusal.waitFor({ state: "detached" });
});

test("a recording ends where the game did, and one that is cut short does not claim to", async (t) => {
  const { page, at, button, says, shows } = await openDebugger(t, GUARD);
  await page.getByText("bt.isHeld()").waitFor();
  const [game, file] = [await startGame(t, at("T.xml")), at("../bug.btrec")];
  await game.run(`bt.record("${file}") for _ = 1, 113 do frame() end bt.record(false)`);
  const text = fs.readFileSync(file, "utf8");
  const open = async (contents) => {
    const chooser = page.waitForEvent("filechooser");
    await button("Open a recording").click();
    await (await chooser).setFiles({ name: "bug.btrec", mimeType: "text/plain", buffer: Buffer.from(contents) });
  };
  await open(text);
  await says(/End of the recording/);
  await shows("Explanation", /Running Patrol for 28 s/);
  await open(text.replace(/^.*("change":false|"end":true).*\n/gm, ""));
  await says(/28.00 s before the end/);
});
