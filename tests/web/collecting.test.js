// Making a collection by hand, and playing through one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { follow, open, play, press, sees, showsCards, site, type } from "./support/browser.js";
import { corridor } from "./support/service.js";

const fixture = site("--no-starter-maps");

async function newMaps(...titles) {
  const maps = [];
  for (const title of titles) {
    const { grid, solution } = corridor();
    maps.push({ ...(await fixture.service.upload({ grid, title })), solution });
  }
  return maps;
}

test("a user makes a collection, adds any maps, reorders them and takes one out", async () => {
  const { api, register } = fixture.service;
  const maps = await newMaps("One", "Two", "Three", "Four");
  const user = await register("curator");
  await fixture.visit("/collections", { user }, async (page) => {
    await press(page, "New collection");
    await type(page, "Title", "Favourites");
    await press(page, "Make the collection");
    await sees(page, "No maps yet.");
    const path = new URL(page.url()).pathname;
    for (const [at, outcome] of [
      [0, "Added to"],
      [1, "Added to"],
      [2, "Added to"],
      [0, "It is already in"],
    ]) {
      await open(page, `/maps/${maps[at].id}`);
      await press(page, "Add to a collection");
      await press(page, "Add the map");
      await sees(page, `${outcome} Favourites.`);
    }
    await follow(page, "Favourites");
    await press(page, "Arrange");
    await press(page, "Move One later");
    await showsCards(page, ["Two", "One", "Three"]);

    // A map that was added elsewhere meanwhile stays.
    const { map_ids } = await api("GET", path);
    await api("PATCH", path, { map_ids: [...map_ids, maps[3].id] }, user.token);
    await type(page, "Place of Three", "1");
    await page.keyboard.press("Enter");
    await showsCards(page, ["Three", "Two", "One", "Four"]);
    await press(page, "Remove Two");
    await showsCards(page, ["Three", "One", "Four"]);
    await sees(page, "3 maps by curator");
    await press(page, "Put it back");
    await showsCards(page, ["Three", "Two", "One", "Four"]);
  });
});

test("a guest sees their progress through a collection, and its end", async () => {
  const maps = await newMaps("Start", "Middle", "End");
  const set = { title: "Piers", map_ids: maps.map(({ id }) => id) };
  const { id } = await fixture.service.api("POST", "/collections", set);
  const solve = async (page, at, progress) => {
    await page.getByRole("heading", { name: maps[at].title }).waitFor();
    await play(page, maps[at].solution);
    await sees(page, progress);
  };
  await fixture.visit(`/collections/${id}`, {}, async (page) => {
    assert.equal(await page.getByRole("button", { name: "Arrange" }).count(), 0);
    await sees(page, "0 of 3 solved");
    await follow(page, "Middle");
    await solve(page, 1, "1 of 3 solved in Piers.");
    await follow(page, "Next map");
    await solve(page, 2, "That was the end of Piers, with 1 map still to solve.");
    await follow(page, "Piers");
    await sees(page, "2 of 3 solved");
    await follow(page, "Continue");
    await solve(page, 0, "You have solved every map of Piers!");
    await follow(page, "See the collection");
    await sees(page, "You have solved every map of this collection.");
  });
});
