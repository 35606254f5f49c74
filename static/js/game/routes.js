// Where one box can be pushed while the others stay, and how.

import { DIRECTIONS, OPPOSITE } from "./rules.js";

/** @import { Direction, Game } from "./rules.js" */
/** @typedef {{to: number, way: Direction, before: Push | null}} Push */

/**
 * Gives a test of whether the player can walk between two cells while the box stands on a third.
 * One depth-first search finds the floor's cut vertices, which spares a flood fill for each push.
 * @param {number} root the box's cell
 * @param {(cell: number) => number[]} neighbours
 */
function connections(root, neighbours) {
  /** @typedef {{order: number, low: number, end: number, children: Node[], open: number[]}} Node */
  /** @type {Map<number, Node>} */
  const nodes = new Map();
  /** @param {number} cell */
  const enter = (cell) => {
    const order = nodes.size;
    /** @type {Node} */
    const node = { order, low: order, end: 0, children: [], open: neighbours(cell) };
    nodes.set(cell, node);
    return node;
  };
  const path = [enter(root)];
  for (let node = path.at(-1); node; node = path.at(-1)) {
    const cell = node.open.pop();
    const seen = cell === undefined ? undefined : nodes.get(cell);
    if (seen) {
      node.low = Math.min(node.low, seen.order);
    } else if (cell !== undefined) {
      const child = enter(cell);
      node.children.push(child);
      path.push(child);
    } else {
      node.end = nodes.size;
      node.low = Math.min(node.low, ...node.children.map(({ low }) => low));
      path.pop();
    }
  }

  /** @type {(box: number, one: number, other: number) => boolean} */
  return (box, one, other) => {
    const [blocked, ...ends] = [box, one, other].map((cell) => nodes.get(cell));
    // The subtree that holds a cell and hangs on the box's cell alone, if there is one.
    const [first, second] = ends.map((end) =>
      blocked?.children.find(
        (child) =>
          end && child.low >= blocked.order && child.order <= end.order && end.order < child.end,
      ),
    );
    return ends.every(Boolean) && first === second;
  };
}

/**
 * Every cell that a box can reach, with the last of the fewest pushes that take it there.
 * @param {Game} game
 * @param {number} box
 */
export function boxRoutes({ grid, boxes, player }, box) {
  /** @type {(cell: number | null) => cell is number} */
  const isFree = (cell) => cell !== null && (cell === box || !boxes.has(cell));
  const canWalk = connections(box, (cell) =>
    DIRECTIONS.map((way) => grid.neighbour(cell, way)).filter(isFree),
  );
  /** @type {Map<number, Push>} */
  const routes = new Map();
  const tried = new Set();
  /** @type {{at: number, from: number, last: Push | null}[]} */
  const queue = [{ at: box, from: player, last: null }];
  for (const { at, from, last } of queue) {
    // Going straight on comes first, since it needs no walk.
    for (const way of last ? [last.way, ...DIRECTIONS] : DIRECTIONS) {
      const [to, behind] = [grid.neighbour(at, way), grid.neighbour(at, OPPOSITE[way])];
      if (!isFree(to) || !isFree(behind) || tried.has(to + way)) continue;
      if (!canWalk(at, from, behind)) continue;
      tried.add(to + way);
      const push = { to, way, before: last };
      if (to !== box && !routes.has(to)) routes.set(to, push);
      queue.push({ at: to, from: at, last: push });
    }
  }
  return routes;
}

/**
 * The walks and pushes of a route. The game is left as it was.
 * @param {Game} game
 * @param {Push} last
 */
export function movesOf(game, last) {
  const pushes = [last];
  for (let push = last.before; push; push = push.before) pushes.push(push);
  /** @type {Direction[]} */
  const moves = [];
  for (const { to, way } of pushes.reverse()) {
    const back = (/** @type {number} */ cell) => Number(game.grid.neighbour(cell, OPPOSITE[way]));
    for (const step of [...(game.pathTo(back(back(to))) ?? []), way]) {
      game.step(step);
      moves.push(step);
    }
  }
  moves.forEach(() => game.undo());
  return moves;
}
