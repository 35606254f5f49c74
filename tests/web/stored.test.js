// What this release keeps in a browser. Every later one must still read it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { counts, open, press, sees, site } from "./support/browser.js";
import { rows } from "./support/service.js";

const fixture = site("--no-starter-maps");

test("the first version of local storage is still read", async () => {
  const { service } = fixture;
  const { name, token } = await service.register("player");
  const map = await service.upload({ grid: rows("PX  O") });
  const { id, created_at } = map;
  const stored = {
    "sokoban.v1.theme": "dark",
    "sokoban.v1.login": JSON.stringify({ name, token }),
    "sokoban.v1.draft": '{"title":"Quay","description":"","tags":["wet"],"grid":"PXO"}',
    "sokoban.v1.unsent-wins": JSON.stringify([{ id, created_at, solution: "RRR" }]),
    [`sokoban.v1.position.${id}.${created_at}`]: '{"moves":"R","undone":"R"}',
    [`sokoban.v1.solved.${id}.${created_at}`]: "true",
    [`sokoban.v1.edit-token.${id}.${created_at}`]: JSON.stringify(map.edit_token),
  };
  await fixture.visit("/login", {}, async (page) => {
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    await Promise.all([page.waitForResponse("**/solutions"), open(page, "/upload")]);
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    for (const [label, value] of Object.entries({
      "Map text": "PXO",
      Title: "Quay",
      Tags: "wet",
    })) {
      assert.equal(await page.getByLabel(label, { exact: true }).inputValue(), value);
    }

    await open(page, "/browse");
    assert.equal(await page.locator(".card .solved").count(), 1);

    await open(page, `/maps/${id}`);
    await page.getByRole("row", { name: /1 player ?you 3 3/ }).waitFor();
    await counts(page, { moves: 1 });
    await press(page, "Redo");
    await counts(page, { moves: 2 });
    await press(page, "Edit");
    await press(page, "Save");
    await sees(page, "Saved.");
  });
});

test("a guest of the first version keeps their marks and their position", async () => {
  const { id, created_at } = await fixture.service.upload({ grid: rows("PX   O"), title: "Long" });
  const stored = {
    [`sokoban.v1.position.${id}.${created_at}`]: '{"moves":"RR","undone":""}',
    [`sokoban.v1.solved.${id}.${created_at}`]: "true",
  };
  await fixture.visit("/login", {}, async (page) => {
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    await open(page, "/browse?q=long");
    assert.equal(await page.locator(".card .solved").count(), 1);
    await open(page, `/maps/${id}`);
    await counts(page, { moves: 2 });
  });
});

test("marks of help, a win's share key and a block are still read", async () => {
  const { register, upload } = fixture.service;
  const [owner, { name, token }] = [await register("owner"), await register("helped")];
  const map = await upload({ grid: rows("PX    O"), visibility: "private" }, owner);
  const { id, created_at, share_key: key } = map;
  const win = { id, created_at, solution: "RRRRR", assisted: true, key };
  const stored = {
    "sokoban.v1.login": JSON.stringify({ name, token, blocked: "a block that has been lifted" }),
    "sokoban.v1.unsent-wins": JSON.stringify([win]),
    [`sokoban.v1.helped.${id}.${created_at}`]: "true",
  };
  await fixture.visit("/login", {}, async (page) => {
    await page.evaluate((items) => Object.assign(localStorage, items), stored);
    await Promise.all([page.waitForResponse("**/solutions?key=*"), open(page, "/browse")]);
    await sees(page, "Your account is no longer blocked.");
    await open(page, `/maps/${id}?key=${key}`);
    await page.getByRole("row", { name: /1 helped ?you ?assisted 5 5/ }).waitFor();
  });
});
