// Pasting, painting and dropping maps. No worker runs, so a verdict comes when a test gives one.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  counts,
  drop,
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
import { corridor, rows } from "./support/service.js";

const fixture = site("--no-starter-maps", "--workers", "0");
const textOf = (page) => page.getByLabel("Map text").inputValue();

test("each error is marked on its cell, and the draft outlasts a reload", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", rows("######", "#PXO\u{1F4E6}?#", "######"));
    await page.reload();
    await sees(page, "Error at line 2, column 6");
    const places = await page
      .locator(".mark.error")
      .evaluateAll((marks) => marks.map((mark) => mark.getAttribute("transform")));
    assert.deepEqual(places, ["translate(128 32)", "translate(160 32)"]);
  });
});

test("the mouse and the keyboard both paint", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    const paper = await page.locator(".ruling").boundingBox();
    const cell = (x, y) => [
      paper.x + ((x + 0.5) * paper.width) / 10,
      paper.y + ((y + 0.5) * paper.height) / 7,
    ];
    await page.mouse.move(...cell(0, 0));
    await page.mouse.down();
    await page.mouse.move(...cell(4, 0));
    await page.mouse.up();
    await press(page, "Player");
    await page.mouse.click(...cell(3, 2));
    await page.mouse.click(...cell(1, 1));
    for (const key of ["ArrowRight", "x", "ArrowRight", "o"]) await page.keyboard.press(key);
    assert.equal(await textOf(page), rows("#####", " PXO", "    "));
    await sees(page, "The map is valid.");
    await press(page, "Undo");
    assert.equal(await textOf(page), rows("#####", " PX", "    "));
  });
});

test("Empty room and Clear replace the map, and Undo brings it back", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    const chooser = page.waitForEvent("filechooser");
    await press(page, "Choose a file");
    const file = { name: "map.txt", mimeType: "text/plain", buffer: Buffer.from("PXO\n") };
    await (await chooser).setFiles(file);
    await sees(page, "The map is valid.");
    await press(page, "Empty room");
    await sees(page, "There is no player");
    await press(page, "Clear");
    assert.equal(await textOf(page), "");
    await press(page, "Undo");
    await press(page, "Undo");
    assert.equal(await textOf(page), "PXO\n");
  });
});

test("a dropped file uploads, and its verdict arrives without a reload", async () => {
  const { grid, solution } = corridor();
  const { token } = await fixture.service.register("prover");
  await fixture.visit("/upload", {}, async (page) => {
    await drop(
      page,
      "windows.txt",
      Buffer.from(`\uFEFF${grid.replaceAll("\n", "\r\n")}`, "utf16le"),
    );
    await sees(page, "The map is valid.");
    assert.equal(await textOf(page), grid);
    await press(page, "Upload the map");
    await sees(page, "Queued");
    await fixture.service.api(
      "POST",
      `${new URL(page.url()).pathname}/solutions`,
      { solution },
      token,
    );
    await sees(page, "Proved by a player");
    await sees(page, "Watch the best solution");
  });
});

test("a duplicate links to the stored map", async () => {
  const { grid } = corridor();
  const { id } = await fixture.service.api("POST", "/maps", { grid, title: "Here first" });
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", [...grid].reverse().join(""));
    await press(page, "Upload the map");
    await follow(page, `Open map ${id}`);
    await page.getByRole("heading", { name: "Here first" }).waitFor();
    expectRefusals(page, /status of 409/);
  });
});

test("only the holder of a guest's edit token can edit and delete", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", corridor().grid);
    await press(page, "Upload the map");
    await press(page, "Edit");
    await type(page, "Title", "Renamed");
    await type(page, "Tags", "long, Straight");
    await press(page, "Save");
    await page.getByRole("heading", { name: "Renamed" }).waitFor();
    await page.getByRole("link", { name: "straight" }).waitFor();

    const path = new URL(page.url()).pathname;
    await fixture.visit(path, {}, async (stranger) => {
      assert.equal(await stranger.getByRole("button", { name: /Edit|Delete/ }).count(), 0);
    });
    await press(page, "Delete");
    await press(page, "Delete the map");
    await sees(page, "The map is deleted.");
    await assert.rejects(fixture.service.api("GET", path), /not_found/);
  });
});

test("a collection keeps the file's numbers and credit, says what it lacks, and plays in order", async () => {
  const level = (title, inside) =>
    rows("######", `#${inside}#`, "#    #", "######", `Title: ${title}`);
  const levels = [level("One", "@$. "), level("Crowded", "@$$."), level("Three", "@$.*")];
  const file = ["Title: Piers\nAuthor: The draughtsman\n", ...levels].join("\n");
  const user = await fixture.service.register("importer");
  await fixture.visit("/upload", { user }, async (page) => {
    await drop(page, "set.data", Buffer.from(file));
    await press(page, "Import every level");
    await sees(page, "2 maps imported, 1 skipped");
    await sees(page, /Crowded: .*storage location/);
    await follow(page, "Open the collection");
    await showsCards(page, ["One", "Three"]);
    await page.goBack();
    await sees(page, "2 maps imported, 1 skipped");
    await page.goForward();
    await showsCards(page, ["One", "Three"]);
    assert.deepEqual(await page.locator(".card .number").allTextContents(), ["1", "3"]);
    await sees(page, "2 maps by The draughtsman, uploaded by importer");
    await sees(page, "1 level of the file could not be stored.");
    await sees(page, /2Crowded: .*storage location/);
    await follow(page, "One");
    await sees(page, "Level 1 of Piers");
    await play(page, "R");
    await follow(page, "Next map");
    await sees(page, "Level 3 of Piers");
    await counts(page, { stored: "1/2" });
    await follow(page, "Collections");
    await sees(page, "2 maps by The draughtsman, uploaded by importer");
    await loaded(page);
  });
});

test("pasted levels are imported with their accents, whatever encoding the text declares", async () => {
  const level = (id, gap) =>
    `<Level Id="${id}"><L>#@$${gap}.#</L><L>#  ${gap}##</L><L>#  ${gap}##</L></Level>`;
  const text = `<?xml version="1.0" encoding="ISO-8859-1"?>
    <SokobanLevels><LevelCollection>${level("Été", " ")}${level("Hiver", "  ")}</LevelCollection></SokobanLevels>`;
  const user = await fixture.service.register("paster");
  await fixture.visit("/upload", { user }, async (page) => {
    await type(page, "Map text", text);
    await type(page, "Collection designer", "The surveyor");
    await press(page, "Import every level");
    await follow(page, "Open the collection");
    await showsCards(page, ["Été", "Hiver"]);
    await sees(page, "2 maps by The surveyor, uploaded by paster");
  });
});

test("a dropped file with a typo can be mended, and one with no level changes nothing", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    const typo = rows("#####", "#PxO#", "#####");
    await drop(page, "typo.txt", Buffer.from(typo));
    await sees(page, "Error at line 2, column 3");
    assert.equal(await textOf(page), typo);
    await drop(page, "cut.slc", Buffer.from("<SokobanLevels><Level"));
    await sees(page, "cut.slc was not opened");
    assert.equal(await textOf(page), typo);
  });
});

test("a queued card gets its verdict, and a deleted map's page says that it is gone", async () => {
  const { api, register } = fixture.service;
  const { token } = await register("owner");
  const [won, doomed] = [corridor(), corridor()];
  const { id } = await api("POST", "/maps", { grid: won.grid, title: "Waiting" }, token);
  const other = await api("POST", "/maps", { grid: doomed.grid }, token);
  await fixture.visit("/browse?q=waiting", {}, async (page) => {
    await page.locator(".card .queued").waitFor();
    await api("POST", `/maps/${id}/solutions`, { solution: won.solution }, token);
    await page.locator(".card .solvable").waitFor();

    await open(page, `/maps/${other.id}`);
    await sees(page, "Queued");
    await api("DELETE", `/maps/${other.id}`, undefined, token);
    await sees(page, `There is no map ${other.id}.`);
    expectRefusals(page, /status of 404/);
  });
});

test("a guest's edit link works in another browser, and the map can be claimed", async () => {
  let link;
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", corridor().grid);
    await type(page, "Title", "Stowaway");
    await press(page, "Upload the map");
    link = await page.getByText("#edit=").textContent();
  });
  await fixture.visit(link, {}, async (page) => {
    assert.equal(new URL(page.url()).hash, "");
    await press(page, "Edit");
    await press(page, "Save");
    await sees(page, "Saved.");
    await follow(page, "Log in or register");
    await follow(page, "Register");
    await enterAs(page, "Register", "claimant");
    await follow(page, "Claim them on your account's page.");
    await press(page, "Claim it");
    await sees(page, "The map is now yours.");
    await sees(page, "1 map made");
    await showsCards(page, ["Stowaway"]);
  });
  await fixture.visit(link, {}, async (page) => {
    await sees(page, "This edit link does not work.");
    await sees(page, "by claimant");
    expectRefusals(page, /status of 401/);
  });
});
