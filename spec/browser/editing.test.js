import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const NODES = `<Priority>
  <Condition expression="hp &lt; 30">
    <Action behavior="Flee"/>
  </Condition>
  <Sequence>
    <Action behavior="Walk"/>
    <Action behavior="Rest"/>
  </Sequence>
</Priority>`;
const FILES = { "T.xml": treeFile(NODES, `<Variable name="hp" type="float" value="100"/>`) };
const START = "Priority(If hp < 30(Flee), Sequence(Walk, Rest))";

test("the keyboard moves, copies, disables and deletes, and all of it can be undone and redone", async (t) => {
  const { page, card, press, outline } = await openEditor(t, browser, FILES);
  await card("Rest").click();
  const steps = [
    [["Alt+ArrowUp"], "Priority(If hp < 30(Flee), Sequence(Rest, Walk))"],
    [["Alt+ArrowLeft"], "Priority(If hp < 30(Flee), Sequence(Walk), Rest)"],
    [["Alt+ArrowRight"], START],
    [["Control+c", "ArrowLeft", "ArrowLeft", "Control+v"], "Priority(If hp < 30(Flee), Sequence(Walk, Rest), Rest)"],
    [["ArrowUp", "Control+x"], "Priority(If hp < 30(Flee), Rest)"],
    [["Control+v"], "Priority(If hp < 30(Flee), Rest, Sequence(Walk, Rest))"],
    [["Shift+W"], "Priority(If hp < 30(Flee), Rest, Walk, Rest)"],
    [["Delete"], "Priority(If hp < 30(Flee), Rest, Rest)"],
  ];
  for (const [keys, expected] of steps) {
    await press(...keys);
    assert.equal(await outline(), expected, keys.join());
  }
  for (const expected of [START, ...steps.map(([, expected]) => expected)].reverse().slice(1)) {
    await press("Control+z");
    assert.equal(await outline(), expected);
  }
  await press(...steps.map(() => "Control+Shift+z"));
  assert.equal(await outline(), steps.at(-1)[1]);
  await card("If hp < 30").click();
  await press("d");
  assert.equal(await page.locator(".card.disabled").count(), 2);
});

test("the mouse moves, wraps, copies and deletes", async (t) => {
  const { page, card, button, drag, outline } = await openEditor(t, browser, FILES);
  const choose = async (name, entry) => {
    await card(name).click({ button: "right" });
    await page.getByRole("menuitem", { name: entry, exact: true }).click();
  };
  await drag(card("Rest"), card("If hp < 30"), 0.1);
  await drag(card("If hp < 30"), card("Sequence"));
  await drag(card("Sequence"), card("Flee"));
  assert.equal(await outline(), "Priority(Rest, Sequence(Walk, If hp < 30(Flee)))");
  await drag(button("Invert"), card("Walk"));
  await choose("Rest", "Copy");
  await choose("Flee", "Delete");
  await choose("Add a child", "Paste");
  await button("Race").click({ modifiers: ["Shift"] });
  assert.equal(await outline(), "Priority(Rest, Sequence(Invert(Walk), If hp < 30(Race(Rest))))");
});

test("a problem shows on its node while typing, and the typing is undone in one step", async (t) => {
  const { page, card, press, outline } = await openEditor(t, browser, FILES);
  await card("If hp < 30").dblclick();
  await page.locator("input[name=expression]:focus").pressSequentially("hq < 5");
  await page.getByRole("tabpanel").getByText("There is no variable hq; did you mean hp?").waitFor();
  assert.equal(await card("If hq < 5").getAttribute("data-severity"), "error");
  await press("Control+z");
  assert.equal(await outline(), START);
  await page.getByText("No problems").waitFor();
});

test("an input method types Chinese names, which are renamed and completed", async (t) => {
  const { page, read, card, press, outline } = await openEditor(t, browser, FILES);
  const devtools = await page.context().newCDPSession(page);
  const spell = (text) => devtools.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 });
  await press("b");
  await page.getByRole("group", { name: "hp" }).getByLabel("name").selectText();
  await spell("shengming");
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await page.keyboard.insertText("生命");
  await press("Enter");
  await card("If 生命 < 30").click();
  await press("Enter", "End");
  await page.keyboard.insertText(" and 0 < ");
  await spell("sheng");
  assert.match(await outline(), /If 生命 < 30 and 0 <\(/);
  await page.keyboard.insertText("生");
  await page.getByRole("option", { name: "生命" }).click();
  await press("Control+s");
  assert.equal(read("T.xml"), FILES["T.xml"].replace("30", "30 and 0 &lt; hp").replaceAll("hp", "生命"));
});

test("files and templates are made, renamed, used and deleted", async (t) => {
  const { page, read, card, button, press, enter } = await openEditor(t, browser, FILES);
  const choose = async (row, entry) => {
    await button(`More for ${row}`).click();
    await page.getByRole("menuitem", { name: entry }).click();
  };
  await button("New tree").click();
  await enter("T");
  await page.getByRole("alert").getByText("has a template T already").waitFor();
  await page.getByLabel("Name").fill("Boss");
  await press("Enter");
  await page.getByRole("region", { name: "Palette" }).getByRole("button", { name: "T", exact: true }).click();
  await choose("T.xml", "Rename the template");
  await enter("Unit");
  await choose("T.xml", "Rename the file");
  await enter("Unit");
  await press("Control+s");
  assert.match(read("Boss.xml"), /<Include filename="Unit.xml"\/>[^]*<SubTree template="Unit"\/>/);

  await button("Boss.xml").click();
  await card("Unit").dblclick();
  await card("Flee").waitFor();
  await page.goBack();
  await card("Unit").waitFor();

  await choose("Boss.xml", "Delete the file");
  await button("Delete").click();
  await eventually(() => assert.throws(() => read("Boss.xml")));
  await button("Undo").click();
  await eventually(() => assert.match(read("Boss.xml"), /SubTree/));
});

test("a race's first shared variable goes where all its trees see it", async (t) => {
  const { page, read, button, press, enter } = await openEditor(t, browser, FILES);
  await page.getByLabel("race").fill("Orcs");
  await press("Enter", "b");
  await button("Add a shared variable").click();
  await enter("alarm");
  await press("Control+s");
  assert.match(read("RaceGlobal.xml"), /<BlackBoard race="Orcs">\s*<Variable name="alarm" type="bool"\/>/);
});

test("the search opens what is collapsed, and the view pans, zooms and fits", async (t) => {
  const { page, card, button, press, enter, outline } = await openEditor(t, browser, FILES);
  await card("Sequence").click();
  await press("c");
  assert.equal(await outline(), "Priority(If hp < 30(Flee), Sequence)");
  await press("Control+f");
  await enter("rest");
  assert.equal(await card("Rest").getAttribute("aria-selected"), "true");
  await press("Escape", "f");
  const fitted = await card("Rest").boundingBox();
  await button("Zoom in").click();
  await page.mouse.move(600, 100);
  await page.mouse.wheel(0, 200);
  await eventually(async () => {
    const moved = await card("Rest").boundingBox();
    assert.ok(moved.width > fitted.width && moved.y < fitted.y);
  });
  await button("Fit the tree").click();
  assert.deepEqual(await card("Rest").boundingBox(), fitted);
});

test("a trial lights the path, gives reasons, and ends actions as chosen", async (t) => {
  const attack = `<Cooldown seconds="0.6"><Action behavior="Attack"/></Cooldown><Action behavior="Aim"/>`;
  const fight = `<Condition expression="enemyDistance &lt; sight"><Priority>${attack}</Priority></Condition>`;
  const board = `<Variable name="enemyDistance" type="float"/><Variable name="sight" type="float" value="170"/>`;
  const files = { "T.xml": treeFile(`<Priority>${fight}<Action behavior="Patrol"/></Priority>`, board) };
  const { page, card, button, press } = await openEditor(t, browser, files);
  const running = (name) => card(name).and(page.locator("[data-status=running]")).waitFor();
  await page.getByRole("tab", { name: "Try it" }).click();
  await running("Attack");
  await button("Succeed: Attack").click();
  await button("Step").click();
  await running("Aim");
  await page.getByRole("treeitem", { name: "Cooldown" }).getByText("cooling for 0.35 s more").waitFor();
  await page.getByRole("textbox", { name: "enemyDistance" }).fill("400");
  await press("Enter");
  await card("If enemyDistance < sight").getByText("false: enemyDistance is 400, sight is 170").waitFor();
  await button("Restart").click();
  await running("Patrol");
  await button("Patrol always succeeds").click();
  await button("Play").click();
  await page.getByRole("region", { name: "What happened" }).getByText("Patrol succeeded").nth(1).waitFor();
});

test("an edit does what it says and no more", async (t) => {
  const nodes = `<Random>\n  <!-- why -->\n  <Action behavior="Go"/>\n  <Wait seconds='2' weight="a&&b"/>\n</Random>`;
  const files = { "T.xml": treeFile(nodes), "U.xml": treeFile("<Wait/>").replace('"T"', '"U"') };
  const options = { permissions: ["clipboard-read", "clipboard-write"] };
  const { page, read, card, button, press, drag, outline } = await openEditor(t, browser, files, options);
  await card("Go").click();
  await press("Control+x", "Enter", "Backspace", "3", "Control+s");
  const left = `<Random>\n  <Wait seconds='3' weight="a&&b"/>\n</Random>`;
  assert.equal(read("T.xml"), treeFile(left));

  await page.evaluate(() => navigator.clipboard.writeText(`<SubTree template="U"/>`));
  await card("Random").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Paste" }).click();
  await press("Control+s");
  assert.match(read("T.xml"), /<Include filename="U.xml"\/>[^]*<SubTree template="U"\/>/);
  await press("Control+z", "Control+s");
  assert.equal(read("T.xml"), treeFile(left));

  await drag(button("Invert"), card("Random"));
  assert.equal(await outline(), "Invert(Random(Wait 3 s))");
  await card("Wait 3 s").click();
  await page.getByLabel("Kind").selectOption("Action");
  await press("Control+s");
  assert.match(read("T.xml"), /<Action weight="a&&b"\/>/);
});
