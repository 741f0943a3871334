// What needs no browser: answers that are merged, and boards that change shape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cellAt, HOLE, onLattice } from "../page/canvas/grid.js";
import { Viewport } from "../page/canvas/viewport.js";
import { emptyBoard } from "../page/lights/board.js";
import { asHexagon, asHexagons, asSquares, resizeBoard } from "../page/lights/shape.js";
import { wiringText } from "../page/lights/wiring.js";
import { bestOf } from "../page/session/bracket.js";

const stopped = (value, bound) => ({ status: "stopped", value, bound, presses: [`of ${value}`] });

test("solving again keeps the lower value and the higher bound", () => {
  assert.deepEqual(bestOf(stopped(12, 5), stopped(9, 3)), stopped(9, 5));
  assert.deepEqual(bestOf(stopped(5, 2), stopped(9, 5)), { ...stopped(5, 5), status: "optimal" });
  assert.deepEqual(bestOf(stopped(9, 1), stopped(null, 5)), stopped(9, 5));
  assert.deepEqual(bestOf(stopped(null, 1), stopped(9, 5)), stopped(9, 5));
  assert.deepEqual(bestOf(stopped(9, 5), stopped(null, 1)), stopped(9, 5));
});

test("a board comes back from hexagons as it was", () => {
  const board = { ...emptyBoard({ rows: 3, cols: 2 }), lights: Uint8Array.of(1, 0, HOLE, 1, 0, 1) };
  assert.deepEqual(asSquares(asHexagons(board)), { ...board, lattice: undefined });
});

test("a hexagon has the lights of its side, grows round its middle, and each is hit at its centre", () => {
  let board = asHexagon(asHexagons(emptyBoard({ rows: 1, cols: 1 })), 1);
  board.lights[0] = 1;
  for (const side of [2, 3, 6, 5]) {
    board = asHexagon(board, side);
    const cells = [...board.lights.keys()]
      .filter((at) => board.lights[at] !== HOLE)
      .map((at) => cellAt(board, at));
    assert.equal(cells.length, 3 * side * (side - 1) + 1);
    assert.equal(board.lights.indexOf(1), board.lights.length >> 1);
    const view = new Viewport();
    view.update(board, 500, 400);
    for (const cell of cells) {
      const { x, y } = view.centre(cell);
      assert.ok(onLattice(board, cell));
      for (const off of [-0.4, 0, 0.4]) assert.deepEqual(view.cellAt({ x: x + off * view.scale, y }), cell);
    }
  }
});

test("wires follow their lights through a resize, and pass over holes", () => {
  const wiring = [[3], [0], [], [1]].map((lights, at) => ({
    name: "abcd"[at],
    effects: lights.map((light) => [light, 1]),
  }));
  const wider = resizeBoard(
    { ...emptyBoard({ rows: 2, cols: 2 }), wiring, onCells: true },
    { rows: 2, cols: 3 },
  );
  wider.lights[1] = HOLE;
  assert.equal(wiringText(wider, wider.wiring), "a: 4\nb: \nb5: \nc: \nd: \nb6: ");
});
