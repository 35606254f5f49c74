// Every page of the site, in the states worth seeing, with one text wherever users can put theirs.

import {
  cells,
  counts,
  drop,
  expectRefusals,
  loaded,
  open,
  play,
  press,
  sees,
  type,
} from "./browser.js";
import { rows } from "./service.js";

const GRID = rows(" #######", "##  O  #", "#  ##X #", "# PX  O#", "##   ###", " #####");
const COVERED = rows("#######", "#  *  #", "# $+$ #", "#  .  #", "#     #", "#######");
const STUCK = rows("######", "#X  O#", "# PXO#", "######");

export async function furnish(service, text) {
  const { api } = service;
  const [author, player] = [await service.register("author"), await service.register("player")];
  const words = { title: text, designer: text, description: text, tags: [text, "short"] };
  const map = await service.upload({ grid: GRID, ...words }, author);
  const stuck = await service.upload({ grid: STUCK, title: "Cornered" }, author);
  const { solution } = await api("GET", `/maps/${map.id}/solution`);
  for (const user of [author, player]) {
    await api("POST", `/maps/${map.id}/solutions`, { solution }, user.token);
  }
  await api("PUT", `/maps/${map.id}/rating`, { stars: 5, comment: text }, player.token);
  const set = { title: text, designer: text, description: text, map_ids: [map.id, 3, 4, 5] };
  const collection = await api("POST", "/collections", set, author.token);
  const levels = [COVERED, rows("######", "#@$$.#", "######"), rows("######", "#@$.*#", "######")];
  const file = levels.map((level) => `${level}Title: ${text}\nAuthor: ${text}\n`).join("\n");
  const imported = await api("POST", "/imports?exact=true", file, author.token);
  const guest = await service.upload({
    grid: rows("#######", "#P X O#", "##   ##", "#######"),
    title: text,
  });
  const moderator = await service.register("moderator");
  service.operate("moderator", "moderator");
  const contest = await furnishContest(service, text, { author, player, moderator });
  return {
    text,
    author,
    player,
    moderator,
    map,
    stuck,
    guest,
    collection,
    imported,
    solution,
    ...contest,
  };
}

/** A private collection with records, a revised map in it, and a blocked user. */
async function furnishContest(
  { api, register, upload, verdict },
  text,
  { author, player, moderator },
) {
  const visibility = "private";
  const old = await upload(
    { grid: rows("######", "#PX O#", "######"), title: text, visibility },
    author,
  );
  const { id } = await api("POST", `/maps/${old.id}/revisions`, { grid: GRID }, author.token);
  await verdict(id, author);
  const { solution } = await api("GET", `/maps/${id}/solution`, undefined, author.token);
  const set = { title: text, map_ids: [id, 3], visibility };
  const contest = await api("POST", "/collections", set, author.token);
  const hiding = { solution_hidden_until: "2999-01-05T18:00:00Z" };
  await api("PATCH", `/collections/${contest.id}`, hiding, author.token);
  for (const user of [player, moderator]) {
    const win = { solution, assisted: user === player };
    await api("POST", `/maps/${id}/solutions?key=${contest.share_key}`, win, user.token);
  }
  const blocked = await register("blocked");
  await api("PUT", "/users/blocked/block", { reason: text }, moderator.token);
  return { old, revision: id, contest, blocked };
}

let imports = 0;

function collectionFile(text) {
  const gap = " ".repeat(++imports);
  const levels = [`#@${gap}$ ${gap}$..#\n#${gap}    ${gap}  #`, "#@$$.#"].map((inside) => {
    const wall = "#".repeat(inside.split("\n")[0].length);
    return `${wall}\n${inside}\n${wall}\nTitle: ${text}\nAuthor: ${text}\n`;
  });
  return { name: "set.sok", mimeType: "text/plain", buffer: Buffer.from(levels.join("\n")) };
}

const dialog = (opener) => async (page) => {
  await press(page, opener);
  await page.getByRole("dialog").waitFor();
};

/** `showsText` marks the scenes on which the users' text must appear. */
export function scenes(furniture) {
  const { text, author, player, moderator, map, stuck, guest, collection, imported, solution } =
    furniture;
  const { old, revision, contest, blocked } = furniture;
  const mapPage = `/maps/${map.id}`;
  const contestPage = (part = "") => `/collections/${contest.id}${part}?key=${contest.share_key}`;
  const revisionPage = `/maps/${revision}?key=${old.share_key}`;
  return [
    { name: "home", path: "/", showsText: true },
    { name: "browse", path: "/browse", showsText: true },
    {
      name: "browse-empty",
      path: `/browse?${new URLSearchParams({ q: `${text} nothing`, tag: text })}`,
      showsText: true,
    },
    { name: "map", path: mapPage, showsText: true },
    {
      name: "map-replay",
      path: mapPage,
      async steps(page) {
        await press(page, "Watch the best solution");
        await press(page, "Show the solution");
        await press(page, "Step forward");
      },
    },
    {
      name: "map-hint",
      path: mapPage,
      async steps(page) {
        await press(page, "Hint");
        await sees(page, "Push the marked box");
        await page.mouse.click(...(await cells(page))(5, 2));
      },
    },
    {
      name: "map-moves",
      path: mapPage,
      async steps(page) {
        await press(page, "Copy or paste moves");
        await sees(page, "Play these moves");
      },
    },
    {
      name: "map-blamed",
      path: `/maps/${stuck.id}`,
      steps: (page) => page.locator(".blamed").waitFor(),
    },
    {
      name: "map-guest",
      path: `/maps/${guest.id}#edit=${guest.edit_token}`,
      steps: (page) => sees(page, "Keep this link"),
    },
    {
      name: "browse-tags",
      path: "/browse",
      showsText: true,
      async steps(page) {
        await page.getByText("Tags", { exact: true }).click();
        await page.getByRole("button", { name: /^short/ }).waitFor();
      },
    },
    {
      name: "map-covered",
      path: `/maps/${imported.imported[0].id}?in=${imported.collection_id}`,
      showsText: true,
    },
    {
      name: "collection-incomplete",
      path: `/collections/${imported.collection_id}`,
      showsText: true,
    },
    { name: "collections", path: "/collections", showsText: true },
    { name: "authors", path: "/authors" },
    { name: "author", path: "/authors/author", showsText: true },
    { name: "leaderboard", path: "/leaderboard" },
    { name: "login", path: "/login" },
    { name: "register", path: "/register" },
    {
      name: "missing",
      path: "/maps/999999",
      steps: (page) => expectRefusals(page, /status of 404/),
    },
    {
      name: "upload",
      path: "/upload",
      async steps(page) {
        await type(page, "Map text", rows("########", "#P  x O#", "# X  P #", "########"));
        await sees(page, "Error at line 2, column 5");
      },
    },
    {
      name: "upload-covered",
      path: "/upload",
      async steps(page) {
        await type(page, "Map text", `${COVERED}Title: ${text}\nAuthor: ${text}\n`);
        await sees(page, "The map is valid.");
      },
    },
    {
      name: "upload-blamed",
      path: `/upload?copy=${stuck.id}`,
      steps: (page) => page.locator(".blamed").waitFor(),
    },
    {
      name: "upload-resize",
      path: `/upload?copy=${map.id}`,
      async steps(page) {
        await sees(page, "Solvable");
        await press(page, "Resize");
      },
    },
    {
      name: "upload-played",
      path: `/upload?copy=${map.id}`,
      async steps(page) {
        await open(page, `/upload?copy=${map.id}`);
        await page.getByText("Other drafts").click();
        await press(page, "Test play");
        await counts(page, { moves: 0 });
        await play(page, solution);
        await sees(page, "Your solution goes with it");
      },
    },
    {
      name: "upload-refused",
      path: "/upload",
      showsText: true,
      async steps(page) {
        await drop(page, text, Buffer.from("<SokobanLevels><Level"));
        await sees(page, "was not opened");
      },
    },
    {
      name: "map-won",
      path: mapPage,
      user: player,
      async steps(page) {
        await play(page, solution);
        await sees(page, "by pushes,");
      },
    },
    { name: "account", path: "/account", user: player, showsText: true },
    { name: "collection", path: `/collections/${collection.id}`, user: author, showsText: true },
    {
      name: "collection-arrange",
      path: `/collections/${collection.id}`,
      user: author,
      async steps(page) {
        await press(page, "Arrange");
        await page.locator(".arrange").first().waitFor();
      },
    },
    {
      name: "map-collect",
      path: mapPage,
      user: author,
      async steps(page) {
        await press(page, "Add to a collection");
        await page.getByLabel("Collection", { exact: true }).selectOption("");
      },
    },
    {
      name: "account-claims",
      path: `/maps/${guest.id}#edit=${guest.edit_token}`,
      user: player,
      showsText: true,
      steps: (page) => open(page, "/account"),
    },
    { name: "map-edit", path: mapPage, user: author, steps: (page) => press(page, "Edit") },
    { name: "map-moderated", path: mapPage, user: moderator, showsText: true },
    {
      name: "collection-edit",
      path: `/collections/${collection.id}`,
      user: author,
      steps: (page) => press(page, "Edit"),
    },
    { name: "map-private", path: revisionPage, user: author, showsText: true },
    { name: "map-revised", path: `/maps/${old.id}?key=${old.share_key}`, showsText: true },
    {
      name: "map-hidden",
      path: revisionPage,
      user: player,
      async steps(page) {
        await press(page, "Hint");
        await sees(page, "No hints or warnings until");
      },
    },
    { name: "map-access", path: revisionPage, user: author, steps: dialog("Access") },
    { name: "map-delete", path: mapPage, user: author, steps: dialog("Delete") },
    { name: "upload-revise", path: `/upload?revise=${map.id}`, user: author, showsText: true },
    { name: "collection-private", path: contestPage(), user: author, showsText: true },
    {
      name: "collection-update",
      path: contestPage(),
      user: author,
      steps: dialog("Update from a file"),
    },
    {
      name: "collection-table",
      path: `${contestPage("/leaderboard")}&until=2999-01-05T18:00:00Z`,
      user: player,
      showsText: true,
    },
    { name: "account-private", path: "/account", user: author, showsText: true },
    { name: "account-delete", path: "/account", user: player, steps: dialog("Delete my account") },
    { name: "users", path: "/users", user: moderator, showsText: true },
    { name: "users-block", path: "/users", user: moderator, steps: dialog("Block player") },
    {
      name: "blocked",
      path: "/account",
      user: blocked,
      showsText: true,
      async steps(page) {
        await sees(page, "You can still play");
        await page.waitForLoadState("networkidle");
        expectRefusals(page, /status of 403/);
      },
    },
    {
      name: "import",
      path: "/upload",
      user: author,
      showsText: true,
      async steps(page) {
        await page.locator("[type=file]").setInputFiles(collectionFile(text));
        await press(page, "Import every level");
        await sees(page, "1 map imported, 1 skipped");
        await sees(page, "each box needs its own.");
      },
    },
  ];
}

/** The page must already be on the site. */
export async function enter(page, { path, user, steps }) {
  await page.evaluate((login) => {
    localStorage.clear();
    sessionStorage.clear();
    if (login) localStorage.setItem("sokoban.v1.login", JSON.stringify(login));
  }, user);
  await open(page, path);
  await steps?.(page);
  await loaded(page);
}
