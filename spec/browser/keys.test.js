// Keys and clicks that were meant for a field or for one button must not act on the tree.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const NODES = `<Priority>
  <Condition Expression="enemyDistance > 30">
    <Action behavior="Flee"/>
  </Condition>
  <Sequence>
    <Action behavior="Walk"/>
    <Action behavior="Rest"/>
  </Sequence>
</Priority>`;
const TEXT = treeFile(NODES, `<Variable name="enemyDistance" type="float"/><Variable name="calm" type="bool"/>`);
const FILES = { "T.xml": TEXT };
const START = "Priority(If enemyDistance > 30(Flee), Sequence(Walk, Rest))";

test("the caret stays in its field through saving and undoing", async (t) => {
  const { page, read, card, press, outline } = await openEditor(t, browser, FILES);
  await card("If enemyDistance > 30").dblclick();
  await press("End", "Backspace", "5", "Control+s", "Backspace", "7", "Control+s");
  assert.equal(read("T.xml"), TEXT.replace("30", "37"));
  await press("Control+z");
  assert.equal(await page.locator(":focus").inputValue(), "enemyDistance > 35");
  await press("Backspace");
  assert.equal(await outline(), START.replace("30", "3"));

  await press("Enter", "b");
  await page.getByRole("group", { name: "calm" }).getByLabel("name").click();
  await press("End", "y", "Control+s", "Backspace");
  assert.match(read("T.xml"), /"calmy"/);
  assert.equal(await page.locator(":focus").inputValue(), "calm");
});

test("only the canvas takes keys that edit the tree, whatever else was clicked", async (t) => {
  const { page, read, card, button, press, outline } = await openEditor(t, browser, FILES);
  await card("If enemyDistance > 30").dblclick();
  await press("End", "5");
  await button("Save").click();
  await press("Backspace", "7");
  await button("Undo").click();
  await press("Backspace");
  assert.deepEqual([read("T.xml"), await outline()], [TEXT.replace("30", "305"), START]);

  for (const leave of [
    () => page.locator(".caption").first().click(),
    () => page.getByRole("region", { name: "Problems" }).getByRole("button", { name: "1 problem" }).click(),
    () => press("Tab", "Tab", "Tab"),
    () => page.getByRole("tab", { name: "Blackboard" }).click(),
  ]) {
    await card("If enemyDistance > 30").dblclick();
    await leave();
    await press("Backspace", "Control+x");
    assert.equal(await outline(), START, String(leave));
  }
  await card("Walk").click();
  await button("Zoom in").click();
  await press("Backspace");
  assert.equal(await outline(), START.replace("Walk, ", ""));
});

test("a click on a problem puts the caret in its field", async (t) => {
  for (const [text, message, name] of [
    [TEXT.replace("Distance >", "Distence >"), "There is no variable", "expression"],
    [TEXT.replace(`<Action behavior="Rest"/>`, "<Wait/>"), "needs the attribute", "seconds"],
    [TEXT.replace(`type="float"`, `type="float" Value="x"`), "For enemyDistance", "value"],
  ]) {
    const { page, settle } = await openEditor(t, browser, { "T.xml": text });
    await page.getByRole("region", { name: "Problems" }).getByText(message).click();
    await settle();
    assert.equal(await page.locator(":focus").getAttribute("name"), name);
  }
});

test("Backspace does nothing from a checkbox, or from a field that a pull has taken away", async (t) => {
  const { page, write, card, press, outline } = await openEditor(t, browser, FILES);
  await card("Walk").click();
  await press("b");
  await page.getByRole("checkbox").click();
  await press("Backspace", "d", "Control+z");
  assert.equal(await outline(), START);
  assert.equal(await page.getByRole("checkbox").isChecked(), false);

  await card("Walk").dblclick();
  await press("End");
  write("T.xml", TEXT.replace(`<Action behavior="Walk"/>`, `<Wait seconds="1"/>`));
  await card("Wait 1 s").waitFor();
  await press("Backspace", "a", "b");
  assert.equal(await outline(), START.replace("Walk", "Wait 1 s"));
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("what is typed ahead of a slow answer reaches the field", async (t) => {
  const { page, card, outline, settle } = await openEditor(t, browser, FILES);
  await card("Rest").click();
  let resolve;
  const typed = new Promise((done) => (resolve = done));
  await page.route("**/api/edit*", (route) => typed.then(() => route.continue()));
  await page.keyboard.type("aWait\nd");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("12\naEat\n");
  resolve();
  await card("Eat").waitFor();
  await settle();
  assert.equal(await outline(), START.replace("Rest", "Rest, Wait 12 s, Eat"));
});

test("a double click deletes or adds once, and nothing out of sight is deleted", async (t) => {
  const { page, read, card, button, press, outline } = await openEditor(t, browser, FILES);
  await card("Walk").click();
  await button("Delete").dblclick({ delay: 100 });
  assert.equal(await outline(), START.replace("Walk, ", ""));
  await card("Sequence").hover();
  await card("Sequence").getByTitle("Collapse").click();
  assert.equal(await card("Sequence").getAttribute("aria-selected"), "true");

  await page.getByRole("tab", { name: "Blackboard" }).click();
  await button("Add a script").dblclick();
  await button("Delete enemyDistance").dblclick({ delay: 100 });
  await press("Control+s");
  assert.deepEqual(read("T.xml").match(/<Script|<Variable/g), ["<Variable", "<Script"]);
});

test("Escape drops a rename, and Enter keeps a name as it was typed", async (t) => {
  const { page, card, press, outline } = await openEditor(t, browser, FILES);
  await press("b");
  await page.getByRole("group", { name: "enemyDistance" }).getByLabel("name").click();
  await press("End", "x", "Escape");
  assert.equal(await outline(), START);
  await card("If enemyDistance > 30").dblclick();
  await page.keyboard.type("enemy");
  await page.getByRole("option", { name: "enemyDistance" }).waitFor();
  await press("Enter");
  assert.equal(await outline(), START.replace("Distance > 30", ""));
});
