// A board on a canvas, in the shapes and colours of the command's pictures.

import { HOLE, indexOf } from "../grid.js";
import {
  bitmap,
  channels,
  circle,
  colour,
  drawBitmap,
  eachCellInView,
  fill,
  label,
  outline,
  remembered,
} from "../paint.js";

/** @import { Context } from "../paint.js" */
/** @import { Point, Viewport } from "../viewport.js" */
/**
 * @typedef {object} Scene
 * @property {number} states
 * @property {Uint8Array} lights
 * @property {Uint8Array | null} presses How often to press each button.
 * @property {Uint8Array | null} witness Each light's weight.
 */

/** Below this many pixels a cell, bulbs are squares of a bitmap; and below the second they are bare. */
const SMALLEST_DISC = 9;
const SMALLEST_DIGIT = 20;

/** States above 0 run through these colours. */
const STOPS = ["on", "on-green", "on-blue", "on-pink"];

const [bulbSquares, markSquares] = [remembered(squares), remembered(squares)];

/** @type {(context: Context, view: Viewport, scene: Scene) => void} */
export function drawBoard(context, view, { states, lights, presses, witness }) {
  const styles = stateColours(states);
  const marks = presses ?? witness;
  const [ink, paper, pale, rim] = [presses ? "press" : "witness", "surface", "halo", "bulb-rim"].map(colour);
  const { scale, size } = view;

  if (scale < SMALLEST_DISC) {
    drawBitmap(context, view, bulbSquares(size.cols, lights, ...styles));
    context.globalAlpha = 0.6;
    if (marks) drawBitmap(context, view, markSquares(size.cols, marks, "", ...styles.slice(1).fill(ink)));
    context.globalAlpha = 1;
    return;
  }
  eachCellInView(view, (cell) => {
    const [index, centre] = [indexOf(size, cell), view.centre(cell)];
    const [state, count] = [lights[index], marks?.[index] ?? 0];
    const numbered = states > 2 && scale >= SMALLEST_DIGIT;
    if (state === HOLE) return;
    const bulb = circle(centre, scale * 0.33);
    fill(context, bulb, styles[state]);
    if (scale >= SMALLEST_DIGIT) outline(context, bulb, rim, 1);
    if (numbered) label(context, state.toString(36), centre, scale * 0.3, state === 0 ? pale : styles[0]);
    if (count === 0) return;
    const badge = numbered ? { x: centre.x + scale * 0.3, y: centre.y - scale * 0.3 } : centre;
    if (presses) {
      outline(context, circle(centre, scale * 0.43), ink, Math.max(scale * 0.055, 1.5));
      if (numbered) fill(context, circle(badge, scale * 0.17), ink);
    } else {
      outline(context, diamond(badge, scale * 0.21), pale, scale * 0.05);
      fill(context, diamond(badge, scale * 0.21), ink);
    }
    if (numbered) label(context, String(count), badge, scale * 0.2, presses ? paper : pale);
  });
}

/** @type {(cols: number, values: Uint8Array, ...styles: string[]) => HTMLCanvasElement} */
function squares(cols, values, ...styles) {
  return bitmap(cols, values, (value) => styles[value] ?? false);
}

/** @param {number} states */
function stateColours(states) {
  const stops = STOPS.map((name) => channels(colour(name)));
  const lit = Array.from({ length: states - 1 }, (_, step) => {
    const along = (step * 3) / (Math.max(states, 5) - 2);
    const stop = Math.min(Math.floor(along), 2);
    const mixed = stops[stop].map((from, at) =>
      Math.round(from + (stops[stop + 1][at] - from) * (along - stop)),
    );
    return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  });
  return [colour("off"), ...lit];
}

/** @type {(centre: Point, radius: number) => Path2D} */
function diamond({ x, y }, radius) {
  return new Path2D(`M${x} ${y - radius}l${radius} ${radius}l${-radius} ${radius}l${-radius} ${-radius}z`);
}
