// The upload page as an editor.

import assert from "node:assert/strict";
import { test } from "node:test";

import { counts, follow, newTab, open, play, press, sees, site, type } from "./support/browser.js";
import { rows } from "./support/service.js";

const fixture = site("--no-starter-maps");
const textOf = (page) => page.getByLabel("Map text").inputValue();
const verdict = (page, text) => page.locator(".live-verdict", { hasText: text }).waitFor();
const HALL = rows("######", "#PX O#", "######");

test("each stroke gets a verdict, with the box to blame", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", HALL);
    await verdict(page, /Solvable.*2 pushes, the fewest possible.*Trivial/);
    await page.getByRole("application").focus();
    for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "#"]) {
      await page.keyboard.press(key);
    }
    await verdict(page, /Unsolvable.*The box at line 2, column 3/);
    assert.equal(await page.locator(".blamed").getAttribute("x"), "64.5");
    await page.keyboard.press("Control+z");
    await verdict(page, "2 pushes");
    assert.equal(await page.locator(".blamed").count(), 0);
  });
});

test("pasting, typing, turning and resizing can each be undone and redone", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    const steps = [""];
    const did = async (text) => {
      await page.waitForFunction(
        (text) => document.querySelector(".map-text").value === text,
        text,
      );
      steps.push(text);
    };
    await press(page, "Empty room");
    await did(rows("########", ...Array(4).fill("#      #"), "########"));
    await type(page, "Map text", rows("#####", "#@$.#", "#*###", "###"));
    await did(rows("#####", "#@$.#", "#*###", "###"));
    await press(page, "Rotate");
    await did(rows("####", "#*@#", "##$#", " #.#", " ###"));
    await press(page, "Mirror");
    await did(rows("####", "#@*#", "#$##", "#.# ", "### "));
    await type(page, "Map text", HALL);
    await did(HALL);
    await press(page, "Resize");
    await type(page, "Width", "7");
    await type(page, "Height", "4");
    await page.getByRole("dialog").getByRole("button", { name: "Resize" }).click();
    await did(rows("#######", "#PX O #", "#     #", "#######"));

    for (const text of steps.toReversed().slice(1)) {
      await press(page, "Undo");
      assert.equal(await textOf(page), text);
    }
    await page.getByLabel("Map text").focus();
    for (const text of steps.slice(1)) {
      await page.keyboard.press("Control+y");
      assert.equal(await textOf(page), text);
    }
  });
});

test("a guest's win in test play is turned with the map, and goes up as the author's", async () => {
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", rows("PX   O"));
    await press(page, "Test play");
    await counts(page, { moves: 0 });
    await play(page, "RRRR");
    await sees(page, "This win will be uploaded as the author's solution.");
    await press(page, "Back to editing");
    await press(page, "Rotate");
    await sees(page, "Your solution goes with it: 4 pushes, 4 moves.");
    await press(page, "Upload the map");
    await sees(page, "Your map is uploaded.");
    const map = await fixture.service.api("GET", new URL(page.url()).pathname);
    assert.deepEqual([map.height, map.verification.proved_by], [6, "author"]);
  });
});

test("going back from an unsolvable upload finds the map", async () => {
  const grid = rows("#####", "#X P#", "#  O#", "#####");
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", grid);
    await press(page, "Upload the map");
    await page.locator(".stamp .unsolvable").waitFor();
    await page.goBack();
    await verdict(page, "Unsolvable");
    assert.equal(await textOf(page), grid);
    await follow(page, "Maps");
    await follow(page, "Upload");
    await sees(page, "Paint on the grid");
  });
});

test("two tabs keep two drafts, and a copy of a map replaces neither", async () => {
  const author = await fixture.service.register("author");
  const original = { grid: rows("PX O", "  "), title: "Original" };
  const { id } = await fixture.service.upload(original, author);
  await fixture.visit("/upload", {}, async (page) => {
    await type(page, "Map text", "PXO");
    await type(page, "Title", "First");
    const tab = await newTab(page, "/upload");
    await type(tab, "Map text", "OXP");
    await type(tab, "Title", "Second");
    await page.reload();
    assert.equal(await textOf(page), "PXO");
    await tab.close();

    await open(page, `/maps/${id}`);
    await follow(page, "Edit a copy");
    await verdict(page, "2 pushes");
    assert.equal(await textOf(page), original.grid);
    assert.equal(await page.getByLabel("Designer").inputValue(), "author");
    for (const [title, text] of [
      ["Second", "OXP"],
      ["First", "PXO"],
    ]) {
      await page.getByText("Other drafts").click();
      await press(page, `Open ${title}`);
      await verdict(page, "1 push");
      await page.waitForFunction(
        (text) => document.querySelector(".map-text")?.value === text,
        text,
      );
    }
  });
});
