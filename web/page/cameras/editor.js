import { ask, MOST_CELLS, MOST_PIXELS } from "../api.js";
import { announce, choose, chosen, counted, element, find, grouped } from "../common/dom.js";
import { notify, onClick, setText } from "../common/dom.js";
import { addMarkup } from "../frame/markup.js";
import { indexOf, sameCell } from "../canvas/grid.js";
import { remembered } from "../common/remembered.js";
import { Session } from "../session/session.js";
import { Stage, tipFor } from "../canvas/stage.js";
import { offerDownloads } from "./downloads.js";
import { planPainter } from "./draw.js";
import { EXAMPLE } from "./example.js";
import { Inspector } from "./inspector.js";
import { namePosition } from "./merging.js";
import { CONE, describeAim, emptyPlan, fromReading, likelyModel, resizePlan, toRequest } from "./plan.js";
import { turnsFreely, withAims, withCamera } from "./plan.js";
import { openPlan } from "./reading.js";
import { listTurns, showScore, summarise } from "./report.js";
import { bringForward, connectSides, labelSides, toolsAreHidden } from "./sides.js";
import { BLIND, Sight, UNREACHABLE } from "./sight.js";
import { TOOLS } from "./tools.js";

/** @import { Editor, Grid } from "../frame/editor.js" */
/** @import { Cell, Size } from "../canvas/grid.js" */
/** @import { Pane } from "../canvas/stage.js" */
/** @import { Camera, Plan, Solution } from "./plan.js" */
/** @import { Coverage } from "./sight.js" */

const BLANK = { rows: 8, cols: 8 };
const CELL_NAMES = { [BLIND]: "Blind", [UNREACHABLE]: "Blind at any aim" };

export async function mount() {
  await addMarkup("cameras", new URL("cameras.html", import.meta.url));
  return new CamerasEditor();
}

/**
 * The plan twice, side by side: at the user's aims, and at the best ones.
 * @implements {Editor}
 */
export class CamerasEditor {
  /** @type {Session<Plan, Solution>} */
  session = new Session("cameras", emptyPlan(BLANK), ({ walls }) => walls.length);
  /** The index of the selected camera, or -1. */
  selected = -1;
  inspector = new Inspector(this);
  #rendered = this.session.puzzle;
  #withAims = remembered(withAims);
  #listTurns = remembered(listTurns);
  #show = this.show.bind(this);
  #yours = this.#side("yours", () => this.session.puzzle.cameras);
  #best = this.#side("best", () => this.best);
  stage = new Stage([this.#yours.pane, this.#best.pane], () => this.session.puzzle);
  /** @type {Grid} */
  grid = {
    request: () => toRequest(this.session.puzzle),
    read: async (fields) => fromReading(await ask("cameras/read", fields)),
    bring: (fields, signal) => openPlan(fields, this.session.puzzle, signal),
    mostCells: () => Math.min(MOST_CELLS, Math.floor(MOST_PIXELS / this.session.puzzle.cell ** 2)),
    resize: (size) => this.#resize(size),
    clear: () => {
      choose("cameras-tools", "wall");
      this.session.edit(emptyPlan(this.session.puzzle));
    },
  };

  constructor() {
    offerDownloads(this);
    onClick("adopt", () => {
      const { puzzle, answer } = this.session;
      this.session.edit({ ...puzzle, cameras: this.best ?? puzzle.cameras }, { answer });
      element("solve").focus();
    });
    connectSides(() => this.session.onChange());
    element("cameras-tools").addEventListener("change", () => this.select(-1));
  }

  /** The cameras at the answer's aims. Those that need no turning are the plan's own objects. */
  get best() {
    const { puzzle, answer } = this.session;
    return answer && this.#withAims(puzzle.cameras, answer);
  }

  async blank() {
    await this.session.begin(emptyPlan(BLANK), { title: "New plan" });
  }

  async example() {
    await this.session.begin(await this.grid.read(EXAMPLE), { title: "Small office" });
  }

  describe() {
    const { rows, cols, cameras } = this.session.puzzle;
    return `${rows} × ${cols}, ${counted(cameras.length, "camera")}`;
  }

  memo() {
    return { tool: chosen("cameras-tools"), selected: this.selected };
  }

  /** @param {{ tool: string, selected: number }} [memo] */
  recall(memo) {
    const plan = this.session.puzzle;
    this.selected = memo?.selected ?? -1;
    this.inspector.model = likelyModel(plan);
    choose("cameras-tools", memo?.tool ?? (plan.cameras.length === 0 ? "place" : "turn"));
    for (const { sight } of [this.#yours, this.#best]) sight.forget();
    this.stage.zoom(0);
  }

  solve() {
    bringForward("best");
    if (this.#yours.sight.failure) this.#yours.sight.forget();
    return this.session.solve(this.grid.request());
  }

  /** @param {number} factor */
  zoom(factor) {
    this.stage.zoom(factor);
  }

  /** @param {Size} size */
  #resize(size) {
    const [before, after] = [this.session.puzzle, resizePlan(this.session.puzzle, size)];
    const lost = before.cameras.length - after.cameras.length;
    this.selected = -1;
    this.session.edit(after);
    const undo = { label: "Take it back", take: () => this.session.travel("undo") };
    if (lost > 0) notify(`The smaller plan leaves out ${counted(lost, "camera")}.`, undo);
  }

  render() {
    if (!this.session.puzzle.cameras[this.selected]) this.selected = -1;
    const [yours, best] = [this.#yours.coverage(), this.#best.coverage()];
    element("cameras-panes").ariaBusy = String(!this.#yours.sight.isCurrent || !this.#best.sight.isCurrent);
    showScore("yours", yours);
    showScore("best", best);
    setText("best-title", this.session.answer?.status === "stopped" ? "Best so far" : "Best aims");
    setText("best-wait-text", this.session.run ? "Solving…" : "Solve to see the best aims");
    element("best-wait").hidden = this.best !== null;
    // An edit that ends the answer leaves no best aims to look at.
    if (this.#rendered !== this.session.puzzle && !this.best && !this.session.run) bringForward("yours");
    this.#rendered = this.session.puzzle;
    labelSides();
    setText(
      "tip",
      toolsAreHidden() ? "Choose Your aims to turn cameras by hand." : tipFor(TOOLS[chosen("cameras-tools")]),
    );
    const gains = yours && this.session.answer && this.session.answer.value < yours.blind;
    this.#listTurns(this.session.puzzle, gains ? this.best : null, this.#show);
    this.inspector.render();
    this.stage.redraw();
    return summarise(yours, this.session.answer, this.#yours.sight.failure, this.session.puzzle);
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    this.session.onChange();
  }

  /** Selects a camera and brings it into view. */
  show(/** @type {number} */ index) {
    const camera = this.session.puzzle.cameras[index];
    this.stage.moveCursor(camera);
    this.select(index);
    announce(`${describeCamera(camera)}; ${namePosition(this.session.puzzle, camera)}`);
  }

  /** @type {(index: number, turned: Camera, gesture?: symbol) => void} */
  turn(index, turned, gesture) {
    const plan = this.session.puzzle;
    const camera = plan.cameras[index];
    this.selected = index;
    bringForward("yours");
    if (turned.heading === camera.heading) return this.session.onChange();
    const sameAnswer = turnsFreely(camera) && turnsFreely(turned);
    return this.session.edit(withCamera(plan, index, turned), { gesture, sameAnswer });
  }

  /** @param {number} index */
  remove(index) {
    this.selected = -1;
    this.session.edit({ ...this.session.puzzle, cameras: this.session.puzzle.cameras.toSpliced(index, 1) });
  }

  /** The camera nearest to a cell, within `slack`; the selected one wins a tie on a shared pole. */
  #cameraNear(/** @type {Cell} */ cell, /** @type {number} */ slack) {
    let [found, least] = [-1, slack];
    this.session.puzzle.cameras.forEach(({ row, col }, index) => {
      const distance = Math.hypot(row - cell.row, col - cell.col);
      if (distance < least || (distance === least && (found < 0 || index === this.selected))) {
        [found, least] = [index, distance];
      }
    });
    return found;
  }

  /** @type {(name: "yours" | "best", cameras: () => Camera[] | null) => { pane: Pane, sight: Sight, coverage: () => Coverage | null }} */
  #side(name, cameras) {
    const paint = planPainter();
    const sight = new Sight(() => this.session.onChange());
    const coverage = () => sight.follow(this.session.puzzle, cameras(), this.selected);
    /** @type {Pane} */
    const pane = {
      canvas: find(`${name}-canvas`, HTMLCanvasElement),
      draw: (context, view) => {
        const [plan, selected, covered] = [this.session.puzzle, this.selected, coverage()];
        const cells = covered?.cells ?? null;
        const spotlight = covered?.selected === selected ? covered.spotlight : null;
        paint(context, view, { plan, cameras: cameras() ?? plan.cameras, cells, spotlight, selected });
      },
      press: (cell, slack) => {
        const index = this.#cameraNear(cell, slack);
        if (name === "best") return { tap: () => this.select(index) };
        return TOOLS[chosen("cameras-tools")].use(this, cell, index);
      },
      locate: (cell) =>
        namePosition(this.session.puzzle, cameras()?.find((one) => sameCell(one, cell)) ?? cell),
      describe: (cell) => {
        const [camera, covered] = [cameras()?.find((one) => sameCell(one, cell)), coverage()];
        const index = indexOf(this.session.puzzle, cell);
        if (!cameras()) return "Not solved yet";
        if (this.session.puzzle.walls[index]) return "Wall";
        if (!covered || !sight.isCurrent) return camera ? describeCamera(camera) : "Floor";
        if (camera) return `${describeCamera(camera)}; ${grouped(covered.blind)} blind`;
        return CELL_NAMES[covered.cells[index]] ?? "Watched";
      },
    };
    return { pane, sight, coverage };
  }
}

/** @param {Camera} camera */
function describeCamera(camera) {
  const kind = camera.type === CONE ? "Cone camera" : `Type ${camera.type} camera`;
  return `${kind}${camera.name && ` ${camera.name}`}, looking ${describeAim(camera)}`;
}
