// The board, with each way of steering it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, cells, counts, loaded, play, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const ROOM = rows("#######", "#     #", "#PX O #", "#     #", "#######");
const fixture = site("--no-starter-maps");

let room;
async function inRoom(options, steps) {
  room ??= await fixture.service.upload({ grid: ROOM });
  await fixture.visit(`/maps/${room.id}`, options, steps);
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

test("a click walks round boxes, and takes a chosen box to a square", async () => {
  await inRoom({ reducedMotion: "no-preference" }, async (page) => {
    const cell = await cells(page);
    await page.mouse.click(...cell(3, 2));
    await counts(page, { moves: 4, pushes: 0 });
    await page.mouse.click(...cell(2, 2));
    // Every square of the room but the box's own can be reached.
    assert.equal((await page.locator(".dots").getAttribute("d")).match(/M/g).length, 14);
    await counts(page, { moves: 4, pushes: 0 });
    await page.mouse.click(...cell(4, 1));
    await counts(page, { pushes: 3, stored: "0/1" });
    await page.locator(".dots").waitFor({ state: "detached" });
    const box = await page
      .locator(".piece")
      .first()
      .evaluate((piece) => piece.style.transform);
    assert.equal(box, "translate(128px, 32px)");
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

test("a swipe is one move however slow it is, and a tap walks", async () => {
  await inRoom(PHONE, async (page) => {
    const cell = await cells(page);
    const [x, y] = cell(3, 1);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + 40, y: y + 5 });
    await page.waitForTimeout(300);
    await touch("touchMove", { x: x + 120, y: y + 5 });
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
    const zoom = await page.getByRole("button", { name: "Whole map" }).boundingBox();
    assert.ok(zoom.y >= board.y + board.height, "the button covers no cell");
    await press(page, "Whole map");
    const far = await cells(page);
    assert.deepEqual([far(253, 254), far(0, 0)].map(isShown), [true, true]);
    await play(page, "lL");
    await sees(page, "Solved!");
    await loaded(page);
  });
});

test("a double tap on a map that scrolls walks only to its cell", async () => {
  const map = await fixture.service.upload({ grid: rows(`OX${" ".repeat(40)}P${" ".repeat(40)}`) });
  await fixture.visit(`/maps/${map.id}`, PHONE, async (page) => {
    const [x, y] = (await cells(page))(45, 0);
    const screen = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    for (const [type, delay] of [
      ["touchStart", 0],
      ["touchEnd", 0.05],
      ["touchStart", 0.15],
      ["touchEnd", 0.2],
    ]) {
      const touchPoints = type === "touchStart" ? [{ x, y }] : [];
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints,
        timestamp: start + delay,
      });
    }
    await cells(page);
    await counts(page, { moves: 3 });
  });
});

test("on a phone the labels can be read, and the solution plays in view", async () => {
  await inRoom(PHONE, async (page) => {
    const size = await page
      .locator(".counters dt")
      .first()
      .evaluate((label) => getComputedStyle(label).fontSize);
    assert.ok(parseFloat(size) >= 11, size);
    await page.getByText("The map as text").scrollIntoViewIfNeeded();
    await press(page, "Watch the best solution");
    await press(page, "Show the solution");
    await page.waitForFunction(() => {
      const place = document.querySelector(".replay")?.getBoundingClientRect();
      return place && place.top > -1 && place.bottom < innerHeight + 1;
    });
  });
});

test("a letter key does what its label says, on any layout", async () => {
  await inRoom({}, async (page) => {
    const strike = (key, code) => page.dispatchEvent("body", "keydown", { key, code });
    await play(page, "du");
    await strike("z", "KeyW");
    await counts(page, { moves: 1 });
    await strike("\u044F", "KeyZ");
    await counts(page, { moves: 0 });
    await strike("\u0432", "KeyD");
    await counts(page, { moves: 1, pushes: 1 });
  });
});

test("moves are copied as LURD, and pasted ones are played or refused whole", async () => {
  await inRoom({ permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await play(page, "Ru");
    await page.keyboard.press("Control+c");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Ru");
    await press(page, "Copy or paste moves");
    const moves = page.getByLabel("Moves", { exact: true });
    assert.equal(await moves.inputValue(), "Ru");
    for (const [text, message] of [
      ["uu", "Move 2, up, is blocked."],
      ["r x", "“x” is not a move"],
    ]) {
      await moves.fill(text);
      await press(page, "Play these moves");
      await sees(page, message);
      await counts(page, { moves: 2, pushes: 1 });
    }
    await press(page, "Cancel");
    await page.evaluate(() => navigator.clipboard.writeText("2(ud)\r\n2r"));
    await page.keyboard.press("Control+v");
    await press(page, "Play these moves");
    await sees(page, "2 pushes, 6 moves");
  });
});
