// Follows the guide in docs/editor.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, program, root, env, luajit } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const HARVEST =
  "Priority(If IsCarryingRes(Priority(If IsNearBase(ReturnRes), MoveToBase)), " +
  "If IsGathering(Priority(If fGatheringTime >= 3(RetriveRes), GatherRes)), If IsNearRes(GatherRes), MoveToRes)";

test("the harvest tree, built from an empty folder, matches the state machine", async (t) => {
  const { page, at, folder, card, button, press, enter, drag, outline } = await openEditor(t, browser, {});
  const add = async (name, key = "a") => {
    await press(key);
    await enter(name);
  };
  const fromPalette = (name) =>
    page.getByRole("region", { name: "Palette" }).getByRole("button", { name, exact: true });

  await button("Make a tree").click();
  await enter("Harvest");

  await page.getByRole("tab", { name: "Blackboard" }).click();
  for (const name of ["IsCarryingRes", "IsNearBase", "IsGathering", "IsNearRes", "fGatheringTime"]) {
    await button("Add a variable").click();
    await enter(name);
  }
  await page.getByRole("group", { name: "fGatheringTime" }).getByLabel("type").selectOption("float");

  await card("Add the first node").click();
  await enter("Priority");
  await add("Condition");
  await page.keyboard.type("IsCarr");
  await press("Tab", "Enter");
  await add("Priority");
  await add("Condition");
  await enter("IsNearBase");
  await add("ReturnRes");
  await add("MoveToBase");

  await card("If IsCarryingRes").click();
  await press("Control+d", "Enter");
  await enter("IsGathering");
  await press("ArrowRight", "ArrowRight", "Enter");
  await enter("fGatheringTime >= 3");
  await press("ArrowDown", "Enter");
  await enter("RetriveRes");
  await press("ArrowDown", "Enter");
  await enter("GatherRes");

  await card("If IsGathering").click();
  await add("MoveToRes");
  await drag(fromPalette("GatherRes"), card("MoveToRes"), 0.1);
  await add("Condition", "w");
  await enter("IsNearRes");
  assert.equal(await outline(), HARVEST);
  await page.getByText("No problems").waitFor();

  await press("Control+s");
  await eventually(() => assert.match(execFileSync(program, ["check", "--strict", folder]).toString(), /every tick/));
  const verify = ["examples/harvest/terminal.lua", "--verify", at("Harvest.xml")];
  assert.match(execFileSync(luajit, verify, { cwd: root, env, encoding: "utf8" }), /agree/);
});
