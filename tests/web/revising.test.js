// Correcting what was published, and uploads whose reply is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseFile,
  expectRefusals,
  follow,
  loseReply,
  open,
  press,
  sees,
  showsCards,
  site,
  type,
} from "./support/browser.js";
import { corridor, levelFile } from "./support/service.js";

const fixture = site("--no-starter-maps");

test("a revision and its old map lead to each other, and deleting says what goes", async () => {
  const { api, register, upload } = fixture.service;
  const [owner, player] = [await register("owner"), await register("player")];
  const [before, after] = [corridor(), corridor()];
  const old = await upload({ grid: before.grid, title: "Quay", designer: "The surveyor" }, owner);
  await api("POST", `/maps/${old.id}/solutions`, { solution: before.solution }, player.token);
  await api("PUT", `/maps/${old.id}/rating`, { stars: 3 }, player.token);
  await api("POST", "/collections", { map_ids: [old.id] }, owner.token);
  await fixture.visit(`/maps/${old.id}`, { user: owner }, async (page) => {
    await press(page, "Delete");
    await sees(page, "With it go the records of 1 player and 1 rating. It leaves 1 collection.");
    await press(page, "Cancel");

    await follow(page, "Revise");
    await type(page, "Map text", after.grid);
    await type(page, "Designer", "");
    await page.reload();
    await press(page, "Publish the revision");
    await sees(page, "The revision is published.");
    const { revised_by } = await api("GET", `/maps/${old.id}`);
    const { grid, title, designer } = await api("GET", `/maps/${revised_by}`);
    assert.deepEqual([grid, title, designer], [after.grid, "Quay", null]);

    await follow(page, `No. ${old.id}`);
    await page.getByRole("row", { name: /1 player/ }).waitFor();
    assert.equal(await page.getByRole("link", { name: "Revise" }).count(), 0);
    await follow(page, "Open the newer version");
    await sees(page, "Revision of");
    await press(page, "Delete");
    await sees(page, `The version before it, No. ${old.id}, takes its place again.`);
  });
});

test("a guest keeps the map whose reply was lost, even after a new title, and revises it", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    for (const isRetitled of [false, true]) {
      await open(page, "/upload");
      await type(page, "Map text", corridor().grid);
      await loseReply(page, "**/api/v1/maps");
      await press(page, "Upload the map");
      await sees(page, "The service cannot be reached");
      await page.reload();
      if (isRetitled) await type(page, "Title", "Second thoughts");
      await press(page, "Upload the map");
      if (isRetitled) await page.getByRole("link", { name: /^Open map/ }).click();
      await sees(page, "You uploaded this as a guest.");
    }
    await follow(page, "Revise");
    await type(page, "Map text", corridor().grid);
    await press(page, "Publish the revision");
    await sees(page, "Revision of");
    await sees(page, "You uploaded this as a guest.");
    expectRefusals(page, /ERR_FAILED|status of 409/);
  });
});

test("a collection is imported once, is updated from a file, and is found by its title", async () => {
  const user = await fixture.service.register("collector");
  await fixture.service.api("POST", "/collections", { title: "Harbour" }, user.token);
  const [One, Two, Three] = [corridor().grid, corridor().grid, corridor().grid];
  await fixture.visit("/upload", { user }, async (page) => {
    await chooseFile(page, levelFile({ One, Two }));
    await type(page, "Collection title", "Tunnels");
    await loseReply(page, "**/api/v1/imports?*");
    await press(page, "Import every level");
    await sees(page, "The service cannot be reached");
    expectRefusals(page, /ERR_FAILED/);
    await press(page, "Import every level");
    await sees(page, "2 maps imported, 0 skipped");

    await follow(page, "Open the collection");
    await press(page, "Update from a file");
    await chooseFile(page, levelFile({ Three, Two: corridor().grid, One }));
    await press(page, "Update the collection");
    await sees(page, "1 map imported, 1 revised, 1 unchanged, 0 skipped");
    await showsCards(page, ["Three", "Two", "One"]);

    await follow(page, "Collections");
    await type(page, "Search", "tunn");
    await page.keyboard.press("Enter");
    await showsCards(page, ["Tunnels"]);
    await page.reload();
    await showsCards(page, ["Tunnels"]);
  });
});
