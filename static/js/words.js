// Numbers, dates and the service's messages, as people read them.

/**
 * @param {number} number
 * @param {string} one
 * @param {string} many
 */
export function count(number, one, many = `${one}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** @param {{pushes?: number | null, moves?: number | null}} score */
export function pushesAndMoves({ pushes, moves }) {
  return `${count(pushes ?? 0, "push", "pushes")}, ${count(moves ?? 0, "move")}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The end of a message that names a command of the terminal programs. */
const COMMAND_ADVICE = /(: |, or )[^:,`]*`(my_sokoban|sokoban|curl) .*$/;

/** An error's code, as in "line 2: no player [no_player]". */
const CODE = / \[[a-z_]+\](?=$|[;,.])/g;

/**
 * A message as a sentence. The service words its messages for terminals too, with backticks,
 * codes and advice on commands.
 * @param {string} message
 */
export function sentence(message) {
  const text = message
    .replace(COMMAND_ADVICE, "")
    .replace(CODE, "")
    .replace(/`(.[^`]*)`/g, "“$1”");
  return capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export function explain(error) {
  // The browser's own errors name modules and addresses, which help no visitor.
  if (error instanceof TypeError || error instanceof DOMException || !(error instanceof Error)) {
    return "A part of the site did not arrive or did not work. Check your connection, then reload.";
  }
  return sentence(error.message);
}

/** @param {string} timestamp */
export function day(timestamp) {
  return new Date(timestamp).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/**
 * In the visitor's time zone, which it names.
 * @param {string} timestamp
 */
export function moment(timestamp) {
  const time = new Date(timestamp).toLocaleTimeString("en-GB", {
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return `${day(timestamp)}, ${time}`;
}
