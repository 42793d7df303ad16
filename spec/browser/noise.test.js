// The recipe "hear the loudest noise", from an empty folder to a running game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openEditor } from "./support/editor.js";
import { startGame } from "./support/game.js";

const browser = await launchBrowser();
after(() => browser.close());

test("a guard that hears the loudest noise is built, tried, and then watched in the game", async (t) => {
  const { page, at, port, card, button, press, enter, outline } = await openEditor(t, browser, {});
  const tab = (name) => page.getByRole("tab", { name }).click();
  const type = async (label, text) => (await page.getByLabel(label, { exact: true }).selectText(), enter(text));
  const region = (name) => page.getByRole("region", { name, exact: true });

  await button("Make a tree").click();
  await enter("Guard");
  await card("Add the first node").click();
  await enter("Priority");
  await press("a");
  await enter("Patrol");
  await press("Control+s");
  const game = await startGame(t, at("Guard.xml"), 1);
  await game.run(
    "actions.Investigate = { Execute = function(run) heard = run.params.at end, Update = function() end }",
  );
  await game.run(`bt.connect({ port = ${port} })`);
  game.play();

  await tab("Events");
  await button("Add an event").click();
  await enter("noise");
  for (const name of ["at", "loudness"]) {
    await button("Add a field to noise").click();
    await enter(name);
  }
  await page.getByRole("group", { name: "at", exact: true }).getByLabel("type").selectOption("object");
  await tab("Blackboard");
  await button("Add a constant").click();
  await enter("faint");
  await type("value", "0.2");

  await press("a");
  await enter("On noise");
  await press("Alt+ArrowUp");
  await tab("Properties");
  await type("when", "noise.loudness > faint");
  await type("best", "noise.loudness");
  await page.getByLabel("restart").click();
  await press("Escape", "a");
  await enter("Investigate");
  await button("Add a parameter").click();
  await enter("at");
  await enter("{noise.at}");
  assert.equal(await outline(), "Priority(On noise(Investigate), Patrol)");
  await page.getByText("No problems").waitFor();

  await tab("Try it");
  for (const [place, loudness, verb] of [
    ["door", "0.5", "Queue"],
    ["window", "0.9", "Queue"],
    ["mouse", "0.1", "Send"],
  ]) {
    await type("noise.at", place);
    await type("noise.loudness", loudness);
    await button(`${verb} noise`).click();
  }
  await region("Running now").getByText("at window").waitFor();
  await card("On noise").getByText("at is window, loudness is 0.9").waitFor();

  await press("Control+s");
  await tab("Debug");
  await card("Investigate").waitFor();
  const noises = "pairs({ door = 0.5, cellar = 0.8, mouse = 0.1 })";
  await game.run(`for at, loud in ${noises} do agents[1]:send("noise", { at = at, loudness = loud }) end`);
  await game.becomes("heard", "cellar");
  await region("Explanation").getByText("Running Investigate").waitFor();
  await region("Changes of mind")
    .getByRole("button", { name: /^Investigate/ })
    .waitFor();
});
