// The link between a real game and the real program: holds, and either side going away.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, startEditor } from "./support/editor.js";
import { GUARD, debuggerOf, startGame } from "./support/game.js";

const FLEE = 2;
const isListed = ({ templates }) => templates[0]?.agents.some(({ name }) => name === "Guard 1");
const isHeld = ({ sources }) => sources[0].hold;

async function linked(t, line, count) {
  const editor = await startEditor(t, { "T.xml": GUARD });
  const [game, link] = [await startGame(t, editor.at("T.xml"), count), debuggerOf(editor)];
  await game.run(`bt.connect({ port = ${editor.port} })`);
  game.play(line);
  await link.sees(isListed);
  return { editor, game, link };
}

for (const [habit, line] of [
  ["asks whether it is held", "frame()"],
  ["never asks", "tickAll()"],
]) {
  test(`a game that ${habit} is held, stepped and let go`, async (t) => {
    const { game, link } = await linked(t, line);
    await link.order("pause");
    await link.sees(isHeld);
    const counts = async () => (await game.run("updates()")).split(" ").map(Number);
    const [before, frames] = [await counts(), Number(await game.run("frames"))];
    await game.becomes(`frames > ${frames + 5}`, "true");
    assert.deepEqual(await counts(), before);
    for (const steps of [1, 2]) {
      const { number } = isHeld(await link.view());
      await link.order("step");
      await link.sees((view) => isHeld(view)?.number > number);
      assert.deepEqual(
        await counts(),
        before.map((count) => count + steps),
      );
    }
    await link.order("resume");
    await game.becomes(`agents[3].owner.updates > ${before[2] + 10}`, "true");
    // Every agent has had one tick for each frame in which the world moved.
    if (line === "frame()") assert.equal(await game.run('updates() == (worldFrames .. " "):rep(3):sub(1, -2)'), "true");
  });
}

test("a breakpoint holds only where its expression is true, and follows its node through a reload", async (t) => {
  const { editor, game, link } = await linked(t);
  await link.order("break", { tree: 0, node: FLEE, expression: "mood == 'grim' and hp < 10" });
  await link.sees(({ timeline }) => timeline?.ticksFrom, { agent: 1 });
  await game.run("agents[1].blackboard.hp = 5");
  await link.sees(({ frame }) => frame.doing === "Flee", { agent: 1 });
  assert.equal(await game.run("bt.isHeld()"), "false");

  editor.write("T.xml", GUARD.replace("<Priority>", '<Priority><Check expression="hp > 500"/>'));
  await game.run("assert(tree:reload()); agents[2].blackboard.mood, agents[2].blackboard.hp = 'grim', 5");
  assert.deepEqual(isHeld(await link.sees(isHeld)).hit, [2, FLEE + 1]);
  const { frame, breakpoints } = await link.sees(({ frame }) => frame?.values[1] === "'grim'", { agent: 2 });
  assert.equal(frame.doing, "Flee");
  assert.equal(breakpoints[0].node, FLEE + 1);
});

test("a breakpoint for one agent lets the others pass", async (t) => {
  const { game, link } = await linked(t);
  await link.order("break", { tree: 0, node: FLEE, expression: "", agent: 3 });
  await link.sees(({ timeline }) => timeline?.ticksFrom, { agent: 1 });
  await game.run("for _, agent in ipairs(agents) do agent.blackboard.hp = 5 end");
  assert.deepEqual(isHeld(await link.sees(isHeld)).hit, [3, FLEE]);
});

test("every hit of a frame is listed, and a game that never asks gives no agent an extra tick", async (t) => {
  const { game, link } = await linked(t, "tickAll()", 4);
  await link.order("break", { tree: 0, node: FLEE, expression: "" });
  await link.sees(({ isTicking }) => isTicking, { agent: 1 });
  await game.run("agents[2].blackboard.hp, agents[4].blackboard.hp = 5, 5");
  const { hit, laterHits } = isHeld(await link.sees(isHeld));
  assert.deepEqual(
    [hit, ...laterHits],
    [
      [2, FLEE],
      [4, FLEE],
    ],
  );
  assert.equal(new Set((await game.run("updates()")).split(" ")).size, 1);
});

test("two tabs each get every tick of their agent, and a time with none is shown as a gap", async (t) => {
  const { game, link } = await linked(t);
  const tabs = [
    { tab: "a", agent: 1 },
    { tab: "b", agent: 2 },
  ];
  const pass = async () => game.becomes(`frames > ${Number(await game.run("frames")) + 20}`, "true");
  for (const query of [...tabs, ...tabs]) await link.sees(({ isTicking }) => isTicking, query).then(pass);
  for (const query of tabs) assert.equal((await link.view(query)).timeline.watched.length, 1);
  await link.sees(({ isTicking }) => isTicking, { tab: "a", agent: 3 }).then(pass);
  await link.sees(({ timeline }) => timeline.watched.length === 2, tabs[0]);
});

test("a held game is let go when the editor is killed, and finds the next editor by itself", async (t) => {
  const { editor, game, link } = await linked(t);
  await game.run("agents[2].blackboard.hp = 5");
  await link.sees(({ frame }) => frame?.doing === "Flee", { agent: 2 });
  await link.order("pause");
  await game.becomes("bt.isHeld()", "true");
  editor.child.kill("SIGKILL");
  await game.becomes("bt.isHeld()", "false");

  const next = debuggerOf(await startEditor(t, {}, ["--port", String(editor.port)]));
  const { timeline } = await next.sees(({ timeline }) => timeline, { agent: 2 });
  assert.deepEqual(
    timeline.changes.slice(-2).map(({ doing }) => doing),
    ["Patrol", "Flee"],
  );
});

test("an editor that stops answering holds up no frame, and the game's memory stays level", async (t) => {
  const { editor, game, link } = await linked(t, "frame()", 500);
  await link.sees(({ frame }) => frame, { agent: 1 });
  await link.order("pause");
  await game.becomes("bt.isHeld()", "true");
  editor.child.kill("SIGSTOP");
  await game.becomes("bt.isHeld()", "false");

  game.pause();
  const resident = () => Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${game.child.pid}/status`, "utf8"))[1]);
  const thrash =
    "for i = 1, 1500 do for _, agent in ipairs(agents) do agent.blackboard.hp = i % 2 * 50 end frame() end";
  const before = resident();
  await game.run(thrash);
  await game.run(thrash);
  // Kept, these 1.5 million changes of mind would take over 400 MB.
  assert.ok(resident() - before < 120_000, `it grew by ${resident() - before} kB`);

  editor.child.kill("SIGCONT");
  game.play();
  await game.run("agents[1].blackboard.mood = 'back'");
  await link.sees(({ frame }) => frame.values[1] === "'back'", { agent: 1 });
});

test("the editor keeps what it had of a game that is killed in mid-stream, and takes the next", async (t) => {
  const { editor, game, link } = await linked(t);
  await link.sees(({ timeline }) => timeline?.ticksFrom, { agent: 1 });
  game.child.kill("SIGKILL");
  const { frame } = await link.sees(({ sources }) => sources[0].state === "lost", { agent: 1 });
  assert.equal(frame.doing, "Patrol");

  const next = await startGame(t, editor.at("T.xml"));
  await next.run(`bt.connect({ port = ${editor.port} }) frame()`);
  await link.sees(({ sources }) => sources[1]?.state === "linked");
});

test("bt.disconnect lets go at once, and bt.connect works again after it", async (t) => {
  const { editor, game, link } = await linked(t);
  await link.order("pause");
  await game.becomes("bt.isHeld()", "true");
  const moved = "local before = updates() bt.disconnect() tickAll() return updates() ~= before and not bt.isHeld()";
  assert.equal(await game.run(moved), "true");
  await game.run(`bt.connect({ port = ${editor.port} })`);
  await link.sees(isListed, { source: 2 });
});

test("agents that are destroyed or moved to another tree are listed as such", async (t) => {
  const { editor, game, link } = await linked(t);
  editor.write("U.xml", GUARD.replace('name="T"', 'name="U"'));
  await game.run(`agents[1]:destroy() agents[2]:setTree(bt.loadTree("${editor.at("U.xml")}", { actions = actions }))`);
  const list = ({ templates }) =>
    templates.flatMap(({ name, agents }) => agents.map((it) => `${name} ${it.name} ${it.gone}`));
  await eventually(async () =>
    assert.deepEqual(list(await link.view()), ["T Guard 3 false", "T Guard 1 true", "U Guard 2 false"]),
  );
});

test("with no port, a game finds an editor that was given none, whichever it got", async (t) => {
  const other = await startEditor(t, { "T.xml": GUARD });
  const game = await startGame(t, other.at("T.xml"));
  await game.run("bt.connect()");
  game.play();
  await sleep(300);
  await debuggerOf(await startEditor(t, {}, [])).sees(isListed);
  assert.deepEqual((await debuggerOf(other).view()).sources, []);
});
