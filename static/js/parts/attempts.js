// Idempotency keys, by which a request whose reply was lost can be sent again and is done only once.

/** `randomUUID` is missing from pages served without TLS. */
export function newIdempotencyKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Gives a function that answers the same key for as long as it is shown the same request. */
export function attempts() {
  let [last, key] = ["", ""];
  return (/** @type {object} */ request) => {
    if (JSON.stringify(request) !== last)
      [last, key] = [JSON.stringify(request), newIdempotencyKey()];
    return key;
  };
}
