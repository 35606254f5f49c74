// The real service, on a free port and a database of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const PASSWORD = "a long enough password";

const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/sokoban-server");

/** A map from its rows. */
export const rows = (...lines) => `${lines.join("\n")}\n`;

const XSB = { P: "@", X: "$", O: "." };
let corridors = 0;

/** A puzzle that no other call gives, and its solution. */
export function corridor() {
  const pushes = ++corridors + 1;
  const inside = `PX${" ".repeat(pushes - 1)}O`;
  const wall = "#".repeat(inside.length + 2);
  return { grid: rows(wall, `#${inside}#`, wall), solution: "R".repeat(pushes) };
}

/** A collection file, from each level's title and grid. */
export const levelFile = (levels) =>
  Object.entries(levels)
    .map(([title, grid]) => `${grid.replace(/[PXO]/g, (piece) => XSB[piece])}Title: ${title}\n`)
    .join("\n");

export function startService(...flags) {
  return startIn(mkdtempSync(join(tmpdir(), "sokoban-web-")), flags);
}

async function startIn(folder, flags) {
  const database = ["--database", join(folder, "db")];
  const common = ["--listen", "127.0.0.1:0", ...database, "--no-rate-limit"];
  const child = spawn(BINARY, [...common, ...flags]);
  let log = "";
  child.stderr.on("data", (chunk) => (log += chunk));
  process.on("exit", () => child.kill());
  const url = await new Promise((ready, fail) => {
    createInterface(child.stdout).once("line", (line) => ready(line.replace("listening on ", "")));
    child.once("error", (cause) => fail(new Error("run `cargo build` first", { cause })));
    child.once("close", () => fail(new Error(`the service ended:\n${log}`)));
  });

  async function api(method, path, body, token) {
    const isText = typeof body === "string";
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: {
        "content-type": isText ? "text/plain" : "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: isText ? body : JSON.stringify(body),
    });
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }

  async function verdict(id, user) {
    const { status } = await api("GET", `/maps/${id}/verification?wait=30`, undefined, user?.token);
    if (status === "queued" || status === "running") await verdict(id, user);
  }

  async function kill() {
    child.kill("SIGKILL");
    await once(child, "close");
  }

  return {
    url,
    api,
    verdict,
    register: (name) => api("POST", "/users", { name, password: PASSWORD }),
    /** Resolves once the map has its verdict. */
    async upload(map, user) {
      const stored = await api("POST", "/maps", map, user?.token);
      await verdict(stored.id, user);
      return stored;
    },
    /** Runs one of the operator's commands. */
    operate: (...words) => execFileSync(BINARY, [...words, ...database]),
    /** Gives a new service, at another address, on the same database. */
    restart: (...newFlags) => kill().then(() => startIn(folder, newFlags)),
    async stop() {
      await kill();
      rmSync(folder, { recursive: true });
    },
  };
}
