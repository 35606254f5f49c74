// Finding maps, and what shows when there are none or the service fails.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  enterAs,
  expectRefusals,
  follow,
  loaded,
  open,
  press,
  sees,
  showsCards,
  site,
  type,
} from "./support/browser.js";
import { corridor, rows } from "./support/service.js";

const fixture = site("--no-starter-maps");
const CORRIDORS = Array.from({ length: 26 }, (_, number) => `Corridor ${number}`);

let furnished;
const furnish = () =>
  (furnished ??= (async () => {
    for (const title of CORRIDORS) await fixture.service.upload({ grid: corridor().grid, title });
    await fixture.service.upload({ grid: rows("X P", "  O"), title: "Café corner", tags: ["odd"] });
  })());

test("search and filters live in the address, and the back button undoes them", async () => {
  await furnish();
  await fixture.visit("/browse?tag=odd", {}, async (page) => {
    await showsCards(page, ["Café corner"]);
    await press(page, "Remove Tag: odd");
    await type(page, "Search", "cafe");
    await page.getByLabel("Verdict").selectOption("unsolvable");
    await showsCards(page, ["Café corner"]);
    assert.equal(new URL(page.url()).search, "?q=cafe&status=unsolvable");
    await page.getByLabel("Verdict").selectOption("solvable");
    await sees(page, "No map matches.");
    await page.goBack();
    await showsCards(page, ["Café corner"]);
    assert.equal(await page.getByLabel("Verdict").inputValue(), "unsolvable");

    await open(page, "/browse?difficulty=expert&sort=hardest");
    await sees(page, "No map matches.");
    await page.getByLabel("Difficulty").selectOption("trivial");
    await sees(page, "Corridor 25");
    await page.getByLabel("Stars", { exact: true }).selectOption("4");
    await sees(page, "No map matches.");
  });
});

test("coming back to a long list finds the same place", async () => {
  await furnish();
  await fixture.visit("/browse?status=solvable", {}, async (page) => {
    await press(page, "Show more");
    await showsCards(page, CORRIDORS.toReversed());
    await follow(page, "Corridor 0");
    await page.getByRole("heading", { name: "Corridor 0" }).waitFor();
    await page.goBack();
    await showsCards(page, CORRIDORS.toReversed());
    await page.waitForFunction(() => scrollY > 0);
  });
});

test("a slow list says it is loading, and a failed one can be tried again", async () => {
  await furnish();
  await fixture.visit("/login", {}, async (page) => {
    const held = new Promise((hold) => page.route("**/api/v1/maps?*", hold, { times: 1 }));
    await follow(page, "Maps");
    const request = await held;
    await sees(page, "Loading…");
    await request.abort();
    await sees(page, "The service cannot be reached");
    await press(page, "Try again");
    await sees(page, "Café corner");
    await loaded(page);
    expectRefusals(page, /ERR_FAILED/);
  });
});

test("an author, a tag and any number of stars filter the list", async () => {
  const { api, register, upload } = fixture.service;
  const [maker, voter] = [await register("maker"), await register("voter")];
  const map = { grid: corridor().grid, title: "Bob's X-ray", tags: ["medical"] };
  const { id } = await upload(map, maker);
  await api("PUT", `/maps/${id}/rating`, { stars: 4 }, voter.token);
  await fixture.visit("/browse?min_rating=3.5", {}, async (page) => {
    await showsCards(page, [map.title]);
    await open(page, "/browse");
    await type(page, "Author", "maker");
    await page.keyboard.press("Enter");
    await showsCards(page, [map.title]);
    await open(page, "/browse");
    await page.getByText("Tags", { exact: true }).click();
    await page.getByRole("button", { name: /^medical/ }).click();
    await showsCards(page, [map.title]);

    await type(page, "Search", "bobs xray");
    await page.keyboard.press("Enter");
    await page.locator("#account").click();
    await enterAs(page, "Log in", "voter");
    await showsCards(page, [map.title]);
    assert.equal(new URL(page.url()).search, "?q=bobs+xray&tag=medical");
  });
});

test("a vote between two pages repeats no card", async () => {
  await furnish();
  const { api, register } = fixture.service;
  const { token } = await register("critic");
  await fixture.visit("/browse?sort=top&q=corridor", {}, async (page) => {
    const first = await page.locator(".card .title").first().getAttribute("href");
    await api("PUT", `${first}/rating`, { stars: 1 }, token);
    await press(page, "Show more");
    await showsCards(page, CORRIDORS.toReversed());
  });
});
