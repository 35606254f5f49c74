// The board, with each way of steering it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, counts, loaded, play, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const ROOM = rows("#######", "#     #", "#PX O #", "#     #", "#######");
const fixture = site("--no-starter-maps");

let room;
async function inRoom(options, steps) {
  room ??= await fixture.service.upload({ grid: ROOM });
  await fixture.visit(`/maps/${room.id}`, options, steps);
}

/** Gives a function from a cell to its middle on screen. */
async function cells(page) {
  const frame = () =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await page.evaluate(frame);
  const [scale, left, top] = await page.locator(".world").evaluate((world) => {
    const { a, e, f } = world.getScreenCTM();
    return [a, e, f];
  });
  return (x, y) => [left + (x + 0.5) * 32 * scale, top + (y + 0.5) * 32 * scale];
}

test("with no map stored, the front page still has one to play", async () => {
  await fixture.visit("/", {}, async (page) => {
    await sees(page, "No maps yet.");
    await play(page, "RRlldRR");
    await sees(page, "Solved!");
  });
});

test("keys move, undo, redo and reset, and a reload keeps all of it", async () => {
  await inRoom({}, async (page) => {
    for (const key of "dwas") await page.keyboard.press(key);
    await counts(page, { moves: 4, pushes: 1 });
    await page.keyboard.press("z");
    await page.reload();
    await counts(page, { moves: 3, pushes: 1 });
    await page.keyboard.press("y");
    await counts(page, { moves: 4 });
    await page.keyboard.press("r");
    await counts(page, { moves: 0, pushes: 0 });
    await press(page, "Redo");
    await counts(page, { moves: 1, pushes: 1 });
    await play(page, "R");
    await counts(page, { stored: "1/1" });
    await sees(page, "No solution has fewer pushes.");
    await press(page, "Play again");
    await counts(page, { moves: 0, stored: "0/1" });
  });
});

test("a position with no push left says so", async () => {
  await inRoom({}, async (page) => {
    await play(page, "drUluRRR");
    await sees(page, "No push is left.");
    await press(page, "Undo");
    await page.getByText("No push is left.").waitFor({ state: "hidden" });
  });
});

test("a click walks round boxes, and pushes one that is next to the player", async () => {
  await inRoom({ reducedMotion: "no-preference" }, async (page) => {
    const cell = await cells(page);
    await page.mouse.click(...cell(3, 2));
    await counts(page, { moves: 4, pushes: 0 });
    await page.mouse.click(...cell(2, 2));
    await counts(page, { moves: 5, pushes: 1 });
    const glide = () =>
      page
        .locator(".piece")
        .first()
        .evaluate((piece) => getComputedStyle(piece).transitionDuration);
    assert.notEqual(await glide(), "0s");
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await glide(), "0s");
  });
});

test("a swipe moves, and a tap walks", async () => {
  await inRoom(PHONE, async (page) => {
    const cell = await cells(page);
    const [x, y] = cell(3, 1);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + 40, y: y + 5 });
    await touch("touchEnd");
    await counts(page, { moves: 1, pushes: 1 });
    await page.touchscreen.tap(...cell(1, 3));
    await counts(page, { moves: 3, pushes: 1 });
  });
});

test("a gamepad moves by stick or cross, and undoes", async () => {
  await inRoom({}, async (page) => {
    // Held for exactly one poll, so that nothing repeats however slow the machine is.
    const hold = (state) =>
      page.evaluate(async ({ button, axes = [0, 0] }) => {
        const buttons = Array.from({ length: 16 }, (_, number) => ({ pressed: number === button }));
        const polls = [{ buttons, axes }];
        await new Promise((done) => {
          navigator.getGamepads = () => [null, polls.pop() ?? (done(), { buttons: [], axes: [] })];
          dispatchEvent(new Event("gamepadconnected"));
        });
      }, state);
    await hold({ axes: [0.9, 0.2] });
    await counts(page, { moves: 1, pushes: 1 });
    await hold({ button: 12 });
    await counts(page, { moves: 2, pushes: 1 });
    await hold({ button: 1 });
    await counts(page, { moves: 1 });
  });
});

test("typing a comment moves nobody", async () => {
  await inRoom({ user: await fixture.service.register("typist") }, async (page) => {
    const comment = page.getByLabel("Comment");
    await comment.pressSequentially("sad");
    assert.equal(await comment.inputValue(), "sad");
    await counts(page, { moves: 0 });
  });
});

test("the solution plays behind a guard, and leaves the game as it was", async () => {
  await inRoom({}, async (page) => {
    await play(page, "udu");
    await press(page, "Watch the best solution");
    await press(page, "Cancel");
    assert.equal(await page.locator(".replay").count(), 0);
    await press(page, "Watch the best solution");
    await press(page, "Show the solution");
    await press(page, "Step forward");
    await counts(page, { moves: 1, pushes: 1 });
    await page.keyboard.press("ArrowLeft");
    await counts(page, { moves: 0 });

    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.getByLabel("Speed").selectOption("0.5");
    await press(page, "Play");
    await page.clock.runFor(500);
    await press(page, "Pause");
    await page.clock.runFor(5000);
    await counts(page, { moves: 1 });
    await page.clock.resume();
    await press(page, "Play");
    await counts(page, { stored: "1/1" });
    await press(page, "Back to my game");
    await counts(page, { moves: 3, pushes: 0 });
  });
});

test("a map can be downloaded, and its command copied", async () => {
  await inRoom({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await press(page, "Copy the command");
    await sees(page, "Copied.");
    const command = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(command, `my_sokoban --remote ${room.id} --server ${fixture.service.url}`);
    const href = await page.getByRole("link", { name: "Download" }).getAttribute("href");
    assert.equal(await (await page.request.get(href)).text(), ROOM);
  });
});

test("the largest map follows the player, and can be seen whole", async () => {
  const floor = Array(254).fill(" ".repeat(255));
  const map = await fixture.service.upload({ grid: rows(...floor, `${" ".repeat(250)}OX P `) });
  await fixture.visit(`/maps/${map.id}`, PHONE, async (page) => {
    const board = await page.getByRole("application").boundingBox();
    const isShown = ([x, y]) =>
      x > board.x && x < board.x + board.width && y > board.y && y < board.y + board.height;
    const near = await cells(page);
    assert.deepEqual([near(253, 254), near(0, 0)].map(isShown), [true, false]);
    await press(page, "Whole map");
    const far = await cells(page);
    assert.deepEqual([far(253, 254), far(0, 0)].map(isShown), [true, true]);
    await play(page, "lL");
    await sees(page, "Solved!");
    await loaded(page);
  });
});
