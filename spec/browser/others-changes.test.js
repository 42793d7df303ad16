// Files that change on disk or in another tab, and a program that is ended, cost nobody their work.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const tree = (first, second) =>
  treeFile(`<Race>\n  <Action behavior="${first}"/>\n  <Action behavior="${second}"/>\n</Race>`);

async function retype({ card, enter }, from, to) {
  await card(from).dblclick();
  await enter(to);
}

test("a pull merges with unsaved edits, and is not undone with them", async (t) => {
  const editor = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  const { read, write, card, press, outline } = editor;
  await retype(editor, "A", "Mine");
  write("T.xml", tree("A", "Pulled"));
  await card("Pulled").waitFor();
  assert.equal(await outline(), "Race(Mine, Pulled)");
  await press("Control+z", "Control+z", "Control+s");
  assert.equal(read("T.xml"), tree("A", "Pulled"));
  write("T.xml", tree("A", "Again"));
  await card("Again").waitFor();
  await press("Control+y", "Control+s");
  assert.equal(read("T.xml"), tree("Mine", "Again"));
});

test("a field with the caret follows a pull", async (t) => {
  const { read, write, card, press } = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  await card("A").dblclick();
  await press("End");
  write("T.xml", tree("Pulled", "Too"));
  await card("Pulled").waitFor();
  await press("x", "Control+s");
  assert.equal(read("T.xml"), tree("Pulledx", "Too"));
});

test("a name that is pulled while a new one is typed is not overwritten", async (t) => {
  const text = treeFile(`<WaitUntil expression="calm"/>`, `<Variable name="calm" type="bool"/>`);
  const { page, read, write, card, press, told } = await openEditor(t, browser, { "T.xml": text });
  await press("b");
  await page.getByRole("group", { name: "calm" }).getByLabel("name").click();
  await press("End", "x");
  write("T.xml", text.replaceAll("calm", "quiet"));
  await card("WaitUntil quiet").waitFor();
  await press("y", "Control+s");
  await told("has just been changed on disk");
  assert.equal(read("T.xml"), text.replaceAll("calm", "quiet"));
  assert.equal(await page.locator(":focus").inputValue(), "quiet");
});

test("a conflict shows what differs, and conflict markers do not cost the edits", async (t) => {
  const editor = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  const { page, read, write, card, button, press } = editor;
  await retype(editor, "A", "Mine");
  write("T.xml", tree("A", "B").replace("      <Race>", "<<<<<<< HEAD\n<Race>\n=======\n<Parallel>\n>>>>>>> other"));
  await page.getByRole("alert").getByText("cannot be read").waitFor();
  await card("Mine").waitFor();

  write("T.xml", tree("Theirs", "Pulled"));
  await page.getByRole("cell", { name: "Theirs" }).waitFor();
  assert.deepEqual(await page.getByRole("cell").allTextContents(), [
    `<Action behavior="Mine"/>`,
    `<Action behavior="Theirs"/>`,
  ]);
  await press("Control+s");
  assert.equal(read("T.xml"), tree("Theirs", "Pulled"));
  await button("Take the disk's").click();
  await card("Theirs").waitFor();
  await press("Control+z");
  write("T.xml", tree("Again", "Pulled"));
  await button("Keep mine").click();
  await press("Control+s");
  assert.equal(read("T.xml"), tree("Mine", "Pulled"));
});

test("each tab undoes its own edits, and a tab that is opened again finds its history", async (t) => {
  const first = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  const second = await first.openTab();
  await retype(first, "A", "One");
  await retype(second, "B", "Two");
  await first.press("Control+z", "Control+z");
  assert.equal(await first.outline(), "Race(A, Two)");
  await second.page.close();
  await eventually(async () => assert.equal((await first.page.evaluate(() => navigator.locks.query())).held.length, 1));
  const third = await first.openTab();
  await third.press("Control+z");
  assert.equal(await third.outline(), "Race(A, B)");
});

test("a deleted file comes back after a new one has had its name", async (t) => {
  const { page, read, card, button, press, enter } = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  await button("More for T.xml").click();
  await page.getByRole("menuitem", { name: "Delete the file" }).click();
  await button("Delete").click();
  await button("Make a tree").click();
  await enter("T");
  await card("Add the first node").waitFor();
  await press("Control+z", "Control+z");
  assert.equal(read("T.xml"), tree("A", "B"));
});

test("edits that were unsaved when the terminal closed are offered at the next start", async (t) => {
  let editor = await openEditor(t, browser, { "T.xml": tree("A", "B") });
  const { folder, read } = editor;
  for (const [signal, from, to] of [
    ["SIGHUP", "A", "One"],
    ["SIGTERM", "B", "Two"],
  ]) {
    await retype(editor, from, to);
    editor.child.kill(signal);
    await editor.ended;
    editor = await openEditor(t, browser, {}, { folder });
    await editor.button("Restore them").click();
    await editor.card(to).waitFor();
  }
  assert.equal(read("T.xml"), tree("A", "B"));
  await editor.press("Control+s");
  assert.equal(read("T.xml"), tree("One", "Two"));
});
