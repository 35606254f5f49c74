// What authors and moderators can change, and what nobody else is offered.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { expectRefusals, follow, open, press, saved, sees, site, type } from "./support/browser.js";
import { corridor } from "./support/service.js";

const fixture = site("--no-starter-maps");
const tools = (page) =>
  page.getByRole("button", { name: /^(Edit|Delete|Remove)/ }).allTextContents();

let users;
/** The moderator is appointed after logging in, as happens to a real one. */
const people = () =>
  (users ??= (async () => {
    const { register, operate } = fixture.service;
    const [author, player, moderator] = [
      await register("author"),
      await register("player"),
      await register("moderator"),
    ];
    operate("moderator", "moderator");
    return { author, player, moderator };
  })());

async function ratedMap() {
  const { author, player } = await people();
  const { id } = await fixture.service.upload({ grid: corridor().grid }, author);
  const rating = { stars: 1, comment: "Buy cheap crates" };
  await fixture.service.api("PUT", `/maps/${id}/rating`, rating, player.token);
  return `/maps/${id}`;
}

async function collection() {
  const { author } = await people();
  const { id: map } = await fixture.service.upload({ grid: corridor().grid }, author);
  const set = { title: "Docks", description: "By the sea", map_ids: [map] };
  const { id } = await fixture.service.api("POST", "/collections", set, author.token);
  return { path: `/collections/${id}`, map };
}

test("a moderator removes a comment, after a question, and deletes the map", async () => {
  const path = await ratedMap();
  await fixture.visit(path, { user: (await people()).moderator }, async (page) => {
    assert.deepEqual(await tools(page), ["Delete", "Remove"]);
    await press(page, "Remove the rating by player");
    await press(page, "Cancel");
    assert.equal((await fixture.service.api("GET", path)).rating.count, 1);
    await press(page, "Remove the rating by player");
    await press(page, "Remove the rating");
    await sees(page, "No ratings yet.");
    await sees(page, "Unrated");
    await press(page, "Delete");
    await press(page, "Delete the map");
    await sees(page, "The map is deleted.");
    await assert.rejects(fixture.service.api("GET", path), /not_found/);
  });
});

test("a moderator deletes a collection, but cannot edit it", async () => {
  const { path } = await collection();
  await fixture.visit(path, { user: (await people()).moderator }, async (page) => {
    assert.deepEqual(await tools(page), ["Delete"]);
    await press(page, "Delete");
    await press(page, "Delete the collection");
    await sees(page, "The collection is deleted.");
    await assert.rejects(fixture.service.api("GET", path), /not_found/);
  });
});

test("a former moderator is told why a removal fails, and then has no such button", async () => {
  const [map, { path: set }] = [await ratedMap(), await collection()];
  const user = await fixture.service.register("former");
  fixture.service.operate("moderator", "former");
  await fixture.visit(map, { user }, async (page) => {
    fixture.service.operate("moderator", "former", "--revoke");
    await press(page, "Remove the rating by player");
    await press(page, "Remove the rating");
    await sees(page, "Only a moderator can do this.");
    expectRefusals(page, /status of 403/);
    for (const path of [map, set]) {
      await open(page, path);
      assert.deepEqual(await tools(page), []);
    }
  });
});

test("editing a title leaves a tag with a comma whole", async () => {
  const { author } = await people();
  const tags = ["short, sweet"];
  const { id } = await fixture.service.upload({ grid: corridor().grid, tags }, author);
  await fixture.visit(`/maps/${id}`, { user: author }, async (page) => {
    await press(page, "Edit");
    await type(page, "Title", "Jetty");
    await press(page, "Save");
    await page.getByRole("heading", { name: "Jetty" }).waitFor();
    assert.deepEqual((await fixture.service.api("GET", `/maps/${id}`)).tags, tags);
  });
});

test("an author changes a map's designer, and takes the name away", async () => {
  const { author } = await people();
  const map = { grid: corridor().grid, designer: "The apprentice" };
  const { id } = await fixture.service.upload(map, author);
  await fixture.visit(`/maps/${id}`, { user: author }, async (page) => {
    await sees(page, "by The apprentice, uploaded by author");
    for (const [designer, credit] of [
      ["The surveyor", /\d+by The surveyor, uploaded by author/],
      ["", /\d+by author/],
    ]) {
      await press(page, "Edit");
      await type(page, "Designer", designer);
      await press(page, "Save");
      await sees(page, credit);
    }
    assert.equal((await fixture.service.api("GET", `/maps/${id}`)).designer, null);
  });
});

test("an author edits a collection, and deletes it without its maps", async () => {
  const { path, map } = await collection();
  await fixture.visit(path, { user: (await people()).author }, async (page) => {
    await press(page, "Edit");
    await type(page, "Title", "Harbour");
    await type(page, "Designer", "The surveyor");
    await press(page, "Save");
    await page.getByRole("heading", { name: "Harbour" }).waitFor();
    await sees(page, "1 map by The surveyor, uploaded by author");
    const { description, map_ids } = await fixture.service.api("GET", path);
    assert.deepEqual([description, map_ids], ["By the sea", [map]]);
    await press(page, "Delete");
    await press(page, "Delete the collection");
    await sees(page, "The collection is deleted.");
    await assert.rejects(fixture.service.api("GET", path), /not_found/);
    assert.equal((await fixture.service.api("GET", `/maps/${map}`)).id, map);
  });
});

test("a guest can download a collection in each format, and change nothing", async () => {
  const { path } = await collection();
  await fixture.visit(path, {}, async (page) => {
    assert.deepEqual(await tools(page), []);
    for (const format of ["SOK", "XSB", "SLC"]) {
      const [file] = await Promise.all([page.waitForEvent("download"), follow(page, format)]);
      assert.ok(file.suggestedFilename().endsWith(`.${format.toLowerCase()}`));
      assert.match(readFileSync(await file.path(), "utf8"), /#@\$ +\.#/);
    }
    await press(page, "SOK with solutions");
    assert.match(await saved(page, () => press(page, "Download it")), /^R{2,}$/m);
  });
});
