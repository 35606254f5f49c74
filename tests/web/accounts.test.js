// Invitations, blocks, and the end of an account, on a service that needs an invite code.

import assert from "node:assert/strict";
import { test } from "node:test";

import { violations } from "./support/axe.js";
import {
  counts,
  enterAs,
  expectRefusals,
  follow,
  open,
  play,
  press,
  saved,
  sees,
  site,
  type,
} from "./support/browser.js";
import { PASSWORD, corridor } from "./support/service.js";

const INVITE = "open-sesame";
const fixture = site("--no-starter-maps", "--invite-code", INVITE);
const register = (name) =>
  fixture.service.api("POST", "/users", { name, password: PASSWORD, invite: INVITE });

test("registering asks for the invite code, which a link can bring", async () => {
  await fixture.visit("/register?invite=guess", {}, async (page) => {
    await enterAs(page, "Register", "invited");
    await page
      .getByRole("alert")
      .getByText(/invite/)
      .waitFor();
    expectRefusals(page, /status of 403/);
    assert.deepEqual(await violations(page), []);
    await type(page, "Invite code", INVITE);
    await press(page, "Register");
    await page.getByRole("heading", { name: "invited" }).waitFor();
  });
});

test("a user exports their data, and deletes the account with or without its maps", async () => {
  const { api, upload } = fixture.service;
  for (const fate of ["keep", "delete"]) {
    const user = await register("leaver");
    const { id } = await upload({ grid: corridor().grid, title: "Keepsake" }, user);
    await fixture.visit(`/maps/${id}`, { user }, async (page) => {
      await play(page, "R");
      await open(page, "/account");
      assert.match(await saved(page, () => press(page, "Download my data")), /Keepsake/);
      await press(page, "Delete my account");
      await type(page, "Password", "not the password");
      assert.equal(await page.locator("dialog select:invalid").count(), 1);
      await page.getByLabel("Your public maps").selectOption(fate);
      await press(page, "Delete my account");
      await page
        .getByRole("alert")
        .getByText(/password/)
        .waitFor();
      expectRefusals(page, /status of 403/);
      await type(page, "Password", PASSWORD);
      await press(page, "Delete my account");
      await sees(page, "Your account is deleted.");
      assert.doesNotMatch(
        await page.evaluate(() => JSON.stringify([localStorage, sessionStorage])),
        /leaver/,
      );
    });
    if (fate === "keep") assert.equal((await api("GET", `/maps/${id}`)).author, null);
    else await assert.rejects(api("GET", `/maps/${id}`), /not_found/);
  }
});

test("a moderator blocks a user, who sees why, plays as a guest and logs out", async () => {
  const { api, upload, operate } = fixture.service;
  const [moderator, spammer] = [await register("moderator"), await register("spammer")];
  operate("moderator", "moderator");
  const { grid, solution } = corridor();
  const [map, spam] = [await upload({ grid }), await upload({ grid: corridor().grid }, spammer)];
  await fixture.visit("/account", { user: moderator }, async (page) => {
    const block = async () => {
      await press(page, "Block spammer");
      await type(page, "Reason (optional)", "Sells crates");
      await press(page, "Block");
      await sees(page, "spammer is blocked.");
    };
    await follow(page, "Moderate users");
    await block();
    await press(page, "Remove all by spammer");
    await press(page, "Remove it all");
    await sees(page, "All that spammer posted is removed.");
    await assert.rejects(api("GET", `/maps/${spam.id}`), /not_found/);
    await page.getByLabel("Only the blocked").check();
    await page.waitForFunction(() => document.querySelectorAll(".people li").length === 1);

    await fixture.visit(`/maps/${map.id}`, { user: spammer }, async (blocked) => {
      await sees(blocked, "Sells crates");
      await play(blocked, "R");
      await blocked.reload();
      await counts(blocked, { moves: 1 });
      await play(blocked, solution.slice(1));
      await sees(blocked, "Solved!");
      await follow(blocked, "spammer");
      assert.match(await saved(blocked, () => press(blocked, "Download my data")), /spammer/);

      await press(page, "Unblock spammer");
      await sees(page, "spammer is no longer blocked.");
      await open(blocked, "/users");
      await sees(blocked, "This page is for moderators.");

      await block();
      await open(blocked, "/browse");
      await sees(blocked, "Sells crates");
      await press(blocked, "Log out");
      await sees(blocked, "You are logged out.");
      await open(blocked, "/login");
      await enterAs(blocked, "Log in", "spammer");
      await sees(blocked, "Sells crates");
      expectRefusals(blocked, /status of 403/);
    });
  });
});
