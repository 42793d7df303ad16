// Events, functions, constants, listed values and an action's parameters, as a designer declares and uses them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, named, openEditor, treeFile, underRoot } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const NOISE = `<Event name="noise"><Field name="loudness" type="float"/><Field name="kind" type="string" values="step shot"/></Event>`;
const LEVEL = `<Variable name="level" type="string" values="calm alert"/>`;

async function open(t, files) {
  const editor = await openEditor(t, browser, files);
  const { page, press, read } = editor;
  return {
    ...editor,
    row: (name) => page.getByRole("group", { name, exact: true }),
    field: (name) => page.getByRole("tabpanel").getByLabel(name, { exact: true }),
    tab: (name) => page.getByRole("tab", { name }).click(),
    saved: async (path = "T.xml") => (await press("Control+s"), read(path)),
    /** Types, and takes the suggestion that then shows. */
    async complete(typed, name) {
      await page.keyboard.type(typed);
      await page.locator(".completions .mono").getByText(name, { exact: true }).click();
    },
  };
}

test("an event, a function and a constant are declared, completed and renamed", async (t) => {
  const editor = await open(t, { "T.xml": treeFile(`<Priority/>`) });
  const { card, button, row, field, tab, press, enter, complete, saved, outline } = editor;
  await tab("Events");
  await button("Add an event").click();
  await enter("noise");
  await button("Add a field to noise").click();
  await enter("at");
  await row("at").getByLabel("type").selectOption("object");
  await tab("Functions");
  await button("Add a function").click();
  await enter("distance");
  await field("takes").click();
  await complete("ob", "object");
  await tab("Blackboard");
  await button("Add a constant").click();
  await enter("earshot");
  await row("earshot").getByLabel("value").fill("40");

  await card("Add a child").click();
  await enter("On noise");
  await tab("Properties");
  await field("when").click();
  await complete("dis", "distance");
  await complete("noise.", "noise.at");
  await complete(") < ear", "earshot");
  await press("Enter", "a");
  await enter("Send noise");
  await field("at").click();
  await complete("noi", "{noise.at}");
  await field("to").selectOption("shared");
  assert.equal(await outline(), "Priority(On noise(Send noise))");
  const before = await saved();
  assert.match(before, /<Event name="noise">\s*<Field name="at" type="object"\/>\s*<\/Event>\s*<Function /);
  assert.match(
    before,
    /when="distance\(noise.at\) &lt; earshot">\s*<Send event="noise" at="{noise.at}" to="shared"\/>/,
  );

  let expected = before;
  for (const [panel, from, to] of [
    ["Events", "at", "source"],
    ["Events", "noise", "sound"],
    ["Functions", "distance", "far"],
    ["Blackboard", "earshot", "range"],
  ]) {
    await tab(panel);
    await row(from).getByLabel("name").selectText();
    await enter(to);
    expected = expected.replace(new RegExp(`\\b${from}\\b`, "g"), to);
    assert.equal(await saved(), expected);
  }
  await editor.told("change distance in the game");
  await press("Control+z", "Control+z", "Control+z", "Control+z");
  assert.equal(await saved(), before);
});

test("names that arrive late are still offered, and do not take the caret from its field", async (t) => {
  const nodes = `<Sequence><Check/><Set variable="level"/></Sequence>`;
  const { page, card, field, settle } = await open(t, { "T.xml": treeFile(nodes, LEVEL) });
  const whileScopeIsLate = async (act) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route("**/api/scope", (route) => released.then(() => route.continue()));
    await page.reload();
    await act();
    release();
    await settle();
  };
  await whileScopeIsLate(async () => {
    await card("Check").dblclick();
    await page.locator("[name=expression]:focus").pressSequentially("lev");
  });
  await page.getByRole("option", { name: "level" }).click();
  await card("Check level").waitFor();
  await whileScopeIsLate(async () => {
    await card("Set level").click();
    await field("value").click();
  });
  await page.keyboard.type("'calm'");
  await card("Set level = 'calm'").waitFor();
});

test("listed values are chosen from a drop-down, or completed in an expression", async (t) => {
  const nodes = `<Sequence><Set variable="level"/><Check/><Send event="noise"/></Sequence>`;
  const editor = await open(t, { "T.xml": underRoot(NOISE, treeFile(nodes, `<Variable name="level" type="bool"/>`)) });
  const { page, card, button, row, field, tab, press, complete, saved } = editor;
  await tab("Blackboard");
  await row("level").getByLabel("type").selectOption("string");
  await button("More about level").click();
  await field("values").fill("calm, alert");
  await row("level").getByRole("combobox", { name: "value" }).selectOption("alert");
  await field("description").fill("How wary it is");
  await field("sensor").fill("Mood");
  await field("interval").fill("0.5");
  await field("stagger").click();
  const declared = `type="string" values="calm, alert" value="alert" description="How wary it is"`;
  assert.ok((await saved()).includes(`${declared} sensor="Mood" interval="0.5" stagger="true"/>`));
  await field("constant").click();
  assert.ok((await saved()).includes(`<Constant name="level" ${declared}/>`));
  await press("Control+z");

  await card("Set level").click();
  await tab("Properties");
  await page.getByRole("combobox", { name: "value" }).selectOption("'calm'");
  await card("Check").dblclick();
  await complete("level == ", "'alert'");
  await complete(" or level != 'c", "'calm'");
  await card("Send noise").click();
  await page.getByRole("combobox", { name: "kind", exact: true }).selectOption("shot");
  assert.match(await saved(), /value="'calm'".*"level == 'alert' or level != 'calm'".*kind="shot"/);
  await field("kind").selectOption("An expression…");
  await page.keyboard.type("level");
  assert.match(await saved(), /kind="{level}"/);
});

test("the inspector has what the catalog says of an action's parameters and of the game's functions", async (t) => {
  const Find = {
    parameters: { found: "object", gait: "string", radius: "float", what: "string" },
    details: {
      found: { output: true },
      gait: { values: ["walk", "run"], default: "walk" },
      radius: { default: 8, live: true, description: "How far to look." },
      what: { required: true },
    },
  };
  const catalog = { version: 2, actions: { Find }, functions: { distance: { description: "In metres." } } };
  const text = treeFile("<Sequence/>", `<Variable name="food" type="object"/>`);
  const editor = await open(t, { "T.xml": text, "catalog.json": JSON.stringify(catalog) });
  const { page, button, field, tab, enter, complete, saved } = editor;
  await button("Find").first().click();
  await enter("berry");
  await page.getByText("How far to look.").waitFor();
  assert.deepEqual(await page.locator(".parameters .tag").allTextContents(), ["output", "live", "required"]);
  assert.equal(await field("radius").getAttribute("placeholder"), "8");
  assert.equal(await field("gait").locator(":checked").textContent(), "Default: walk");
  await field("gait").selectOption("run");
  await field("found").click();
  await complete("", "{food}");
  await page.getByText("No problems").waitFor();
  await tab("Functions");
  await button("Declare distance").click();
  await enter("object");
  const file = await saved();
  assert.match(file, /<Action behavior="Find" what="berry" gait="run" found="{food}"\/>/);
  assert.match(file, /<Function name="distance" type="float" description="In metres." takes="object"\/>/);
});

test("words, a flag that is on by default, and a subtree that a variable chooses", async (t) => {
  const nodes = `<Random><Cooldown seconds="2"><ForEach in="posts" as="post"><SubTree/></ForEach></Cooldown></Random>`;
  const board = `<Variable name="job" type="string"/><Variable name="posts" type="object"/><Variable name="post" type="object"/>`;
  const { page, card, button, field, press, enter, complete, saved, outline } = await open(t, {
    "A.xml": treeFile(nodes, board),
    "JobDig.xml": named(
      "JobDig",
      `<Action behavior="Dig" at="{post}" to="{depth}"/>`,
      `<Parameter name="depth" type="float"/>`,
    ),
  });
  await card("Random").click();
  await field("repeats").click();
  await card("Cooldown 2 s").click();
  await field("after").selectOption("failure");
  await card("SubTree").dblclick();
  await complete("", "{job}");
  await field("among").click();
  await enter("Job*");
  await field("depth").fill("3");
  await page.getByText("No problems").waitFor();
  assert.equal(await outline(), "Random no repeats(Cooldown 2 s(ForEach post in posts({job})))");
  assert.match(await saved("A.xml"), /<Include filename="JobDig.xml".*"false".*"failure".*among="Job\*" depth="3"/s);
  await button("Open JobDig").click();
  await press("ArrowDown");
  assert.equal(await card("Dig").getAttribute("aria-selected"), "true");
});

test("another file's event is listed, included, and mended from its problem", async (t) => {
  const { page, card, button, row, field, tab, press, enter, saved, write } = await open(t, {
    "Events.xml": `<Root>${NOISE}</Root>`,
    "T.xml": treeFile(`<On event="noise"><Set variable="level" value="'alert'"/></On>`, LEVEL),
  });
  await button("Include Events.xml").click();
  assert.match(await saved(), /<Include filename="Events.xml"\/>/);
  write("Events.xml", `<Root>${NOISE.replace("step shot", "'step'")}</Root>`);
  await page.getByRole("region", { name: "Problems" }).getByText("without quotes").click();
  await enter("step");
  assert.match(await saved("Events.xml"), /values="step"/);

  await button("T.xml").click();
  await card("On noise").dblclick();
  await enter("alarm");
  await button("Declare the event alarm").last().click();
  await eventually(async () => assert.deepEqual([await row("alarm").count(), await row("noise").count()], [1, 1]));
  await press("Control+z");
  await tab("Properties");
  assert.equal(await field("event").inputValue(), "alarm");
});
