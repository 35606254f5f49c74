// The counts of plays, and what a map's page says of its difficulty.

import assert from "node:assert/strict";
import { test } from "node:test";

import { counts, play, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const fixture = site("--no-starter-maps");

test("a visit is one play, however often it is reloaded, reset or won", async () => {
  const map = await fixture.service.upload({ grid: rows("######", "#PX O#", "######") });
  await fixture.visit("/browse", {}, async (page) => {
    const events = [];
    page.on("request", (request) => {
      if (request.url().endsWith("/plays")) events.push(request.postDataJSON().event);
    });
    const reported = () => page.waitForResponse((reply) => reply.url().endsWith("/plays"));
    await page.goto(new URL(`/maps/${map.id}`, page.url()).href);
    await counts(page, { moves: 0 });
    assert.deepEqual(events, []);
    await Promise.all([reported(), play(page, "R")]);
    await page.reload();
    await counts(page, { moves: 1 });
    await press(page, "Reset");
    await Promise.all([reported(), play(page, "RR")]);
    await press(page, "Play again");
    await play(page, "RR");
    await sees(page, "Solved!");
    assert.deepEqual(events, ["begun", "won"]);

    const body = JSON.stringify({ event: "begun" });
    const headers = { "Content-Type": "application/json" };
    const api = new URL(`/api/v1/maps/${map.id}`, page.url());
    for (let plays = 1; plays < 20; plays++) {
      await fetch(`${api}/plays`, { method: "POST", headers, body });
    }
    await page.reload();
    await sees(page, "5% of 20 plays");
    await sees(page, "The boxes can be stored one at a time.");
  });
});
