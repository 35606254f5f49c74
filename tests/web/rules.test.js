// What needs no browser: the site's copy of the rules, against the cases that the engine passes, and
// its other plain functions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { siteModule } from "./support/modules.js";

const { DIRECTIONS, Game, plain } = await siteModule("game/rules.js");
const { boxRoutes, movesOf } = await siteModule("game/routes.js");
const { readLurd } = await siteModule("game/lurd.js");
const { mirrored, resized, rotated } = await siteModule("upload/shaping.js");
const { sentence } = await siteModule("words.js");

const CASES = new URL("../../engine/tests/engine/rules-cases.txt", import.meta.url);

function perform(game, word) {
  if (word.startsWith("@")) {
    const target = game.grid.floorAt(...word.slice(1).split(",").map(Number));
    for (const way of game.pathTo(target) ?? []) game.step(way);
  } else {
    for (const letter of word) letter === "-" ? game.undo() : game.step(letter);
  }
}

function board(game) {
  const symbol = (cell) => {
    if (cell === null) return "#";
    const [onFloor, onStorage] = game.player === cell ? "P+" : game.boxes.has(cell) ? "X*" : ".O";
    return game.storages.has(cell) ? onStorage : onFloor;
  };
  const rows = game.grid.rows.map((row, y) => row.map((_, x) => symbol(game.grid.floorAt(x, y))));
  return rows.map((row) => row.join("")).join("/");
}

test("the site's rules pass every shared case", () => {
  const lines = readFileSync(CASES, "utf8").split(/\r?\n/);
  const cases = lines.filter((line) => line && !line.startsWith(";"));
  assert.ok(cases.length > 0);
  for (const line of cases) {
    const [name, map, input, history, after, status] = line.split("|").map((part) => part.trim());
    const game = new Game(plain(map.replaceAll("/", "\n").replaceAll(".", " ")));
    for (const word of input.split(" ")) perform(game, word);
    const pushes = history.replace(/[lurd]/g, "").length;
    assert.deepEqual(
      [name, game.lurd, game.pushes, board(game), game.status],
      [name, history, pushes, after, status],
    );
  }
});

/** The fewest pushes that take one box to each cell, by searching over single moves. */
function pushesByPlainSearch({ grid, boxes, player }, start) {
  const isFree = (cell) => cell !== null && (cell === start || !boxes.has(cell));
  const [seen, fewest] = [new Set(), new Map()];
  let round = [[start, player]];
  for (let pushes = 0; round.length > 0; pushes++) {
    const next = [];
    for (const [box, at] of round) {
      if (seen.has(`${box} ${at}`)) continue;
      seen.add(`${box} ${at}`);
      if (box !== start && !fewest.has(box)) fewest.set(box, pushes);
      for (const way of DIRECTIONS) {
        const [step, beyond] = [grid.neighbour(at, way), grid.neighbour(box, way)];
        if (step !== box && isFree(step)) round.push([box, step]);
        if (step === box && isFree(beyond)) next.push([beyond, box]);
      }
    }
    round = next;
  }
  return fewest;
}

test("a box's routes are those of a plain search, and each one plays", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  let played = 0;
  for (let trial = 0; trial < 500; trial++) {
    const cells = Array.from({ length: 49 }, () => "##X       "[below(10)]);
    cells[below(49)] = "P";
    const game = new Game(plain(cells.join("").replace(/.{7}/g, "$&\n")));
    for (const [box, number] of [...game.boxes]) {
      const found = new Map();
      for (const [cell, route] of boxRoutes(game, box)) {
        const moves = movesOf(game, route);
        assert.ok(moves.every((way) => game.step(way)));
        assert.equal(game.boxes.get(cell), number);
        found.set(cell, game.pushes);
        moves.forEach(() => game.undo());
        played++;
      }
      assert.deepEqual(found, pushesByPlainSearch(game, box));
    }
  }
  assert.ok(played > 5000, `${played} routes`);
});

test("pasted moves may have run lengths, groups and line breaks", () => {
  assert.equal(readLurd("\uFEFF1\r\n2r 2(L2(u))").join(""), `${"r".repeat(12)}luuluu`);
  for (const text of ["0r", "r3", "(r", "r)", "(3)", "q", "999(999r)", `${"9".repeat(400)}()`]) {
    assert.throws(() => readLurd(text), { name: "Error" }, text);
  }
});

test("a turned or mirrored map is won by its turned solution, and has no new way out", () => {
  // The short row ends in a wall that is not written.
  const layout = { grid: "#####\n#PXO#\n# \n#X#\n###\n", covered_storages: [{ x: 1, y: 3 }] };
  const floorOf = (game) => game.grid.spread(game.player).size;
  let shape = { layout, solution: "duR" };
  for (const change of [mirrored, rotated, rotated, mirrored, rotated, rotated, rotated]) {
    shape = change(shape);
    const game = new Game(shape.layout);
    assert.equal(floorOf(game), floorOf(new Game(layout)), shape.layout.grid);
    assert.ok([...shape.solution.toLowerCase()].every((way) => game.step(way)));
    assert.deepEqual([game.lurd, game.stored], [shape.solution, 2]);
  }
});

test("resizing moves the last column and row", () => {
  const room = plain("#####\n#PXO#\n#####\n");
  assert.equal(resized(room, 7, 4).grid, "#######\n#PXO  #\n#     #\n#######\n");
  assert.deepEqual(resized(resized(room, 7, 4), 5, 3), room);
  assert.equal(resized(room, 4, 3).grid, "####\n#PX#\n####\n");
  assert.equal(resized(room, 1, 1).grid, "#\n");
});

test("the service's messages lose their backticks, codes and advice on commands", () => {
  const cases = {
    "a map holds only `#` and spaces": "A map holds only “#” and spaces.",
    "line 2: there is no player [no_player]": "Line 2: there is no player.",
    "invalid character ```": "Invalid character “`”.",
    "no player. This looks like XSB, not XOP: play it with `my_sokoban --collection FILE`, or convert it with `sokoban convert FILE --to xop`":
      "No player. This looks like XSB, not XOP.",
    "it has a title line: remove it, or convert the file with `sokoban convert FILE --to xop`":
      "It has a title line: remove it.",
  };
  for (const [message, shown] of Object.entries(cases)) assert.equal(sentence(message), shown);
});
