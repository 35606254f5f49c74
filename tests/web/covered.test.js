// Levels that start with a box or the player on a storage location, from the upload page to a win.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  counts,
  drop,
  follow,
  open,
  play,
  press,
  sees,
  showsCards,
  site,
  type,
} from "./support/browser.js";
import { rows } from "./support/service.js";

const fixture = site("--no-starter-maps");
const valueOf = (page, label) => page.getByLabel(label, { exact: true }).inputValue();
const tiles = (within, name) => within.locator(`use[href="#${name}"]`).count();

/** Uploads what the page holds, and gives the stored map. */
async function upload(page) {
  await press(page, "Upload the map");
  await sees(page, "Your map is uploaded.");
  return fixture.service.api("GET", new URL(page.url()).pathname);
}

test("a pasted level is stored as drawn, listed, downloaded, replayed and won", async () => {
  const board = rows("#######", "#     #", "#+$  *#", "#     #", "#######");
  const user = await fixture.service.register("uploader");
  await fixture.visit("/upload", { user }, async (page) => {
    await type(page, "Map text", `${board}Title: Slipway\nAuthor: The surveyor\n`);
    await sees(page, "The map is valid.");
    const map = await upload(page);
    assert.equal(map.grid, rows("#######", "#     #", "#PX  X#", "#     #", "#######"));
    assert.deepEqual(map.covered_storages, [
      { x: 1, y: 2 },
      { x: 5, y: 2 },
    ]);
    await sees(page, "by The surveyor, uploaded by uploader");
    await sees(page, "Proved by the solver.");

    const [file] = await Promise.all([
      page.waitForEvent("download"),
      follow(page, "Download the map"),
    ]);
    assert.equal(file.suggestedFilename(), `map-${map.id}.xsb`);
    assert.ok(readFileSync(await file.path(), "utf8").includes(board));
    assert.equal(await valueOf(page, "The map as text"), board);

    await press(page, "Watch the best solution");
    await press(page, "Show the solution");
    await press(page, "Play");
    await counts(page, { stored: "2/2" });
    await press(page, "Back to my game");

    await counts(page, { stored: "1/2" });
    await play(page, "urrd");
    await page.reload();
    await counts(page, { moves: 4, stored: "1/2" });
    await play(page, "L");
    await sees(page, "You rank #1 of 1 player");

    for (const path of ["/browse", "/browse?q=slipway", "/"]) {
      await open(page, path);
      await showsCards(page, ["Slipway"]);
      const card = page.locator(".card");
      assert.deepEqual([await tiles(card, "bay"), await tiles(card, "crate-stored")], [2, 1]);
    }
    assert.match(await page.locator(".caption").textContent(), /Slipway.*by The surveyor/);
    await open(page, "/authors/uploader");
    await showsCards(page, ["Slipway", "Slipway"]);
  });
});

test("a piece and a storage location are painted onto one cell, and outlast a reload", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    const keys = async (...keys) => {
      await page.getByRole("application").focus();
      for (const key of keys) await page.keyboard.press(key);
    };
    await keys("o", "p", "ArrowRight", "x", "o");
    await sees(page, "Box on storage at line 1, column 2.");
    assert.equal(await valueOf(page, "Map text"), "+*\n");
    await keys("ArrowRight", "p");
    assert.equal(await valueOf(page, "Map text"), ".*@\n");
    await keys("ArrowLeft", "Space", "x");
    assert.equal(await valueOf(page, "Map text"), "OXP\n");
    await keys("ArrowDown", "o", "x");

    await page.reload();
    await sees(page, "The map is valid.");
    assert.equal(await tiles(page.locator(".easel"), "crate-stored"), 1);
    const map = await upload(page);
    assert.deepEqual([map.grid, map.covered_storages], [rows("OXP", " X"), [{ x: 1, y: 1 }]]);
  });
});

test("a dropped level brings its credit and its solution, and leaves typed fields alone", async () => {
  const notes = "Title: Quai\nAuthor: L\x92\xe9quipe du d\xe9p\xf4t\n\nSolution\nRR\n";
  const file = Buffer.from(rows("#######", "#@$ .*#", "#######") + notes, "latin1");
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Title", "My own title");
    await drop(page, "level.sok", file);
    await sees(page, "The map is valid.");
    await press(page, "Clear");
    assert.equal(await valueOf(page, "Designer"), "");
    await press(page, "Undo");
    await page.reload();
    const { title, designer, verification } = await upload(page);
    assert.deepEqual(
      [title, designer, verification.proved_by],
      ["My own title", "L’équipe du dépôt", "author"],
    );
  });
});

test("text that is uploaded before it was checked is still read, with its credit", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(1000);
    await type(page, "Map text", `${rows("########", "#@$.* *#", "########")}Author: The pilot\n`);
    const map = await upload(page);
    assert.deepEqual([map.designer, map.covered_storages.length], ["The pilot", 2]);
  });
});
