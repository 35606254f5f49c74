// The site's copy of the rules, against the cases that the engine passes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

// As data, since no package.json beside the file tells Node that it is a module.
const source = readFileSync(new URL("../../static/js/game/rules.js", import.meta.url), "base64");
const { Game, plain } = await import(`data:text/javascript;base64,${source}`);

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
