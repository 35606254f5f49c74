// What visitors come to do, from one end to the other.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  counts,
  enterAs,
  expectRefusals,
  follow,
  loaded,
  open,
  play,
  press,
  sees,
  showsCards,
  site,
  type,
} from "./support/browser.js";
import { PASSWORD, rows } from "./support/service.js";

const fixture = site();

test("the front page plays at once, and goes on to the next map", async () => {
  const { api } = fixture.service;
  const { starter_collection_id } = await api("GET", "/service");
  // The page comes with six maps, and must fetch the seventh.
  const { items } = await api("GET", `/collections/${starter_collection_id}/maps`);
  const [first, second] = items.slice(5);
  const marks = items.slice(0, 5).map((map) => `sokoban.v1.solved.${map.id}.${map.created_at}`);
  await fixture.service.verdict(first.id);
  const { solution } = await api("GET", `/maps/${first.id}/solution`);
  await fixture.visit("/login", {}, async (page) => {
    await page.evaluate((keys) => keys.forEach((key) => (localStorage[key] = "true")), marks);
    await open(page, "/");
    await play(page, solution);
    await sees(page, "Solved!");
    await page.keyboard.press("Enter");
    await counts(page, { moves: 0 });
    assert.equal(await page.locator(".caption a").textContent(), second.title);
    await open(page, "/");
    assert.equal(await page.locator(".caption a").textContent(), second.title);
  });
});

test("one user registers and uploads; another searches, wins, ranks and rates", async () => {
  await fixture.visit("/register", {}, async (page) => {
    await enterAs(page, "Register", "maker");
    await sees(page, "You have no public map yet.");
    await follow(page, "Make a map");
    await type(page, "Map text", rows("#########", "#P X   O#", "#     ###", "#######"));
    await type(page, "Title", "Zanzibar wharf");
    await sees(page, "The map is valid.");
    await press(page, "Upload the map");
    await sees(page, "Proved by the solver.");
    await follow(page, "maker");
    await showsCards(page, ["Zanzibar wharf"]);
  });

  await fixture.visit("/browse", {}, async (page) => {
    await type(page, "Search", "zanzibar");
    await page.keyboard.press("Enter");
    await showsCards(page, ["Zanzibar wharf"]);
    await follow(page, "Zanzibar wharf");
    await counts(page, { moves: 0 });
    await play(page, "rRRRR");

    // The win waits while its player registers.
    await page.locator(".result").getByRole("link", { name: "Log in" }).click();
    await follow(page, "Register");
    await enterAs(page, "Register", "solver");
    await sees(page, "You rank #1 of 1 player");
    await page.getByRole("row", { name: /1 solver ?you 4 5/ }).waitFor();

    await page.locator(".result").getByRole("button", { name: "4 stars" }).click();
    await page.locator(".comments").getByRole("img", { name: "4 stars" }).waitFor();
    await sees(page, "Remove my rating");
    await type(page, "Comment (optional)", "Short and sweet");
    await press(page, "Save my rating");
    await page.locator(".comments").getByText("Short and sweet").waitFor();
    await page.getByRole("img", { name: "4.0 of 5 stars, from 1 rating" }).waitFor();
    await press(page, "Remove my rating");
    await sees(page, "No ratings yet.");

    await follow(page, "Leaderboard");
    await page.getByRole("row", { name: /1 solver ?you 1 4 5/ }).waitFor();
    const byMoves = page.waitForResponse(/leaderboard\?by=moves/);
    await press(page, "By moves");
    assert.ok((await byMoves).ok());
    assert.equal(new URL(page.url()).search, "?by=moves");
    await page.locator("#account").click();
    await sees(page, "Best: 4 pushes, 5 moves");
  });
});

test("logging in and out, with a wrong password and a changed one", async () => {
  await fixture.service.register("returning");
  await fixture.visit("/account", {}, async (page) => {
    await enterAs(page, "Log in", "returning", "not the password");
    await page
      .getByRole("alert")
      .getByText(/password/)
      .waitFor();
    expectRefusals(page, /status of 401/);
    await enterAs(page, "Log in", "returning");
    await press(page, "Change password");
    await type(page, "Current password", PASSWORD);
    await type(page, "New password", "another long password");
    await press(page, "Show the new password");
    assert.equal(
      await page.getByLabel("New password", { exact: true }).getAttribute("type"),
      "text",
    );
    await press(page, "Change it");
    await sees(page, "Your password is changed");

    const { token } = await page.evaluate(() => JSON.parse(localStorage["sokoban.v1.login"]));
    await press(page, "Log out");
    await sees(page, "You are logged out.");
    await assert.rejects(fixture.service.api("GET", "/me", undefined, token), /invalid_token/);

    // The same service under another name is another origin, which a login must not lead to.
    const next = `${fixture.service.url.replace("127.0.0.1", "localhost")}/browse`;
    await open(page, `/login?${new URLSearchParams({ next })}`);
    await enterAs(page, "Log in", "returning", "another long password");
    await page.waitForURL("/account");
    await loaded(page);
  });
});

test("a login that has ended is forgotten, and the page still shows", async () => {
  const user = await fixture.service.register("revoked");
  await fixture.service.api("DELETE", "/tokens", undefined, user.token);
  await fixture.visit("/maps/1", { user }, async (page) => {
    await counts(page, { moves: 0 });
    assert.equal(await page.locator("#account").textContent(), "Log in");
    expectRefusals(page, /status of 401/);
  });
});
