// A field for a moment, which is typed in the visitor's time zone.

import { h } from "../dom.js";
import { field } from "./forms.js";

const MINUTE_MS = 60_000;

/** @param {Date} date */
function asLocal(date) {
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS);
  return shifted.toJSON()?.slice(0, "YYYY-MM-DDThh:mm".length);
}

/**
 * @param {string} label
 * @param {string | null} time
 * @param {{hint?: string, isFuture?: boolean}} options
 */
export function timeField(label, time, { hint, isFuture = false } = {}) {
  const input = h("input", {
    type: "datetime-local",
    value: time && asLocal(new Date(time)),
    min: isFuture && asLocal(new Date()),
    max: "9999-01-01T00:00",
  });
  // An untouched field gives the time back with its seconds.
  const untouched = input.value;
  const value = () => {
    if (!input.value) return null;
    return input.value === untouched ? time : new Date(input.value).toISOString();
  };
  return { element: field(label, input, hint), input, value };
}
