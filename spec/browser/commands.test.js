// The command search.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

test("the command search offers what applies, and runs what is chosen", async (t) => {
  const nodes = `<Priority>\n  <Action behavior="Flee"/>\n  <Action behavior="Patrol"/>\n</Priority>`;
  const { page, card, press, enter, outline } = await openEditor(t, browser, { "T.xml": treeFile(nodes) });
  await press("Control+k");
  await page.keyboard.insertText("move up");
  await page.getByText("No command of that name applies here").waitFor();
  await press("Escape");

  await card("Patrol").click();
  await press("Control+k");
  await enter("up move");
  assert.equal(await outline(), "Priority(Patrol, Flee)");
  await press("Delete");
  assert.equal(await outline(), "Priority(Flee)", "the keys go to the canvas again");
});
