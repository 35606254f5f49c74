// The best solution by each measure, who holds it, and files of solutions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { counts, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const YARD = rows("#######", "# P  O#", "# XX  #", "##  O##", "#     #", "#######");
const FEWEST_PUSHES = "rDulldRdRUluRR";
const FEWEST_MOVES = "DRddlUUluRRRD";
const fixture = site("--no-starter-maps", "--workers", "0");

let user;
async function played() {
  if (user) return;
  const { service } = fixture;
  await service.upload({ grid: YARD, solution: FEWEST_PUSHES });
  user = await service.register("runner");
  for (const solution of [FEWEST_MOVES, `lr${FEWEST_PUSHES}`])
    await service.api("POST", "/maps/1/solutions", { solution }, user.token);
}

test("a page names the prover and each holder apart", async () => {
  await played();
  await fixture.visit("/maps/1", { user }, async (page) => {
    await sees(page, "Proved by the author.");
    const fact = (name) => page.locator(`.facts dt:text-is("${name}") + dd`).innerText();
    assert.equal(await fact("Fewest pushes"), "6 pushes, 14 moves\nby the author");
    assert.equal(await fact("Fewest moves"), "13 moves, 8 pushes\nby runner");
    assert.equal(await fact("Your pushes"), "6 pushes, 16 moves");
    assert.equal(await fact("Your moves"), "13 moves, 8 pushes");
  });
});

test("the replay offers either solution", async () => {
  await played();
  await fixture.visit("/maps/1", {}, async (page) => {
    await press(page, "Watch the best solution");
    await press(page, "Show the solution");
    await page.getByLabel("Move", { exact: true }).press("End");
    await counts(page, { moves: 14, pushes: 6 });
    await press(page, "Fewest moves");
    await page.getByLabel("Move", { exact: true }).press("End");
    await counts(page, { moves: 13, pushes: 8 });
  });
});

test("the account page saves both of the user's records", async () => {
  await played();
  await fixture.visit("/account", { user }, async (page) => {
    const saving = page.waitForEvent("download");
    await press(page, "Download my solutions");
    const download = await saving;
    assert.equal(download.suggestedFilename(), "runner-solutions.sok");
    const lines = readFileSync(await download.path(), "utf8").split("\n");
    assert.ok(lines.includes(FEWEST_MOVES) && lines.includes(`lr${FEWEST_PUSHES}`), String(lines));
  });
});
