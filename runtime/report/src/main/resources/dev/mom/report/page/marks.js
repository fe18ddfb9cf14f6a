/** Named points, with names that keep clear of each other and of the curves. */

/** @import {Plot} from "./plot.js" */

import { svg } from "./dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, right: number, y: number}} Box
 */

const LETTER_WIDTH = 5.8;
const LONGEST_NAME = 16;
const LINE_HEIGHT = 12;

/**
 * The places that a name may take around its point, each with where its leader ends.
 *
 * @param {Point} point
 * @param {number} width
 */
function placesAround({ x, y }, width) {
  return d3.cross([12, 22, 34, 48], d3.range(0, 2 * Math.PI, Math.PI / 4), (distance, angle) => {
    const end = { x: x + distance * Math.cos(angle), y: y - distance * Math.sin(angle) };
    const side = Math.round(Math.cos(angle));
    const left = end.x + ((side - 1) * width) / 2;
    return { left, right: left + width, y: end.y - (side === 0 ? 6 * Math.sin(angle) : 0), end, distance };
  });
}

/**
 * @param {Box} box
 * @param {Point} point
 * @param {number} margin
 */
function covers(box, { x, y }, margin) {
  return x > box.left - margin && x < box.right + margin && Math.abs(y - box.y) < LINE_HEIGHT / 2 + margin;
}

/**
 * @param {Plot} plot
 * @param {(Point & {name: string})[]} marks
 * @param {Point[]} curves points along them
 */
export function drawMarks(plot, marks, curves) {
  /** @type {Box[]} */
  const names = [];
  /** @type {Point[]} */
  const leaders = [];
  for (const mark of d3.sort(marks, ({ x }) => x)) {
    const name = mark.name.length > LONGEST_NAME ? `${mark.name.slice(0, LONGEST_NAME - 1)}…` : mark.name;
    const best = d3.least(placesAround(mark, LETTER_WIDTH * name.length), (box) => {
      const clashes =
        names.filter(
          (other) =>
            other.left < box.right + 4 && box.left < other.right + 4 && Math.abs(other.y - box.y) < LINE_HEIGHT,
        ).length +
        names.filter((other) => covers(other, { x: (mark.x + box.end.x) / 2, y: (mark.y + box.end.y) / 2 }, 1)).length +
        marks.filter((other) => other !== mark && covers(box, other, 6)).length +
        leaders.filter((point) => covers(box, point, 1)).length;
      const outside = box.left < plot.left || box.right > plot.right || box.y > plot.bottom - 6 || box.y < 4;
      const onCurve = curves.some((point) => covers(box, point, 3));
      return box.distance + 100 * clashes + (outside ? 500 : 0) + (onCurve ? 40 : 0);
    });
    if (!best) continue;
    names.push(best);
    leaders.push(
      ...d3.quantize((t) => ({ x: mark.x + t * (best.end.x - mark.x), y: mark.y + t * (best.end.y - mark.y) }), 6),
    );
    plot.layer.append(svg("path", { class: "spine leader", d: `M${mark.x} ${mark.y}L${best.end.x} ${best.end.y}` }));
    plot.dot(mark.x, mark.y, "ink", 3.2);
    plot.note(name, (best.left + best.right) / 2, best.y + 4, "guide", "middle");
  }
}
