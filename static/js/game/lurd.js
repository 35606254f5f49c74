// Reading moves as people paste them.

/** @import { Direction } from "./rules.js" */

/** The longest solution that the service takes. */
const MAX_MOVES = 250_000;

/**
 * Reads either case, run lengths (`3r`) and groups (`2(rU)`), as the engine does. White space is
 * ignored, since wrapped lines break anywhere.
 * @param {string} text
 */
export function readLurd(text) {
  /** @type {{moves: string, times: number}[]} The open groups, innermost last. */
  const outer = [];
  let moves = "";
  /** @type {(part: string, times: number) => void} */
  const add = (part, times) => {
    if (moves.length + Math.max(part.length, 1) * times > MAX_MOVES) {
      throw new Error(`these are more than ${MAX_MOVES.toLocaleString("en")} moves`);
    }
    moves += part.repeat(times);
  };
  for (const [, count, symbol] of text.replace(/\s/g, "").matchAll(/(\d*)(\D?)/gu)) {
    const times = Number(count || 1);
    if (times === 0 || (count && ["", ")"].includes(symbol))) {
      throw new Error("a count must be at least 1, with a move or a group after it");
    }
    if (symbol === "(") {
      outer.push({ moves, times });
      moves = "";
    } else if (symbol === ")") {
      const [group, inner] = [outer.pop(), moves];
      if (!group) throw new Error("a parenthesis has no partner");
      moves = group.moves;
      add(inner, group.times);
    } else if (/^[lurd]$/i.test(symbol)) {
      add(symbol.toLowerCase(), times);
    } else if (symbol) {
      throw new Error(`“${symbol}” is not a move: use l, u, r and d`);
    }
  }
  if (outer.length > 0) throw new Error("a parenthesis has no partner");
  return /** @type {Direction[]} */ ([...moves]);
}
