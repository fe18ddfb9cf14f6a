/** Panel D: a run in the ravine, against its prediction. */

/** @import {Curve, Run} from "./api.js" */

import { filled, find, say, svg } from "./dom.js";
import { shown } from "./format.js";
import { logExtent, Plot, showKeys } from "./plot.js";

const PLAY_MILLISECONDS = 3500;

/** @type {Record<string, {total: string, predicted: string, caption: string}>} */
const KINDS = {
  none: {
    total: "",
    predicted: "the rate alone",
    caption: "With exact gradients, the gap ends up falling as fast as the rate says. On the way it may first grow.",
  },
  gaussian: {
    total: "its running mean",
    predicted: "predicted mean",
    caption: "Under white noise the iterate never settles, but the mean of its gap approaches the predicted level.",
  },
  worst: {
    total: "its sum so far",
    predicted: "the bound H∞²",
    caption:
      "From the minimizer, a fading wave of unit energy drives the peak. The gaps add up to nearly H∞², never more.",
  },
};

/**
 * @param {Curve} curve
 * @param {number} count
 */
function first({ x, y }, count) {
  return { x: x.slice(0, count), y: y.slice(0, count) };
}

export class RunPanel {
  /** @type {Run | undefined} */
  #run;
  #frame = 0;

  /**
   * @param {Run | undefined} run
   * @param {boolean} play whether to show it step by step, or all at once
   */
  draw(run = this.#run, play = false) {
    this.#run = run;
    cancelAnimationFrame(this.#frame);
    if (!run) return;
    const { total, predicted, caption } = KINDS[run.kind];
    /** @type {[string, string][]} */
    const keys = [
      [total ? "faint flat" : "flat", "f − f*"],
      ["steep", total],
      ["dashed ink", predicted],
    ];
    showKeys(
      "#run",
      keys.filter(([, name]) => name),
    );
    const story = run.stable ? caption : "The tuning is unstable, so the iterate leaves the ravine.";
    const part = ` The run has only the flattest and steepest of the problem’s ${run.dim} directions.`;
    say(find("#run figcaption"), run.dim > 2 ? story + part : story);

    const parts = [drawRavine(run), drawGaps(run)];
    const steps = run.gap.x.at(-1) ?? 0;
    const started = performance.now();
    const animated = play && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = () => {
      const share = animated ? Math.min(1, (performance.now() - started) / PLAY_MILLISECONDS) : 1;
      // The first steps are the ones worth seeing one by one.
      for (const showUpTo of parts) showUpTo(Math.ceil(steps * share ** 3));
      if (share < 1) this.#frame = requestAnimationFrame(advance);
    };
    advance();
  }
}

/**
 * @param {Run} run
 * @returns {(step: number) => void}
 */
function drawRavine({ kind, scene: { path, width, height, rings } }) {
  const plot = new Plot(
    find("#run svg:first-child"),
    { domain: [-width, width], label: "flat direction", ticks: [] },
    { domain: [-height, height], label: "steep direction, stretched", ticks: [] },
    20,
  );
  const [cx, cy] = [plot.x(0), plot.y(0)];
  plot.inside.append(
    ...rings.x.map((x, i) =>
      svg("ellipse", { class: "contour", cx, cy, rx: plot.x(x) - cx, ry: cy - plot.y(rings.y[i]) }),
    ),
  );
  const whole = plot.curve(first(path, 0), kind === "none" ? "thin flat" : "faint flat");
  const opening = plot.curve(first(path, 0), "thin flat");
  plot.dot(plot.x(path.x[0]), plot.y(path.y[0]), "guide", 3.5);
  const head = plot.inside.appendChild(plot.dot(cx, cy, "steep", 4.5));
  return (step) => {
    const last = Math.min(step, path.x.length - 1);
    whole.setAttribute("d", plot.outline(first(path, last + 1)));
    opening.setAttribute("d", plot.outline(first(path, Math.min(last + 1, 30))));
    const [x, y] = [plot.x(path.x[last]), plot.y(path.y[last])];
    filled(head, Math.abs(x) + Math.abs(y) < 1e5 ? { cx: x, cy: y, r: 4.5 } : { r: 0 });
  };
}

/**
 * @param {Run} run
 * @returns {(step: number) => void}
 */
function drawGaps({ kind, stable, gap, total, predicted }) {
  const level = predicted.y[0];
  const [low, high] = logExtent([...gap.y, ...(total?.y ?? []), level]);
  const floor = kind === "none" ? 1e-12 : level * (kind === "worst" ? 1e-5 : 1e-2);
  const plot = new Plot(
    find("#run svg:last-child"),
    { domain: [0, gap.x.at(-1) || 1], label: "step k" },
    { domain: [Math.max(low, floor), stable ? 1.5 * high : Math.min(high, 1e12)], label: "", log: true },
    38,
  );
  const curves = [{ curve: gap, path: plot.curve(first(gap, 0), total ? "faint flat" : "flat") }];
  if (total) curves.push({ curve: total, path: plot.curve(first(total, 0), "steep") });
  plot.curve(predicted, "dashed ink");
  if (total) plot.note(shown(level), plot.right, plot.y(level) - 7, "ink", "end");
  return (step) => {
    for (const { curve, path } of curves)
      path.setAttribute("d", plot.outline(first(curve, d3.bisectRight(curve.x, step))));
  };
}
