// The solver's help during play.

import assert from "node:assert/strict";
import { test } from "node:test";

import { counts, hold, play, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const fixture = site("--no-starter-maps");

let room;
async function inRoom(steps) {
  room ??= await fixture.service.upload({
    grid: rows("#######", "#     #", "#PX O #", "#     #", "#######"),
  });
  await fixture.visit(`/maps/${room.id}`, {}, steps);
}

test("a hint shows the next push, and hints lead to a win", async () => {
  await inRoom(async (page) => {
    await play(page, "ur");
    await press(page, "Hint");
    await sees(page, "Push the marked box right.");
    assert.equal(
      await page.locator(".pointer").getAttribute("transform"),
      "translate(80 80) rotate(0)",
    );
    await play(page, "r");
    await press(page, "Push it");
    await counts(page, { moves: 7, pushes: 1 });
    await page.keyboard.press("h");
    await sees(page, "Push the marked box right.");
    await page.keyboard.press("h");
    await sees(page, "Solved!");
  });
});

test("in a lost position a hint says how far to undo", async () => {
  await inRoom(async (page) => {
    await play(page, "RdrUluR");
    await press(page, "Hint");
    await sees(page, "This position is lost.");
    await press(page, "Undo 2 pushes");
    await counts(page, { moves: 3, pushes: 1 });
  });
});

test("the warning comes only to those who ask for it, and they stay asking", async () => {
  await inRoom(async (page) => {
    let asked = 0;
    page.on("request", (request) => (asked += request.url().endsWith("/hint")));
    await play(page, "drU");
    await page.waitForTimeout(500);
    assert.equal(asked, 0);
    await page.getByLabel("Warn when lost").check();
    await sees(page, "This position is lost.");
    await page.keyboard.press("z");
    await page.getByText("This position is lost.").waitFor({ state: "hidden" });
    await page.reload();
    await counts(page, { moves: 2 });
    await play(page, "U");
    await sees(page, "This position is lost.");
  });
});

test("a push abandons the hint that is on its way", async () => {
  await inRoom(async (page) => {
    const held = hold(page, "POST", "**/hint");
    await press(page, "Hint");
    await held;
    await Promise.all([page.waitForEvent("requestfailed"), play(page, "R")]);
    assert.equal(await page.locator(".advice").textContent(), "");
  });
});

test("an unsolvable map's page marks the box to blame", async () => {
  const map = await fixture.service.upload({ grid: rows("######", "#X  O#", "# PXO#", "######") });
  await fixture.visit(`/maps/${map.id}`, {}, async (page) => {
    const frame = page.locator(".blamed");
    assert.deepEqual(
      [await frame.getAttribute("x"), await frame.getAttribute("y")],
      ["32.5", "32.5"],
    );
    await press(page, "Hint");
    await sees(page, "This map cannot be won, even from its start.");
  });
});
