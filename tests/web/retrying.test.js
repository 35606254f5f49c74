// The buttons that try again: after a failed request, and after the solver gave up.

import assert from "node:assert/strict";
import { test } from "node:test";

import { expectRefusals, follow, play, press, sees, site } from "./support/browser.js";
import { corridor, rows } from "./support/service.js";

// The solver's positions in a large room do not fit in so little memory.
const fixture = site("--no-starter-maps", "--job-memory", "1");

/** A box 21 pushes from its place, in a room of this height. */
function hall(height) {
  const floor = Array(height).fill(" ".repeat(200));
  return { grid: rows(floor[0], `PX${" ".repeat(20)}O`, ...floor), solution: "21R" };
}

const failOnce = (page, url) => page.route(url, (request) => request.abort(), { times: 1 });

test("a page whose code did not arrive can be loaded again", async () => {
  await fixture.visit("/login", {}, async (page) => {
    await failOnce(page, "**/pages/authors.js");
    await follow(page, "Authors");
    await sees(page, "This page did not load");
    assert.doesNotMatch(await page.locator("main").textContent(), /http|module|\.js/);
    await press(page, "Try again");
    await page.getByRole("heading", { name: "Authors" }).waitFor();
    expectRefusals(page, /ERR_FAILED/);
  });
});

test("a win that could not be sent is kept, and can be sent again", async () => {
  const user = await fixture.service.register("winner");
  const { grid, solution } = corridor();
  const { id } = await fixture.service.upload({ grid });
  await fixture.visit(`/maps/${id}`, { user }, async (page) => {
    await failOnce(page, "**/solutions");
    await play(page, solution);
    await sees(page, "The service cannot be reached");
    await press(page, "Try again");
    await sees(page, "You rank #1 of 1 player");
    expectRefusals(page, /ERR_FAILED/);
  });
});

test("an unknown map can be tried again, even if it has just been won, and a guest's win settles it", async () => {
  const { token } = await fixture.service.register("player");
  const [waiting, won, settled] = [hall(200), hall(201), hall(202)];
  const paths = [];
  for (const { grid } of [waiting, won, settled]) {
    paths.push(`/maps/${(await fixture.service.upload({ grid })).id}`);
  }
  // With no worker, the new try stays in the queue.
  fixture.service = await fixture.service.restart("--no-starter-maps", "--workers", "0");
  const { api } = fixture.service;

  await fixture.visit(paths[0], {}, async (page) => {
    await sees(page, "Your win would settle it.");
    await press(page, "Ask the solver again");
    await sees(page, "Queued");
    assert.equal((await api("GET", `${paths[0]}/verification`)).status, "queued");
    await api("POST", `${paths[0]}/solutions`, { solution: waiting.solution }, token);
    await sees(page, "Proved by a player");
  });

  await fixture.visit(paths[1], {}, async (page) => {
    await api("POST", `${paths[1]}/solutions`, { solution: won.solution }, token);
    await press(page, "Ask the solver again");
    await sees(page, "Proved by a player");
    expectRefusals(page, /status of 409/);
  });

  await fixture.visit(paths[2], {}, async (page) => {
    await sees(page, "Your win would settle it.");
    await press(page, "Copy or paste moves");
    await page.getByLabel("Moves", { exact: true }).fill(settled.solution);
    await press(page, "Play these moves");
    await page.locator(".stamp .solvable").waitFor();
    assert.deepEqual((await api("GET", `${paths[2]}/leaderboard`)).items, []);
  });
});
