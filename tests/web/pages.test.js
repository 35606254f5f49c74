// What must hold on every page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { violations } from "./support/axe.js";
import { PHONE, follow, open, press, sees, site } from "./support/browser.js";
import { enter, furnish, scenes } from "./support/tour.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const fixture = site();

test("every page is accessible, fits, logs no error and shows markup as text", async (t) => {
  const tour = scenes(await furnish(fixture.service, MARKUP));
  const looks = { "light desktop": {}, "dark phone": { ...PHONE, colorScheme: "dark" } };
  for (const [look, options] of Object.entries(looks)) {
    await fixture.visit("/login", options, async (page) => {
      for (const scene of tour) {
        await t.test(`${scene.name}, ${look}`, async () => {
          await enter(page, scene);
          if (scene.showsText) await sees(page, MARKUP);
          assert.equal(await page.locator("[onerror]").count(), 0);
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
          assert.deepEqual(await violations(page), []);
          assert.deepEqual(page.problems.splice(0), []);
        });
      }
    });
  }
});

test("the first page needs under 100 KB", async (t) => {
  await fixture.visit("/", {}, async (page) => {
    const sizes = await page.evaluate(() =>
      performance
        .getEntries()
        .flatMap(({ name, transferSize }) =>
          transferSize === undefined || name.endsWith("image.svg") ? [] : [transferSize],
        ),
    );
    const total = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${total} bytes in ${sizes.length} requests`);
    assert.ok(
      sizes.every((size) => size > 0),
      "everything came from the network",
    );
    assert.ok(total < 100_000, `${total} bytes`);
  });
});

test("the browser itself refuses to parse a string as markup", async () => {
  await fixture.visit("/login", {}, async (page) => {
    await assert.rejects(
      page.evaluate(() => (document.body.innerHTML = "<b>bold</b>")),
      /TrustedHTML/,
    );
    page.problems = page.problems.filter((problem) => !problem.includes("TrustedHTML"));
  });
});

test("the chosen theme outlasts a reload", async () => {
  await fixture.visit("/login", {}, async (page) => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await paper();
    await page.getByRole("button", { name: "Dark theme" }).click();
    await open(page, "/register");
    assert.notEqual(await paper(), light);
    await page.getByRole("button", { name: "Dark theme", pressed: true }).click();
    assert.equal(await paper(), light);
  });
});

test("the API's page fits a phone, follows the theme, leads back, and its example of an upload works", async () => {
  await fixture.visit("/login", PHONE, async (page) => {
    await press(page, "Dark theme");
    await page.goto("/docs");
    await page.locator("html.dark-mode").waitFor();
    const upload = page.locator("#operations-maps-upload");
    await upload.getByText("Upload a map").click();
    assert.equal(await page.evaluate(() => innerWidth), PHONE.viewport.width);
    await upload.getByRole("button", { name: "Try it out" }).click();
    const reply = page.waitForResponse(/\/api\/v1\/maps/);
    await upload.getByRole("button", { name: "Execute" }).click();
    assert.equal((await reply).status(), 201);
    await follow(page, "Back to the site");
    await sees(page, "Push every box");
  });
});
