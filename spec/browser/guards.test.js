// Every request here goes to the editor that the test has started, whatever its headers say.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { test } from "node:test";
import { eventually, home, launchBrowser, openEditor, program, startEditor, treeFile } from "./support/editor.js";

const PLAIN = treeFile(`<Action behavior="Go"/>`);

/** `path` is sent as it is. It is a GET unless there is a `body` or a way to `write` one. */
function send(address, { path = "", headers, body, write }) {
  const { port, pathname } = new URL(address);
  const method = body || write ? "POST" : "GET";
  const options = { host: "127.0.0.1", port, method, headers, path: path.startsWith("/") ? path : pathname + path };
  return new Promise((resolve, reject) => {
    const request = http.request(options, async (response) => {
      resolve({ status: response.statusCode, text: (await response.toArray()).join("") });
      request.destroy();
    });
    request.on("error", reject);
    if (write) write(request);
    else request.end(JSON.stringify(body));
  });
}

const ask = (address, route, body = {}) => send(address, { path: `api/${route}`, body });

test("it listens on loopback only", async (t) => {
  const { address, child } = await startEditor(t);
  const descriptors = fs
    .readdirSync(`/proc/${child.pid}/fd`)
    .map((fd) => fs.readlinkSync(`/proc/${child.pid}/fd/${fd}`));
  const tables = ["tcp", "tcp6"].map((name) => `/proc/${child.pid}/net/${name}`).filter((file) => fs.existsSync(file));
  const sockets = tables
    .flatMap((file) => fs.readFileSync(file, "utf8").split("\n"))
    .map((row) => row.trim().split(/\s+/));
  const hosts = sockets.filter((row) => descriptors.includes(`socket:[${row[9]}]`)).map((row) => row[1].split(":")[0]);
  assert.deepEqual([...new Set(hosts)], ["0100007F"]);
  assert.equal(new URL(address).hostname, "127.0.0.1");
});

test("it needs its token, which is new each time", async (t) => {
  const [{ address }, other] = [await startEditor(t, { "T.xml": PLAIN }), await startEditor(t)];
  assert.equal((await send(address, {})).status, 200);
  for (const prefix of ["/", "//", new URL(other.address).pathname, `${new URL(address).pathname.slice(0, -2)}/`]) {
    for (const request of [
      { path: prefix },
      { path: `${prefix}main.js` },
      { path: `${prefix}api/refresh`, body: {} },
    ]) {
      assert.equal((await send(address, request)).status, 403, request.path);
    }
  }
});

test("it refuses other Hosts and Origins", async (t) => {
  const { address } = await startEditor(t);
  const { port, origin } = new URL(address);
  const status = async (headers) => (await send(address, { path: "api/refresh", body: {}, headers })).status;
  for (const Host of [`elsewhere.test:${port}`, `127.0.0.1.test:${port}`, "127.0.0.1", "127.0.0.1:1"]) {
    assert.equal(await status({ Host }), 403, Host);
  }
  for (const Origin of ["http://elsewhere.test", "null", "http://127.0.0.1:1", `${origin}.test`]) {
    assert.equal(await status({ Origin }), 403, Origin);
  }
  assert.equal(await status({ Origin: origin }), 200);
  assert.equal(await status({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` }), 200);
});

test("it caps the size of a request, announced or not, and goes on", async (t) => {
  const { address } = await startEditor(t);
  const announced = { headers: { "Content-Length": 2 ** 40 }, write: (request) => request.flushHeaders() };
  const chunked = { write: (request) => request.write(Buffer.alloc(2 ** 25 + 1)) };
  for (const request of [announced, chunked]) {
    const answer = await send(address, { path: "api/edit", ...request });
    assert.deepEqual(answer, { status: 413, text: "the request is over the limit of 32 MiB" });
  }
  assert.equal((await ask(address, "refresh")).status, 200);
});

test("it touches only tree files inside the folder, whatever `..` or links say", async (t) => {
  const secret = PLAIN.replace("Go", "Secret");
  const files = { "T.xml": PLAIN, "../outside/S.xml": secret, "game.lua": "", ".hidden/H.xml": secret };
  const { address, at, read } = await startEditor(t, files);
  fs.symlinkSync(at("../outside/S.xml"), at("link.xml"));
  fs.symlinkSync(at("../outside/absent.xml"), at("dangling.xml"));
  fs.symlinkSync(at("../outside"), at("linked"));
  const listing = () => fs.readdirSync(at(".."), { recursive: true }).sort();
  const before = listing();

  assert.doesNotMatch((await ask(address, "refresh")).text, /Secret/);
  const existing = [
    "../outside/S.xml",
    at("../outside/S.xml"),
    "link.xml",
    "linked/S.xml",
    "game.lua",
    ".hidden/H.xml",
  ];
  const fresh = ["../N.xml", "a/../../N.xml", "..\\N.xml", at("../N.xml"), "linked/N.xml", "dangling.xml", "N.lua", ""];
  for (const path of [...existing, ...fresh]) {
    for (const route of ["create", "delete", "revert", "rename"]) {
      assert.equal((await ask(address, route, { path, to: "M.xml" })).status, 400, `${route} ${path}`);
    }
    assert.equal((await ask(address, "rename", { path: "T.xml", to: path })).status, 400, path);
  }
  for (const path of ["T.xml", "../T.xml", "../../outside/S.xml", "%2e%2e/game.lua", "../mod.rs"]) {
    assert.equal((await send(address, { path })).status, 404, path);
  }
  assert.deepEqual(listing(), before);
  assert.equal(read("../outside/S.xml"), secret);
});

test("text from a file stays text, in the page and in the SVG", async (t) => {
  const markup = `<img src="x" onerror="document.body.remove()">`;
  const escaped = markup.replace("<", "&lt;").replaceAll('"', "&quot;");
  const nodes = `<Priority label="${escaped}">\n<!-- ${markup} -->\n<Action behavior="${escaped}" p="${escaped}"/>\n</Priority>`;
  const name = "<img src=x>.xml";
  const files = { [name]: treeFile(nodes).replace('"T"', `"${escaped}"`), "broken.xml": `<Root>${markup}` };
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const { page, at, card, button } = await openEditor(t, browser, files);
  const images = () => page.locator("img:not([src='icon.svg'])").count();

  await card(markup).last().click();
  assert.equal(await page.locator(".note").inputValue(), markup);
  assert.equal(await images(), 0);
  await page.getByRole("tab", { name: "Try it" }).click();
  await page.getByText(`${markup} started`).waitFor();
  assert.equal(await images(), 0);
  await button("broken.xml").click();
  await page.locator("pre").getByText(markup).waitFor();
  assert.equal(await images(), 0);

  await page.goto("about:blank");
  await page.setContent(execFileSync(program, ["render", at(name)], { encoding: "utf8" }));
  assert.match(await page.locator("svg").textContent(), /<img src="x"/);
  assert.equal(await images(), 0);
});

test("the browser is started with an address that works once, and the page then reloads", async (t) => {
  const tools = fs.mkdtempSync(`${home}/tools-`);
  fs.writeFileSync(`${tools}/xdg-open`, `#!/bin/sh\necho "$1" > "${tools}/opened"\n`, { mode: 0o755 });
  const { address } = await startEditor(t, { "T.xml": PLAIN }, undefined, { browserPath: tools });
  const opened = await eventually(() => new URL(fs.readFileSync(`${tools}/opened`, "utf8")));
  assert.ok(!opened.href.includes(new URL(address).pathname));

  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(opened.href);
  await page.reload();
  await page.getByRole("treeitem", { name: "Go" }).waitFor();
  assert.equal((await send(address, { path: opened.pathname })).status, 403);
  assert.equal((await ask(address, "refresh")).status, 200);
});

test("idle connections are closed, so that they cannot keep others out", async (t) => {
  const { address, port } = await startEditor(t);
  const idle = [];
  t.after(() => idle.forEach((socket) => socket.destroy()));
  while (idle.length < 260) {
    idle.push(net.connect(port, "127.0.0.1").resume());
    await once(idle.at(-1), "connect");
  }
  assert.equal((await ask(address, "refresh")).status, 200);
});
