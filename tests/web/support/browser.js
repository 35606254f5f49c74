// Headless Chromium, and visitors whose console must stay free of errors.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

import { ROOT, startService } from "./service.js";

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const DEADLINE_MS = Number(process.env.DEADLINE_MS ?? 60_000);
const ARROWS = { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" };

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  assert.ok(executablePath, "install chromium, or set CHROMIUM to the browser's path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page with a profile of its own. `page.problems` collects what must not happen. */
export async function newVisitor(browser, service, { user, ...options } = {}) {
  const localStorage = user ? [{ name: "sokoban.v1.login", value: JSON.stringify(user) }] : [];
  const context = await browser.newContext({
    ...DESKTOP,
    baseURL: service.url,
    reducedMotion: "reduce",
    storageState: { cookies: [], origins: [{ origin: service.url, localStorage }] },
    ...options,
  });
  context.setDefaultTimeout(DEADLINE_MS);
  if (process.env.LIVE_STATIC) {
    await context.route(/\.(js|css)$/, (route) =>
      route.fulfill({ path: join(ROOT, "static", new URL(route.request().url()).pathname) }),
    );
  }
  const page = await context.newPage();
  page.problems = [];
  page.on("console", (line) => line.type() === "error" && page.problems.push(line.text()));
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("dialog", (dialog) => page.problems.push(`a script opened: ${dialog.message()}`));
  page.on("request", (request) => {
    if (!request.url().startsWith(`${service.url}/`)) page.problems.push(request.url());
  });
  return page;
}

/** Chromium logs each refused request, even one that the page asked for and handles. */
export function expectRefusals(page, pattern) {
  const others = page.problems.filter((problem) => !pattern.test(problem));
  assert.ok(others.length < page.problems.length, `no request failed with ${pattern}`);
  page.problems = others;
}

/** Starts a service and a browser for the tests of one file. */
export function site(...flags) {
  const fixture = {
    /** Runs `steps` as a new visitor, and then checks the console. */
    async visit(path, options, steps) {
      const page = await newVisitor(fixture.browser, fixture.service, options);
      try {
        await open(page, path);
        await steps(page);
        assert.deepEqual(page.problems, []);
      } finally {
        await page.context().close();
      }
    },
  };
  before(async () => {
    fixture.service = await startService(...flags);
    fixture.browser = await launch();
  });
  after(() => Promise.all([fixture.browser?.close(), fixture.service?.stop()]));
  return fixture;
}

export function loaded(page) {
  return page.waitForFunction(
    () => document.querySelector("main h1") && !document.querySelector(".loading, [aria-busy]"),
  );
}

export async function open(page, path) {
  await page.goto(path);
  await loaded(page);
}

export async function play(page, lurd) {
  for (const letter of lurd.toLowerCase()) await page.keyboard.press(ARROWS[letter]);
}

export const sees = (page, text) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).last().click();
export const type = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);

/** Waits until the board on screen shows these counters. */
export async function counts(page, expected) {
  for (const [name, value] of Object.entries(expected)) {
    await page.locator(`[data-counter=${name}]:visible:text-is("${value}")`).waitFor();
  }
}

/** Waits until the cards on screen have exactly these titles. */
export function showsCards(page, titles) {
  const matches = (expected) => {
    const shown = [...document.querySelectorAll(".card .title")].map((link) => link.textContent);
    return !document.querySelector(".loading, [aria-busy]") && String(shown) === String(expected);
  };
  return page.waitForFunction(matches, titles);
}

/** Drops a file on the page. */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}
