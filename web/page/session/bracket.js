// Two solves of one puzzle both tell the truth about it, so the better half of each holds.

/** @import { Answer, Bracket } from "../api.js" */

/** @type {(one: Bracket, other: Bracket | null) => Bracket} */
export function narrowed({ value, bound }, other) {
  return { value: Math.min(value, other?.value ?? value), bound: Math.max(bound, other?.bound ?? bound) };
}

/**
 * The answer with the lower value, under the higher bound. It is one of the two itself, where that will do.
 * @template {Answer} A
 * @param {A} latest
 * @param {A | null} earlier
 * @returns {A}
 */
export function bestOf(latest, earlier) {
  if (!earlier || latest.status !== "stopped") return latest;
  if (earlier.status === "unsolvable") return earlier;
  const bound = Math.max(latest.bound, earlier.bound);
  // A search for a cover may stop before it has one, and then has no value.
  const best = (latest.value ?? Infinity) <= (earlier.value ?? Infinity) ? latest : earlier;
  return best.bound === bound
    ? best
    : { ...best, bound, status: best.value === bound ? "optimal" : "stopped" };
}
