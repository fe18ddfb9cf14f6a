/** The one rule that places a plot's labels: as near its point as it can be, and over nothing else. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, right: number, top: number, bottom: number}} Box
 */

export const LINE_HEIGHT = 14;

/** The space that a label keeps around itself, in pixels. */
const MARGIN = 2;

/** Curves are remembered as the squares of this many pixels that they cross. */
const CELL = 3;

/** A label would rather go so many pixels farther than lie on a curve. */
const CURVE_COST = 45;

/** The ways from a point to its label, nearest first. The farthest cross a whole plot. */
const OFFSETS = d3.cross([11, 15, 22, 32, 46, 62, 80, 100, 125, 150, 180, 210], d3.range(16), (distance, turn) => ({
  distance,
  cos: Math.cos((turn * Math.PI) / 8),
  sin: Math.sin((turn * Math.PI) / 8),
}));

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
await document.fonts.load("11px Inter").catch(() => {});
ruler.font = "11px Inter, sans-serif";

/**
 * The width of a plot's text, found without laying the page out.
 *
 * @param {string} text
 */
export function widthOf(text) {
  return ruler.measureText(text).width;
}

/**
 * Lines that fit a width. They break after spaces, and inside a word only if it is too long.
 *
 * @param {string} text
 * @param {number} width
 */
export function wrapped(text, width) {
  const lines = [""];
  /** @param {RegExp} breaks @returns {(piece: string) => string[]} */
  const splitIfLong = (breaks) => (piece) => (widthOf(piece) > width ? piece.split(breaks) : [piece]);
  const words = text.split(/(?<= )/);
  for (const piece of words.flatMap(splitIfLong(/(?<=_)/)).flatMap(splitIfLong(/(?:)/u))) {
    if (widthOf((lines.at(-1) + piece).trim()) > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim());
}

/**
 * @param {Point} centre
 * @param {number} radius
 * @returns {Box}
 */
export function around({ x, y }, radius) {
  return { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius };
}

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  return (
    a.left < b.right + MARGIN && b.left < a.right + MARGIN && a.top < b.bottom + MARGIN && b.top < a.bottom + MARGIN
  );
}

/** What has been drawn in a plot so far, and so where a label may go. */
export class LabelPlacer {
  /** @type {Box[]} */
  #marks = [];
  /** @type {Box[]} */
  #labels = [];
  /** @type {Set<number>} */
  #crossed = new Set();

  /** @param {Box} frame labels stay inside it */
  constructor(frame) {
    this.frame = frame;
  }

  /** @param {Box} mark no label may cover it */
  reserve(mark) {
    this.#marks.push(mark);
  }

  /** @param {number} x @param {number} y */
  #cell(x, y) {
    return Math.floor(y / CELL) * Math.ceil(this.frame.right) + Math.floor(x / CELL);
  }

  /** @param {[number, number][]} points a curve, which labels avoid if they can */
  trace(points) {
    const { top, bottom } = this.frame;
    const framed = points.map(([x, y]) => [x, Math.max(top - CELL, Math.min(bottom + CELL, y))]);
    for (const [[x0, y0], [x1, y1]] of d3.pairs(framed)) {
      const steps = Math.min(this.frame.right, Math.hypot(x1 - x0, y1 - y0) / CELL);
      for (let i = 0; i < steps; i++) {
        this.#crossed.add(this.#cell(x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps));
      }
    }
  }

  /** @param {Box} box */
  #onCurve({ left, right, top, bottom }) {
    for (let y = top; y < bottom; y += CELL) {
      for (let x = left; x < right; x += CELL) if (this.#crossed.has(this.#cell(x, y))) return true;
    }
    return false;
  }

  /** @param {Box} box */
  #isFree(box) {
    const { left, right, top, bottom } = this.frame;
    const inside = box.left > left && box.right <= right && box.top >= top && box.bottom < bottom;
    return inside && ![...this.#marks, ...this.#labels].some((other) => overlap(box, other));
  }

  /** @param {Point} from @param {Point} to */
  #crossesAnother(from, to) {
    const points = d3.quantize((t) => ({ x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y) }), 12);
    const others = this.#marks.filter((mark) => !overlap(around(from, 0), mark));
    return points.some((point) => [...this.#labels, ...others].some((box) => overlap(around(point, 0), box)));
  }

  /**
   * Takes the best free place for a label, if there is any.
   *
   * @param {Point} point
   * @param {number} width
   * @param {number} height
   * @returns {{box: Box, end: Point, distance: number} | undefined} `end` is where a leader meets the box
   */
  place(point, width, height) {
    let best;
    let leastCost = Infinity;
    for (const { distance, cos, sin } of OFFSETS) {
      if (distance >= leastCost) break;
      const end = { x: point.x + distance * cos, y: point.y - distance * sin };
      const left = end.x + ((Math.sign(Math.round(4 * cos)) - 1) * width) / 2;
      const top = end.y - ((Math.round(sin) + 1) * height) / 2;
      const box = { left, right: left + width, top, bottom: top + height };
      if (!this.#isFree(box)) continue;
      const cost = distance + CURVE_COST * (Number(this.#onCurve(box)) + 2 * Number(this.#crossesAnother(point, end)));
      if (cost < leastCost) [best, leastCost] = [{ box, end, distance }, cost];
    }
    if (best) {
      this.#labels.push(best.box);
      this.trace([point, best.end].map(({ x, y }) => [x, y]));
    }
    return best;
  }
}
