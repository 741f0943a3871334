// What the page's frame needs from each puzzle.

/** @import { Fields } from "./api.js" */
/** @import { Size } from "./grid.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {{ headline: string, detail: string }} Summary
 *
 * @typedef {object} Editor
 * @property {Session<any, any>} session
 * @property {Stage} stage
 * @property {Fields} example
 * @property {number} mostCells How large the grid may be made.
 * @property {() => Fields} request The puzzle, as a link holds it.
 * @property {(fields: Fields, keepRules?: boolean) => Promise<string[]>} load Has the server read a puzzle,
 *   and gives its notes. A link brings its own rules, but a pasted grid keeps those that are set.
 * @property {() => Promise<void>} solve
 * @property {(size: Size) => void} resize
 * @property {() => void} clear
 * @property {() => Summary} render Brings the puzzle's own controls up to date.
 */

export {};
