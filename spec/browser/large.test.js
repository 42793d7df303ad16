// Reading a tree of 300 nodes, in a folder of many files.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, named, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const leaf = (n) => `<Condition expression="hp == ${n}"><Action behavior="Act${n}" id="n${n}x"/></Condition>`;
const group = (n) => `<Priority label="Group ${n}">${times(6, (at) => leaf(n * 6 + at))}</Priority>`;
const top = (n) => `<Priority label="Top ${n}">${times(4, (at) => group(n * 4 + at))}</Priority>`;
const LARGE = treeFile(`<Priority>${times(6, top)}</Priority>`, `<Variable name="hp" type="int"/>`);

test("it opens as a summary, and its folds are remembered", async (t) => {
  const { page, card, press, outline } = await openEditor(t, browser, { "T.xml": LARGE });
  assert.equal(await outline(), "Priority(Top 0, Top 1, Top 2, Top 3, Top 4, Top 5)");
  await card("Top 1").getByText("Act24, Act25").waitFor();
  await card("Top 1").click();
  await press("c");
  const opened = await outline();
  assert.match(opened, /Top 0, Top 1\(Group 4, Group 5, Group 6, Group 7\), Top 2/);
  await page.reload();
  await card("Group 4").waitFor();
  assert.equal(await outline(), opened);
  await press("2");
  await card("Group 23").waitFor({ state: "attached" });
});

test("a branch is shown alone, the minimap moves the view, and a search zooms to an id", async (t) => {
  const { page, card, button, press, outline } = await openEditor(t, browser, { "T.xml": LARGE });
  await card("Top 2").click();
  await press("z");
  assert.equal(await outline(), "Top 2(Group 8, Group 9, Group 10, Group 11)");
  await button("Whole tree").click();
  await press("0");
  const minimap = page.getByLabel("Minimap");
  const { width, height } = await minimap.boundingBox();
  await minimap.click({ position: { x: width / 2, y: height - 1 } });
  await card("Act143").click();

  await press("f", "Control+f");
  await page.keyboard.insertText("n77x");
  await eventually(async () => {
    const box = await card("Act77").boundingBox();
    assert.ok(box.height > 30 && box.y > 48 && box.y < 700, JSON.stringify(box));
  });
});

test("files are in folders and can be filtered, panels are resized, and long text shows whole", async (t) => {
  const expression = `${times(9, (n) => `hp != ${n} and`).replaceAll("\n", " ")} hq > 0`;
  const files = Object.fromEntries([..."ABCDEFGHI"].map((it) => [`foes/${it}.xml`, named(it, `<Wait seconds="1"/>`)]));
  const open = treeFile(`<Check expression="${expression}"/>`, `<Variable name="hp" type="int"/>`);
  const { page, button } = await openEditor(t, browser, { "T.xml": open, ...files });
  await page.getByRole("button", { name: /no variable hq/ }).click();
  await eventually(async () => {
    assert.deepEqual(
      [await page.locator(".whole").textContent(), await page.locator(".whole mark").textContent()],
      [expression, "hq"],
    );
  });

  await button("foes").click();
  assert.equal(await button("foes/C.xml").count(), 0);
  await page.getByLabel("Filter the files").fill("c.x");
  assert.deepEqual(await page.locator(".row.file").allTextContents(), ["C.xml"]);

  const widthOf = async () => (await page.locator("#right").boundingBox()).width;
  const before = await widthOf();
  await page.getByRole("separator", { name: "Width of the right panel" }).press("ArrowLeft");
  await page.reload();
  await eventually(async () => assert.equal(Math.round((await widthOf()) - before), 24));
});
