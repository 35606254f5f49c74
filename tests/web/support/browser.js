// A headless browser, and visitors whose console must stay free of errors.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

import { PASSWORD, ROOT, startService } from "./service.js";

export const DESKTOP = { viewport: { width: 1360, height: 850 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const DEADLINE_MS = Number(process.env.DEADLINE_MS ?? 60_000);
const ARROWS = { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" };

const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

function browserPath(program, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? onPath.find((path) => existsSync(path));
  assert.ok(path, `install ${program}, or set ${variable} to the browser's path`);
  return path;
}

export async function launch() {
  if (IS_FIREFOX) {
    // An older Playwright: the newer one sends WebDriver BiDi commands that Firefox ESR lacks.
    const { firefox } = await import("playwright-for-firefox");
    const executablePath = browserPath("firefox-esr", "FIREFOX");
    return firefox.launch({ channel: "moz-firefox", executablePath });
  }
  const executablePath = browserPath("chromium", "CHROMIUM");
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

/** Chromium logs each refused request, even one that the page asked for and handles. Firefox logs none. */
export function expectRefusals(page, pattern) {
  const others = page.problems.filter((problem) => !pattern.test(problem));
  const isLogged = others.length < page.problems.length;
  assert.ok(isLogged || IS_FIREFOX, `no request failed with ${pattern}`);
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

/** Drags a file from the disk onto the page, through the browser's own input pipeline. */
export async function drop(page, name, bytes) {
  const folder = mkdtempSync(join(tmpdir(), "sokoban-drop-"));
  page.on("close", () => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), bytes);
  const data = { items: [], files: [join(folder, name)], dragOperationsMask: 1 };
  const input = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await input.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  }
}

/** The text of the file that `start` makes the browser save. */
export async function saved(page, start) {
  const [file] = await Promise.all([page.waitForEvent("download"), start()]);
  return readFileSync(await file.path(), "utf8");
}

export const chooseFile = (page, text) =>
  page
    .locator("[type=file]")
    .setInputFiles({ name: "set.sok", mimeType: "text/plain", buffer: Buffer.from(text) });

/** Lets the next such request reach the service, and loses its reply. */
export const loseReply = (page, url) =>
  page.route(url, (route) => route.fetch().then(() => route.abort()), { times: 1 });

/** Fills in and sends the form of the login or the registration page. */
export async function enterAs(page, action, name, password = PASSWORD) {
  await page.getByRole("heading", { name: action }).waitFor();
  await type(page, "Name", name);
  await type(page, "Password", password);
  await press(page, action);
}

/** Makes every request of the API take 300 ms longer. */
export const addLatency = (page) =>
  page.route("**/api/**", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 300));
    await route.continue();
  });

/** Holds back the next request that matches. Resolves to the function that lets it go. */
export function hold(page, method, url) {
  return new Promise((held) =>
    page.route(url, (route) =>
      route.request().method() === method ? held(() => route.continue()) : route.fallback(),
    ),
  );
}

/** Opens a second tab, whose errors count as the first one's. */
export async function newTab(page, path) {
  const tab = await page.context().newPage();
  tab.on("pageerror", (error) => page.problems.push(error.stack));
  await open(tab, path);
  return tab;
}

/** Gives a function from a cell of the board to its middle on screen. */
export async function cells(page) {
  const frame = () =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await page.evaluate(frame);
  const [scale, left, top] = await page.locator(".world").evaluate((world) => {
    const { a, e, f } = world.getScreenCTM();
    return [a, e, f];
  });
  return (x, y) => [left + (x + 0.5) * 32 * scale, top + (y + 0.5) * 32 * scale];
}
