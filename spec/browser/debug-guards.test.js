// Each end of the link is given a stand-in for the other, which talks nonsense or has no right to talk.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { eventually, startEditor } from "./support/editor.js";
import { GUARD, debuggerOf, keysOf, keysPath, startGame } from "./support/game.js";

const FIRST = { protocol: 2, game: 7, name: "stand-in", first: true };

/** Gives the status. `fetch` would not send a Host of our choosing. */
async function post(port, route, body, headers = {}) {
  const request = http.request({ host: "127.0.0.1", port, path: route, method: "POST", headers });
  request.end(typeof body === "string" ? body : JSON.stringify(body));
  const [response] = await once(request, "response");
  response.resume();
  return response.statusCode;
}

test("only a game with the key is heard, and that key opens nothing else", async (t) => {
  const editor = await startEditor(t, { "T.xml": GUARD });
  const [{ port }, keys] = [editor, keysOf(editor.port)];
  const token = new URL(editor.address).pathname.split("/")[1];
  assert.equal(fs.statSync(keysPath(port)).mode & 0o077, 0);
  for (const route of [
    "/link/",
    "/link/guess",
    `/link/${keys.editor}`,
    `/link/${token}`,
    `/${keys.game}/api/refresh`,
  ]) {
    assert.equal(await post(port, route, FIRST), 403, route);
  }
  const route = `/link/${keys.game}`;
  assert.equal(await post(port, `${route}/api/refresh`, {}), 403);
  for (const headers of [
    { Origin: "http://example.com" },
    { Origin: `http://127.0.0.1:${port}` },
    { Host: "example.com" },
  ]) {
    assert.equal(await post(port, route, FIRST, headers), 403);
  }
  assert.deepEqual((await debuggerOf(editor).view()).sources, []);
  assert.equal(await post(port, route, FIRST), 200);
});

test("the editor refuses malformed updates, leaves out events that make no sense, and goes on", async (t) => {
  const editor = await startEditor(t, { "T.xml": GUARD });
  const send = (body) => post(editor.port, `/link/${keysOf(editor.port).game}`, body);
  const update = (...events) => ({ ...FIRST, first: false, events });
  const refused = [
    "",
    "{",
    "null",
    "\0",
    "[".repeat(100_000),
    { ...FIRST, protocol: 1 },
    update(),
    update({ run: "x" }),
  ];
  for (const body of refused) assert.equal(await send(body), 400, JSON.stringify(body).slice(0, 80));

  const lines = fs
    .readFileSync(path.join(import.meta.dirname, "../fixtures/version-1.btrec"), "utf8")
    .trim()
    .split("\n");
  const first = (kind) => lines.map((line) => JSON.parse(line)[kind]).find(Boolean);
  const [tree, frame] = [first("tree"), first("frame")];
  const nonsense = update(
    { tree: { ...tree, id: 1, nodes: tree.nodes.map((node) => ({ ...node, parent: 1 })) } },
    { tree: { ...tree, id: 2, nodes: [] } },
    { tree },
    { frame: { ...frame, agent: 90, tree: 1 } },
    { frame: { ...frame, agent: 91, values: [] } },
    { frame: { ...frame, agent: 92, report: { clock: 0, nodes: [{ node: 4e9, status: "running" }] } } },
    { heat: { tree: tree.id, entries: [1], restarts: [], laps: [], nanoseconds: [] } },
    { frame },
  );
  assert.equal(await send(FIRST), 200);
  assert.equal(await send({ ...nonsense, hold: { number: 1, hit: [4e9, 4e9], laterHits: [] } }), 200);
  const { templates, heat } = await debuggerOf(editor).view({ agent: frame.agent, heat: true });
  assert.deepEqual(
    templates.flatMap(({ agents }) => agents.map(({ id }) => id)),
    [frame.agent],
  );
  assert.equal(heat.restarts.length, tree.nodes.length);
});

/** A game, linked to a server of ours that has the editor's file. Each of `replies` answers one update. */
async function gameWithStandIn(t, replies) {
  const updates = [];
  const server = http.createServer(async (request, response) => {
    updates.push(JSON.parse(Buffer.concat(await request.toArray().catch(() => [])).toString() || "{}"));
    const reply = replies.shift() ?? { key: "editor", commands: [] };
    if (typeof reply === "function") reply(response);
    else response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const { port } = server.address();
  const game = await startGame(t, (await startEditor(t, { "T.xml": GUARD })).at("T.xml"));
  fs.writeFileSync(keysPath(port), JSON.stringify({ port, usual: false, game: "game", editor: "editor" }));
  await game.run(`bt.connect({ port = ${port} })`);
  game.play();
  return { game, updates, port };
}

const commands = (...all) => ({ key: "editor", commands: all });

test("a program that has taken the editor's port is told nothing, and cannot drive the game", async (t) => {
  const posing = { key: "guess", commands: [{ do: "pause" }, { do: "set", agent: 1, name: "hp", value: 1 }] };
  const { game, updates } = await gameWithStandIn(t, Array(1000).fill(posing));
  await eventually(() => assert.ok(updates.length >= 3));
  assert.deepEqual(
    updates.flatMap(({ events }) => events),
    [],
  );
  assert.equal(await game.run("bt.isHeld() or agents[1].blackboard.hp"), "100");
});

test("a game runs on through malformed replies, and takes no text for code", async (t) => {
  const code = "os.exit(1)";
  const breakpoint = { template: "T", outline: "?", node: 4e9, expression: code, agent: null };
  const { game, updates } = await gameWithStandIn(t, [
    "",
    "{",
    "[".repeat(100_000),
    (response) => response.socket.end("\0 not HTTP"),
    (response) => response.socket.end("HTTP/1.1 200 OK\r\nContent-Length: 99999999999999\r\n\r\n"),
    (response) => response.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\n{"key":'),
    commands({ do: "run", code }),
    commands({ do: "set", agent: 1, name: "hp", value: { code } }),
    commands(...Array(1000).fill({ do: "step" })),
    commands({ do: "watch", agents: [4e9] }, { do: "breakpoints", all: [breakpoint] }),
    commands({ do: "set", agent: 99, name: "hp", value: 1 }, { do: "set", agent: 1, name: "_state", value: 1 }),
    commands({ do: "set", agent: 1, name: "hp", value: code }),
    commands({ do: "reload", files: [{ name: "../other.lua", fingerprint: "" }] }),
    commands({ do: "set", agent: 1, name: "mood", value: code }),
  ]);
  await game.becomes("agents[1].blackboard.mood", code);
  assert.equal(await game.run("bt.isHeld() or agents[1].blackboard.hp"), "100");
  const answers = () =>
    updates
      .flatMap(({ notices = [], refusal }) => [...notices.map(({ text }) => text), refusal ?? []].flat())
      .join("\n");
  await eventually(() =>
    assert.match(answers(), /agent is gone.*no variable `_state`.*`hp` must be a float.*did not read/s),
  );
});
