/** Panel B: the frontiers, the named tunings, and the ring. */

/** @import {Mark, Standing, Stop} from "./api.js" */
/** @import {State} from "./state.js" */

import { filled, find, say, svg } from "./dom.js";
import { shown } from "./format.js";
import { around } from "./labels.js";
import { logExtent, Plot, showKeys } from "./plot.js";

/** @type {Record<string, string>} */
export const FAMILIES = { gd: "GD", heavy_ball: "heavy ball", nag: "Nesterov", gmm: "all of GMM" };

/** @type {Record<string, string>} */
const AXES = { worst: "worst case H∞², over its floor", average: "average J", risk: "risk R(2), at σ² = 1" };

/** Frontiers often coincide. The ring changes to another only if that is so many pixels nearer. */
const LOYALTY = 0.75;

/** Marks that are nearer than this many pixels look like one, and share a label. */
const SAME_PLACE = 3;

/** The ring's radius, in pixels. A mark's name keeps this far off, as the ring may come to rest there. */
const RING_RADIUS = 8;

/** @type {Record<string, number>} The stops that each key moves the ring by. */
const KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** @typedef {{measure: string, marks: Mark[], frontiers: Record<string, Stop[]>}} Landscape */

/**
 * The distance from a point to the line through some others.
 *
 * @param {[number, number]} point
 * @param {[number, number][]} line
 */
function distanceTo([x, y], line) {
  const distances = d3.pairs([...line, ...line.slice(-1)], ([x0, y0], [x1, y1]) => {
    const [dx, dy] = [x1 - x0, y1 - y0];
    const share = Math.max(0, Math.min(1, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
    return Math.hypot(x0 + share * dx - x, y0 + share * dy - y);
  });
  return Math.min(...distances);
}

/** @param {Stop[]} stops */
function curveOf(stops) {
  return { x: stops.map((stop) => stop.efold), y: stops.map((stop) => stop.value) };
}

/**
 * Draws the named tunings.
 *
 * @param {Plot} plot
 * @param {{name: string, x: number, y: number}[]} marks in pixels
 * @returns {string[]} the labels that found no room
 */
function drawMarks(plot, marks) {
  for (const mark of marks) {
    plot.dot(mark.x, mark.y, "ink", 3.2);
    plot.placer.reserve(around(mark, RING_RADIUS));
  }
  const groups = d3.groups(
    d3.sort(marks, ({ x }) => x),
    ({ x, y }) => marks.find((other) => Math.hypot(other.x - x, other.y - y) < SAME_PLACE),
  );
  return groups.flatMap(([, group]) => {
    const text = group.map(({ name }) => name).join(", ");
    return plot.label(text, group[0].x, group[0].y, "guide", true) ? [] : [text];
  });
}

export class FrontierPanel {
  #root = find("#frontier > svg");
  #ring = svg(
    "g",
    { id: "ring", class: "ring", tabindex: 0, role: "slider", "aria-label": "Speed along the frontier" },
    svg("circle", { class: "reach", r: 17 }),
    svg("circle", { class: "band", r: RING_RADIUS }),
  );
  /** @type {Landscape | undefined} */
  #landscape;
  /** @type {Plot | undefined} */
  #plot;
  #family = "";
  #efold = NaN;

  /** @param {(change: Partial<State>) => void} change */
  constructor(change) {
    this.change = change;
    this.#root.append(this.#ring);
    this.#ring.addEventListener("pointerdown", (event) => this.#ring.setPointerCapture(event.pointerId));
    // `touch-action` has no effect inside an SVG, so the browser would take the drag for a scroll.
    this.#ring.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    this.#ring.addEventListener("pointermove", (event) => {
      if (this.#ring.hasPointerCapture(event.pointerId)) this.#dragTo(d3.pointer(event, this.#root));
    });
    this.#ring.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.#moveBy(KEYS[event.key]);
    });
    showKeys("#frontier", Object.entries(FAMILIES));
  }

  /**
   * The points where a tuning lies on the frontier. Where it is flat, one tuning serves many.
   *
   * @param {string} family
   */
  #stops(family) {
    const stops = d3.sort(this.#landscape?.frontiers[family] ?? [], (stop) => stop.own_efold);
    return stops.filter((stop, i) => i === 0 || stop.own_efold > 1.002 * stops[i - 1].own_efold);
  }

  /**
   * @param {string} family
   * @param {Stop} stop
   */
  #choose(family, { step, beta, nu, own_efold }) {
    this.#efold = own_efold;
    this.change({ tuning: "", family, step, beta, nu });
  }

  /** @param {[number, number]} pointer */
  #dragTo(pointer) {
    const plot = this.#plot;
    if (!plot || !this.#landscape) return;
    const [family] = d3.least(
      Object.entries(this.#landscape.frontiers),
      ([name, stops]) => distanceTo(pointer, plot.pixels(curveOf(stops))) - (name === this.#family ? LOYALTY : 0),
    ) ?? [""];
    const stop = d3.least(this.#stops(family), ({ own_efold, value }) =>
      Math.hypot(plot.x(own_efold) - pointer[0], plot.y(value) - pointer[1]),
    );
    if (stop) this.#choose(family, stop);
  }

  /** @param {number} count */
  #moveBy(count) {
    const stops = this.#stops(this.#family);
    const here = d3.minIndex(stops, (stop) => Math.abs(1 / stop.own_efold - 1 / this.#efold));
    if (here >= 0) this.#choose(this.#family, stops[Math.max(0, Math.min(stops.length - 1, here + count))]);
  }

  /** @param {Landscape | undefined} landscape */
  drawLandscape(landscape = this.#landscape) {
    this.#landscape = landscape;
    if (!landscape) return;
    const { measure, marks, frontiers } = landscape;
    const stops = Object.values(frontiers).flat();
    const known = marks.flatMap(({ name, standing }) => (standing ? [{ name, standing }] : []));
    const placed = known.filter(({ standing }) => Number.isFinite(standing.efold + standing[measure]));
    const speeds = [...stops, ...placed.map((mark) => mark.standing)].map((point) => point.efold);
    const values = [...stops.map((stop) => stop.value), ...placed.map((mark) => mark.standing[measure])];
    const [least, most] = logExtent(values, 0.08);
    const plot = new Plot(
      this.#root,
      { domain: logExtent(speeds, 0.05), label: "← faster  ·  steps per e-fold", log: true },
      { domain: [least / (most / least) ** 0.08, most], label: AXES[measure], log: true },
    );
    this.#plot = plot;
    for (const family of ["gmm", "gd", "heavy_ball", "nag"]) plot.curve(curveOf(frontiers[family]), family);
    const unlabelled = drawMarks(
      plot,
      placed.map(({ name, standing }) => ({ name, x: plot.x(standing.efold), y: plot.y(standing[measure]) })),
    );
    const remarks = {
      "Infinite here": known.filter((mark) => !placed.includes(mark)).map(({ name }) => name),
      "Not defined here": marks.filter(({ standing }) => !standing).map(({ name }) => name),
      "No room to label": unlabelled,
    };
    const lists = Object.entries(remarks).filter(([, names]) => names.length > 0);
    say(find("#frontier .remark"), lists.map(([remark, names]) => `${remark}: ${names.join(", ")}.`).join(" "));
    find("#frontier").classList.remove("void");
  }

  /** @param {string} reason stands in place of the frontiers */
  clear(reason) {
    this.#landscape = this.#plot = undefined;
    this.drawRing(undefined, this.#family);
    say(find("#frontier .remark"), reason);
    find("#frontier").classList.add("void");
  }

  /**
   * A tuning that is off the plot has its ring on the edge, dashed.
   *
   * @param {Standing | undefined} standing
   * @param {string} family
   */
  drawRing(standing, family) {
    const plot = this.#plot;
    this.#family = family;
    this.#ring.setAttribute("visibility", plot && standing ? "visible" : "hidden");
    if (!plot || !standing || !this.#landscape) return;
    const value = standing[this.#landscape.measure];
    const [[fastest, slowest], [least, most]] = [plot.x.domain(), plot.y.domain()];
    const efold = Math.max(fastest, Math.min(slowest, standing.efold));
    const height = Math.max(least, Math.min(most, value));
    this.#efold = standing.efold;
    filled(this.#ring, {
      transform: `translate(${plot.x(efold)} ${plot.y(height)})`,
      "stroke-dasharray": efold === standing.efold && height === value ? "none" : "1 5.3",
      "aria-valuemin": fastest,
      "aria-valuemax": slowest,
      "aria-valuenow": efold,
      "aria-valuetext": `${FAMILIES[family]}: ${shown(standing.efold)} steps per e-fold, at a cost of ${shown(value)}`,
    });
  }
}
