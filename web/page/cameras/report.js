// The answer in words, and the list of cameras to turn.

import { counted, create, element, grouped, setText } from "../common/dom.js";
import { namePosition } from "./merging.js";
import { CONE, describeAim } from "./plan.js";

/** @import { Summary } from "../frame/editor.js" */
/** @import { Camera, Plan, Solution } from "./plan.js" */
/** @import { Coverage } from "./sight.js" */

const MOST_LISTED = 100;

/** @type {(yours: Coverage | null, answer: Solution | null, failure: string, plan: Plan) => Summary} */
export function summarise(yours, answer, failure, plan) {
  if (!answer && !yours) return { headline: failure ? "Not counted" : "Counting…", detail: failure };
  if (!answer) {
    return {
      headline: counted(yours?.blind ?? 0, "blind cell"),
      detail: "That is with your aims.\nSolve to find the best ones.",
    };
  }
  const gain = (yours?.blind ?? 0) - answer.value;
  const tried = plan.cameras.some(({ type }) => type === CONE) ? " among the headings tried" : "";
  const proof = `No aims${tried} leave fewer${answer.status === "optimal" ? "" : ` than ${grouped(answer.bound)}`}`;
  const comparison =
    gain === 0
      ? "Yours are as good"
      : `Yours leave ${grouped(Math.abs(gain))} ${gain > 0 ? "more" : "fewer"}`;
  return {
    headline: counted(answer.value, "blind cell"),
    detail: `${proof}.${yours ? `\n${comparison}.` : ""}`,
  };
}

/** @type {(pane: string, coverage: Coverage | null) => void} */
export function showScore(pane, coverage) {
  setText(`${pane}-blind`, coverage ? `${grouped(coverage.blind)} blind` : "");
  // Rounded down, so that 100% means every cell.
  const share = coverage?.floor
    ? Math.floor((1000 * (coverage.floor - coverage.blind)) / coverage.floor) / 10
    : null;
  setText(`${pane}-share`, share === null ? "" : `${share}% watched`);
}

/** @type {(plan: Plan, best: Camera[] | null, show: (index: number) => void) => void} */
export function listTurns(plan, best, show) {
  const { cameras } = plan;
  const turns = [...cameras.keys()].filter((index) => best && best[index] !== cameras[index]);
  element("turns").hidden = turns.length === 0;
  setText(
    "turns-title",
    turns.length < 10 ? `Turn ${counted(turns.length, "camera")}` : `${grouped(turns.length)} to turn`,
  );
  const items = turns.slice(0, MOST_LISTED).map((index) => {
    const camera = cameras[index];
    const aim = describeAim(best?.[index] ?? camera);
    const button = create(
      "button",
      create("span", camera.name || namePosition(plan, camera)),
      " ",
      create("b", aim),
    );
    button.addEventListener("click", () => show(index));
    return create("li", button);
  });
  const rest = turns.length - items.length;
  if (rest > 0) items.push(create("li", `and ${grouped(rest)} more in the camera list`));
  element("turns-list").replaceChildren(...items);
}
