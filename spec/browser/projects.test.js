// The page agrees with the loader about what a folder's files mean.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, test } from "node:test";
import { eventually, launchBrowser, named, openEditor, program, underRoot } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const including = (path, text) => underRoot(`<Include filename="${path}"/>`, text);
const SHARED = `<Root><BlackBoard><Variable name="alarm" type="bool"/></BlackBoard><Script filename="g.lua"/></Root>`;

test("a tree shows its subtree's errors and a script's, as `check` does, until they are mended", async (t) => {
  const { page, folder, write, card, enter } = await openEditor(t, browser, {
    "A.xml": named("A", `<SubTree template="B"/>`),
    "B.xml": named("B", `<WaitUntil expression="alrm"/>`),
    "RaceGlobal.xml": SHARED,
  });
  const bar = page.getByRole("region", { name: "Problems" });
  await bar.getByRole("button", { name: "2 problems" }).click();
  const { problems } = JSON.parse(spawnSync(program, ["check", "--json", "."], { cwd: folder }).stdout);
  assert.deepEqual(
    await bar.locator(".listed .muted").allTextContents(),
    problems.filter((it) => it.severity === "error").map(({ file, line }) => `${file}, line ${line}`),
  );
  write("g.lua", "");
  await bar.getByText("Cannot read the script").waitFor({ state: "detached" });
  await bar.getByText("There is no variable").click();
  await enter("alarm");
  await card("WaitUntil alarm").waitFor();
  await bar.getByText("No problems").waitFor();
});

test("a subtree in a subfolder lists, adds and renames the shared variables of trees with no race", async (t) => {
  const { page, read, button, press, enter, told } = await openEditor(t, browser, {
    "A.xml": including("parts/B.xml", named("A", `<SubTree template="B"/>`)),
    "parts/B.xml": named("B", `<WaitUntil expression="alarm"/>`),
    "RaceGlobal.xml": SHARED,
    "g.lua": `function GlobalBBUpdate_(blackboard) blackboard.alarm = game.is("alarm") end`,
  });
  await button("parts/B.xml").click();
  await press("b");
  await page.getByRole("group", { name: "alarm" }).getByLabel("name").selectText();
  await enter("siren");
  await told("alarm is still in g.lua");
  await button("Add a shared variable").click();
  await enter("night");
  await press("Control+s");
  assert.match(read("RaceGlobal.xml"), /"siren".*"night"/s);
  assert.match(read("parts/B.xml"), /"siren"/);
  assert.match(read("g.lua"), /blackboard.siren = game.is\("alarm"\)/);
  assert.throws(() => read("parts/RaceGlobal.xml"));
});

test("deleting names the users, a bad name is refused, and a move is undone whole", async (t) => {
  const files = { "A.xml": including("B.xml", named("A", `<SubTree template="B"/>`)), "B.xml": named("B", "<Wait/>") };
  const { page, read, button, press, enter } = await openEditor(t, browser, files);
  const choose = async (entry) => {
    await button("More for B.xml").click();
    await page.getByRole("menuitem", { name: entry }).click();
  };
  await choose("Delete the file");
  await page.getByRole("dialog").getByText("It is used by A.xml").waitFor();
  await press("Escape");
  await choose("Rename the file");
  await enter("a");
  await page.getByRole("alert").getByText("differs only in letter case").waitFor();
  await page.getByLabel("Name").fill("parts/B");
  await press("Enter", "Control+s");
  assert.match(read("A.xml"), /"parts\/B.xml"/);
  await press("Control+z", "Control+s");
  await eventually(() => assert.deepEqual({ "A.xml": read("A.xml"), "B.xml": read("B.xml") }, files));
});

test("a subtree's names do not block its user's, and a missing Include is offered", async (t) => {
  const board = `<Parameter name="target" type="object"/><Variable name="hp" type="float"/>`;
  const { read, card, button, press, enter } = await openEditor(t, browser, {
    "A.xml": named("A", `<SubTree template="B"/>`),
    "B.xml": named("B", `<WaitUntil expression="hp > 0 and target != nil"/>`, board),
  });
  await card("B").click();
  await button("Include B.xml").click();
  await press("b");
  for (const name of ["target", "hp"]) {
    await button("Add a variable").click();
    await enter(name);
  }
  await press("Control+s");
  assert.match(read("A.xml"), /<Include filename="B.xml"\/>.*"target" type="bool".*"hp" type="float"/s);
});
