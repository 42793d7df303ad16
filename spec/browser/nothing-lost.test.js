import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { eventually, launchBrowser, openEditor, treeFile } from "./support/editor.js";

const browser = await launchBrowser();
after(() => browser.close());

const QUIRKY = `<?xml version='1.0' encoding='utf-8' ?>
<!-- head -->
<root   unknown = 'kept'>
\t<BehaviorTemplate name="T"><BehaviorTree>
\t\t<SequenceNode >
\t\t\t<!-- why -->
\t\t\t<ConditionNode expression="a && 1<2"   mystery="&#x41;"><ActionNode behavior='Go' _x="1"/></ConditionNode>

\t\t\t<ActionNode behavior="Stay"></ActionNode>  \t
\t\t</SequenceNode>
\t</BehaviorTree><Unknown/></BehaviorTemplate>
</root>`;

const PLAIN = treeFile(`<Action behavior="Go"/>`);

async function renameAction({ card, press, enter }, from, to) {
  await card(from).click();
  await press("Enter");
  await enter(to);
}

test("opening and saving gives the same bytes, and an edit changes only its own, in every encoding", async (t) => {
  const withGbk = (text) => Buffer.from(text.replace("why", "\xbf\xf3"), "latin1");
  const encodings = {
    "crlf.xml": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    "utf16.xml": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    "gbk.xml": (text) => withGbk(text.replace("utf-8", "GBK")),
    "mixed.xml": withGbk,
    "line.xml": (text) => Buffer.from(text.replaceAll("\n", " ")),
  };
  const files = Object.fromEntries(Object.entries(encodings).map(([name, encode]) => [name, encode(QUIRKY)]));
  const editor = await openEditor(t, browser, files);
  for (const [name, encode] of Object.entries(encodings)) {
    await editor.button(name).click();
    await editor.press("Control+s");
    assert.deepEqual(editor.read(name, null), files[name]);
    await renameAction(editor, "Stay", "Wait");
    await editor.press("Control+s");
    assert.deepEqual(editor.read(name, null), encode(QUIRKY.replace("Stay", "Wait")));
    await editor.press("Control+z", "Control+s");
    assert.deepEqual(editor.read(name, null), files[name]);
  }
});

test("comments and unknown attributes stay when their node is edited and moved", async (t) => {
  const editor = await openEditor(t, browser, { "T.xml": QUIRKY });
  await renameAction(editor, "Go", "Run");
  await editor.press("Alt+ArrowDown", "Control+s");
  const lines = QUIRKY.replace("'Go'", "'Run'").split("\n");
  lines.splice(7, 0, ...lines.splice(5, 2));
  assert.equal(editor.read("T.xml"), lines.join("\n"));
});

test("an unfinished tree is saved and opened again", async (t) => {
  const first = await openEditor(t, browser, { "T.xml": treeFile("<Priority/>") });
  await first.button("Condition").click();
  await first.enter("hp < (");
  await first.press("Shift+A");
  await first.enter("Action");
  await first.press("Control+s");
  const second = await openEditor(t, browser, first.folder);
  assert.equal(await second.outline(), "Priority(If hp < ((Add a child), Action)");
  await second.page.getByRole("button", { name: /\d problems/ }).waitFor();
});

test("a save replaces the file whole, keeps its permissions and leaves nothing behind", async (t) => {
  const editor = await openEditor(t, browser, { "T.xml": PLAIN });
  fs.chmodSync(editor.at("T.xml"), 0o640);
  const reader = fs.openSync(editor.at("T.xml"));
  await renameAction(editor, "Go", "Mine");
  await editor.press("Control+s");
  assert.equal(fs.readFileSync(reader, "utf8"), PLAIN, "a game that had it open reads the whole old file");
  assert.equal(editor.read("T.xml"), PLAIN.replace("Go", "Mine"));
  assert.equal(fs.statSync(editor.at("T.xml")).mode & 0o777, 0o640);
  assert.deepEqual(fs.readdirSync(editor.folder), ["T.xml"]);
  fs.closeSync(reader);
});

test("unsaved work and its history survive a reload, and a first Ctrl+C", async (t) => {
  const editor = await openEditor(t, browser, { "A.xml": "<Root/>", "T.xml": PLAIN });
  await renameAction(editor, "Go", "Mine");
  editor.child.kill("SIGINT");
  await eventually(() => assert.match(editor.printed(), /unsaved edits in T.xml/));
  await editor.page.reload();
  await editor.card("Mine").waitFor();
  assert.equal(editor.read("T.xml"), PLAIN);
  await editor.button("Undo").click();
  await editor.card("Go").waitFor();
  editor.child.kill("SIGINT");
  assert.deepEqual(await editor.ended, [0, null]);
  await editor.page.getByRole("alert").getByText("has stopped").waitFor();
});

test("a file that cannot be parsed shows its message, is left alone, and opens once it is mended", async (t) => {
  const broken = PLAIN.replace("/>", ">");
  const { page, read, write, card, press } = await openEditor(t, browser, { "T.xml": broken });
  await page.getByText("T.xml:4:8: `<Action>` is not closed").waitFor();
  await press("a", "Delete", "Control+s");
  assert.equal(read("T.xml"), broken);
  write("T.xml", PLAIN);
  await card("Go").waitFor();
});
