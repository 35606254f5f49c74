// Who is logged in and what they have won, across users, tabs and slow replies.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  addLatency,
  counts,
  enterAs,
  expectRefusals,
  follow,
  hold,
  loaded,
  newTab,
  open,
  play,
  press,
  sees,
  site,
  type,
} from "./support/browser.js";
import { corridor, rows } from "./support/service.js";

const fixture = site("--no-starter-maps");

async function newMap(author) {
  const { grid, solution } = corridor();
  const { id } = await fixture.service.upload({ grid }, author);
  return { path: `/maps/${id}`, solution };
}

async function win(page, { path, solution }) {
  await open(page, path);
  await play(page, solution);
  await sees(page, "Solved!");
}

async function switchTo(page, name) {
  await page.locator("#account").click();
  await press(page, "Log out");
  await sees(page, "You are logged out.");
  await page.locator("#account").click();
  await enterAs(page, "Log in", name);
  await page.locator("#account", { hasText: name }).waitFor();
  await sees(page, "Push every box");
}

const marks = async (page) => (await open(page, "/browse"), page.locator(".card .solved").count());
const solvedBy = async (name) => (await fixture.service.api("GET", `/users/${name}`)).solved;

test("a guest's three wins are on the leaderboard as soon as they have registered", async () => {
  const maps = [await newMap(), await newMap(), await newMap()];
  await fixture.visit("/login", {}, async (page) => {
    for (const map of maps) await win(page, map);
    await addLatency(page);
    await follow(page, "Leaderboard");
    await page.locator("#account").click();
    await follow(page, "Register");
    await enterAs(page, "Register", "newcomer");
    await page.getByRole("row", { name: /1 newcomer ?you 3 / }).waitFor();
  });
});

test("solved marks and positions belong to the account", async () => {
  const user = await fixture.service.register("first");
  await fixture.service.register("second");
  const map = await newMap();
  await fixture.visit("/login", { user }, async (page) => {
    await win(page, map);
    await sees(page, "You rank #1");
    await fixture.visit("/login", { user }, async (device) => assert.equal(await marks(device), 1));

    await switchTo(page, "second");
    assert.equal(await marks(page), 0);
    await open(page, map.path);
    for (const key of "zy") await page.keyboard.press(key);
    await counts(page, { moves: 0 });
    assert.equal(await solvedBy("second"), 0);
  });
});

test("a win that was not sent waits for the user who won it", async () => {
  const user = await fixture.service.register("unlucky");
  await fixture.service.register("bystander");
  const map = await newMap();
  await fixture.visit("/login", { user }, async (page) => {
    await page.route("**/solutions", (request) => request.abort(), { times: 1 });
    await win(page, map);
    await sees(page, "The service cannot be reached");
    await switchTo(page, "bystander");
    assert.equal(await marks(page), 0);
    await Promise.all([page.waitForResponse("**/solutions"), switchTo(page, "unlucky")]);
    assert.deepEqual([await solvedBy("unlucky"), await solvedBy("bystander")], [1, 0]);
    expectRefusals(page, /ERR_FAILED/);
  });
});

test("the win card follows the table and the rating", async () => {
  const { api, register, upload } = fixture.service;
  const [user, rival] = [await register("slow"), await register("rival")];
  const { id } = await upload({ grid: rows("PXO", " ") });
  await fixture.visit("/login", { user }, async (page) => {
    await win(page, { path: `/maps/${id}`, solution: "duR" });
    await sees(page, "You rank #1 of 1 player");
    await api("POST", `/maps/${id}/solutions`, { solution: "R" }, rival.token);
    await addLatency(page);
    await page.reload();
    await sees(page, "You rank #2 of 2 players");
    await page.locator(".result").getByRole("button", { name: "5 stars" }).click();
    await sees(page, "You gave it 5 stars.");
    await press(page, "Remove my rating");
    await sees(page, "How did you like it?");
  });
});

test("a page follows a login in another tab, and each tab keeps its own game", async () => {
  const user = await fixture.service.register("earlier");
  await fixture.service.register("later");
  const [map] = [await newMap()];
  await fixture.visit(map.path, { user }, async (page) => {
    await play(page, "R");
    const tab = await newTab(page, map.path);
    await counts(tab, { moves: 1 });
    await play(tab, "R");
    await counts(tab, { moves: 2 });
    await page.reload();
    await counts(page, { moves: 1 });

    await open(page, "/account");
    await open(tab, "/login");
    await enterAs(tab, "Log in", "later");
    await page.getByRole("heading", { name: "later" }).waitFor();
  });
});

test("a comment outlasts the end of its login", async () => {
  const user = await fixture.service.register("commenter");
  await fixture.visit((await newMap()).path, { user }, async (page) => {
    await press(page, "3 stars");
    await type(page, "Comment (optional)", "Worth keeping");
    await fixture.service.api("DELETE", "/tokens", undefined, user.token);
    await press(page, "Save my rating");
    await sees(page, "Your login has ended.");
    await page.locator("#account").click();
    await enterAs(page, "Log in", "commenter");
    await press(page, "Save my rating");
    await page.locator(".comments").getByText("Worth keeping").waitFor();
    expectRefusals(page, /status of 401/);
  });
});

test("a deletion that was sent cannot be cancelled, and its late reply moves nobody", async () => {
  const user = await fixture.service.register("deleter");
  const { path } = await newMap(user);
  await fixture.visit("/collections", { user }, async (page) => {
    await follow(page, "Maps");
    await page.locator(`.card a[href="${path}"]`).click();
    const held = hold(page, "DELETE", `**${path}`);
    await press(page, "Delete");
    await press(page, "Delete the map");
    const release = await held;
    await page.getByRole("button", { name: "Cancel" }).click({ force: true });
    for (const key of ["Escape", "Escape"]) await page.keyboard.press(key);
    assert.ok(await page.getByRole("dialog").isVisible());

    await page.evaluate(() => history.go(-2));
    await page.getByRole("heading", { name: "Collections" }).waitFor();
    await release();
    await sees(page, "The map is deleted.");
    await loaded(page);
    assert.equal(new URL(page.url()).pathname, "/collections");
  });
});
