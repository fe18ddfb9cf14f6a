/** Panel B: the frontiers, the named tunings, and the ring. */

/** @import {Mark, Standing, Stop} from "./api.js" */
/** @import {State} from "./state.js" */

import { filled, find, say, svg } from "./dom.js";
import { shown } from "./format.js";
import { drawMarks } from "./marks.js";
import { logExtent, Plot, showKeys } from "./plot.js";

/** @type {Record<string, string>} */
export const FAMILIES = { gd: "GD", heavy_ball: "heavy ball", nag: "Nesterov", gmm: "all of GMM" };

/** @type {Record<string, string>} */
const AXES = { worst: "worst case H∞², over its floor", average: "average J", risk: "risk R(2), at σ² = 1" };

/** How many pixels nearer another frontier must be for the ring to change to it. */
const LOYALTY = 14;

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

export class FrontierPanel {
  #root = find("#frontier > svg");
  #ring = svg(
    "g",
    { id: "ring", class: "ring", tabindex: 0, role: "slider", "aria-label": "Speed along the frontier" },
    svg("circle", { class: "reach", r: 17 }),
    svg("circle", { class: "band", r: 8 }),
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
  #dragTo([x, y]) {
    const plot = this.#plot;
    if (!plot) return;
    const all = Object.keys(FAMILIES).flatMap((family) => this.#stops(family).map((stop) => ({ family, stop })));
    const nearest = d3.least(all, ({ family, stop }) => {
      const distance = Math.hypot(plot.x(stop.own_efold) - x, plot.y(stop.value) - y);
      return distance + (family === this.#family ? 0 : LOYALTY);
    });
    if (nearest) this.#choose(nearest.family, nearest.stop);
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
    const placed = marks.filter(({ standing }) => Number.isFinite(standing.efold + standing[measure]));
    const speeds = [...stops, ...placed.map((mark) => mark.standing)].map((point) => point.efold);
    const values = [...stops.map((stop) => stop.value), ...placed.map((mark) => mark.standing[measure])];
    const [least, most] = logExtent(values, 0.08);
    const plot = new Plot(
      this.#root,
      { domain: logExtent(speeds, 0.05), label: "← faster  ·  steps per e-fold", log: true },
      { domain: [least / (most / least) ** 0.08, most], label: AXES[measure], log: true },
    );
    this.#plot = plot;
    for (const family of ["gmm", "gd", "heavy_ball", "nag"]) {
      const points = frontiers[family] ?? [];
      plot.curve({ x: points.map((stop) => stop.efold), y: points.map((stop) => stop.value) }, family);
    }
    drawMarks(
      plot,
      placed.map(({ name, standing }) => ({ name, x: plot.x(standing.efold), y: plot.y(standing[measure]) })),
      stops.map((stop) => ({ x: plot.x(stop.efold), y: plot.y(stop.value) })),
    );
    const absent = marks.filter((mark) => !placed.includes(mark)).map((mark) => mark.name);
    say(find("#frontier .remark"), absent.length > 0 ? `Infinite here: ${absent.join(", ")}.` : "");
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
