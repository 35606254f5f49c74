// Private maps, hidden solutions and honest tables.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseFile,
  counts,
  enterAs,
  expectRefusals,
  follow,
  open,
  play,
  press,
  saved,
  sees,
  showsCards,
  site,
  type,
} from "./support/browser.js";
import { corridor, levelFile, rows } from "./support/service.js";

const fixture = site("--no-starter-maps");

const setVisibility = (page, value) => page.getByLabel("Who can see it").selectOption(value);
const shareLink = (page) => page.locator(".share code").textContent();
const row = (page, name) => page.getByRole("row", { name }).waitFor();
const picturesLoad = (page) =>
  page.waitForFunction(
    () =>
      document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0),
  );

async function replaceLink(page) {
  await press(page, "Replace the link");
  await press(page, "Replace it");
  await sees(page, "The share link is replaced.");
}

test("a contest runs from a private import to its final table", async () => {
  const { api, register } = fixture.service;
  const teacher = await register("teacher");
  const first = corridor();
  // Its card shows the service's picture, which is fetched with no login.
  const hall = rows(
    "#".repeat(40),
    `#PXO${" ".repeat(35)}#`,
    ...Array(30).fill(`#${" ".repeat(38)}#`),
    "#".repeat(40),
  );
  await fixture.visit("/upload", { user: teacher, timezoneId: "Europe/Berlin" }, async (page) => {
    await chooseFile(page, levelFile({ First: first.grid, Hall: hall }));
    await page.locator(".import").getByLabel("Who can see it").selectOption("private");
    await press(page, "Import every level");
    await follow(page, "Open the collection");
    await press(page, "Access");
    await type(page, "Hide solutions until", "2999-01-05T18:00");
    await press(page, "Save");
    await sees(page, "hidden from everyone else until 5 Jan 2999, 18:00");
    const link = await shareLink(page);
    assert.deepEqual((await api("GET", "/maps?covered=any")).items, []);

    await fixture.visit(link, { timezoneId: "UTC" }, async (pupil) => {
      await picturesLoad(pupil);
      assert.doesNotMatch(await saved(pupil, () => follow(pupil, "XSB")), /RR/);
      await follow(pupil, "Start");
      await sees(pupil, "Solutions and hints are hidden until 5 Jan 2999, 17:00");
      assert.equal(await pupil.getByRole("button", { name: "Watch the best" }).count(), 0);
      await press(pupil, "Hint");
      await sees(pupil, "No hints or warnings until");
      await sees(pupil, `--key ${new URL(link).searchParams.get("key")}`);
      await play(pupil, first.solution);
      await follow(pupil, "Next map");
      await pupil.getByRole("heading", { name: "Hall" }).waitFor();
      await play(pupil, "R");
      await sees(pupil, "You have solved every map");

      // Both wins are sent from a page that has no key.
      await open(pupil, "/register");
      await enterAs(pupil, "Register", "pupil");
      await sees(pupil, "Download my data");
      await pupil.waitForFunction(
        () => !Object.keys(localStorage).some((key) => key.endsWith("unsent-wins")),
      );
      await open(pupil, link);
      await pupil.locator("main").getByRole("link", { name: "Leaderboard" }).click();
      await row(pupil, /1 pupil ?you 2 /);
    });

    await follow(page, "Leaderboard");
    await row(page, /1 pupil 2 /);
    assert.match(await saved(page, () => follow(page, "CSV")), /pupil/);
    await type(page, "As it stood on", "2001-01-01T12:00");
    await sees(page, "There was no such record at that time.");
    assert.equal(new URL(page.url()).searchParams.get("until"), "2001-01-01T11:00:00.000Z");
    assert.doesNotMatch(await saved(page, () => follow(page, "CSV")), /pupil/);
    await press(page, "Now");
    await row(page, /1 pupil 2 /);

    await page.locator("#account").click();
    await sees(page, "My private collections");
    await picturesLoad(page);
    await page.locator(".card:has(.mosaic) .title").click();
    await press(page, "Access");
    await setVisibility(page, "public");
    await type(page, "Hide solutions until", "");
    await press(page, "Save");
    await sees(page, "Saved.");
    const { items } = await api("GET", "/maps?covered=any");
    assert.deepEqual(
      items.map((map) => map.solution_hidden_until),
      [null, null],
    );
  });
});

test("a replaced link stops working, and a win waits for the new one", async () => {
  const { register, api } = fixture.service;
  const [owner, friend] = [await register("owner"), await register("friend")];
  const { grid, solution } = corridor();
  const { id } = await api("POST", "/maps", { grid, solution }, owner.token);
  await fixture.visit(`/maps/${id}`, { user: owner }, async (page) => {
    await press(page, "Access");
    await setVisibility(page, "private");
    await press(page, "Save");
    await fixture.visit(await shareLink(page), { user: friend }, async (other) => {
      await replaceLink(page);
      await play(other, solution);
      await other.locator(".result").getByRole("alert").waitFor();
      await other.reload();
      await sees(other, "Nothing here");
      await open(other, await shareLink(page));
      await row(other, /1 friend ?you/);
      await follow(other, "Edit a copy");
      assert.equal(await other.getByLabel("Who can see it").inputValue(), "private");
      expectRefusals(other, /status of 404/);
    });
  });
});

test("a guest's private map stays private in a draft, opens by its edit link, and is claimed", async () => {
  const user = await fixture.service.register("claimant");
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", corridor().grid);
    await type(page, "Title", "Secret");
    await setVisibility(page, "private");
    await type(page, "Hide solutions until", "2999-01-05T18:00");
    await page.reload();
    await press(page, "Upload the map");
    await sees(page, "hidden from everyone else");
    await replaceLink(page);
    await press(page, "Hint");
    await sees(page, "Push the marked box");
    const editLink = await page.locator("code", { hasText: "#edit=" }).textContent();
    await fixture.visit(editLink, { user }, async (other) => {
      // The document of a private page has this status, unless its address has the key.
      expectRefusals(other, /status of 404/);
      await sees(other, "Replace the link");
      await other.locator("#account").click();
      await press(other, "Claim it");
      await showsCards(other, ["Secret"]);
      await sees(other, "My private maps");
    });
  });
});

test("a guest's win is marked after a hint or a replay, but not after a warning", async () => {
  const { upload, api } = fixture.service;
  const helps = {
    async none(page) {
      await page.getByLabel("Warn when lost").check();
      await page.waitForResponse("**/hint");
    },
    async warning(page) {
      await play(page, "drU");
      await sees(page, "This position is lost.");
      await press(page, "Reset");
    },
    async hint(page) {
      await press(page, "Hint");
      await sees(page, "Push the marked box");
    },
    async replay(page) {
      await press(page, "Watch the best solution");
      await press(page, "Show the solution");
      await press(page, "Back to my game");
    },
  };
  await fixture.visit("/login", {}, async (page) => {
    const ids = [];
    for (const help of Object.values(helps)) {
      const { id } = await upload({
        grid: rows("    ", "PX O", ...Array(ids.length + 1).fill("    ")),
      });
      ids.push(id);
      await open(page, `/maps/${id}`);
      await help(page);
      await page.reload();
      await counts(page, { moves: 0 });
      await play(page, "RR");
      await sees(page, "Solved!");
    }
    await open(page, "/register?next=/leaderboard");
    await enterAs(page, "Register", "learner");
    await row(page, /learner ?you ?2 assisted 4 /);
    await page.getByLabel("Leave out assisted").check();
    await row(page, /learner ?you 2 /);
    assert.deepEqual(
      (await api("GET", `/maps/${ids[1]}/leaderboard`)).items.map(({ assisted }) => assisted),
      [false],
    );

    await open(page, `/maps/${ids[2]}`);
    await sees(page, "Your record is marked as assisted.");
    await row(page, /1 learner ?you ?assisted/);
    await page.getByLabel("Leave out assisted").check();
    await sees(page, "Nobody has a record without help.");
  });
});
