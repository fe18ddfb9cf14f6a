/** Panel D: a run in the ravine, against its prediction. */

/** @import {Curve, Run} from "./api.js" */

import { filled, find, say, svg } from "./dom.js";
import { shown } from "./format.js";
import { logExtent, Plot, showKeys } from "./plot.js";

const PLAY_MILLISECONDS = 3500;

/** An unstable run goes to and fro, so more lines would merge into a bar. Its later steps are dots. */
const JOINED_UNSTABLE_STEPS = 6;

const RATE = { total: "", predicted: "the rate alone" };
const MEAN = { total: "its running mean", predicted: "predicted mean" };

/** @type {Record<string, {total: string, predicted: string, caption: string}>} */
const KINDS = {
  none: {
    ...RATE,
    caption: "With exact gradients, the gap ends up falling as fast as the rate says. On the way it may first grow.",
  },
  marginal: { ...RATE, caption: "The rate is 1, so the error does not die out, even with exact gradients." },
  growing: { ...RATE, caption: "The rate is above 1, so the error grows until the iterate leaves the ravine." },
  gaussian: {
    ...MEAN,
    caption: "Under white noise the iterate never settles, but the mean of its gap approaches the predicted level.",
  },
  settled: {
    ...MEAN,
    caption:
      "This run is too short to forget a distant start, so it starts at the predicted level. " +
      "Its mean may need many more steps to stay there.",
  },
  worst: {
    total: "its sum so far",
    predicted: "the bound H∞²",
    caption:
      "From the minimizer, a fading wave of unit energy drives the peak. The gaps never add up to more than H∞².",
  },
};

/** @param {Run} run */
function captionOf({ kind, dim, total, predicted, unstable_between }) {
  const share = kind === "worst" ? (total?.y.at(-1) ?? 0) / predicted.y[0] : undefined;
  return [
    KINDS[kind].caption,
    share !== undefined && `In this run they reach ${Number((100 * share).toPrecision(2))}% of it.`,
    dim > 2 && `The run and its prediction have only the flattest and steepest of the problem’s ${dim} directions.`,
    unstable_between && "The tuning is unstable in one of the others.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Curve} curve
 * @param {number} count
 */
function first({ x, y }, count) {
  return { x: x.slice(0, count), y: y.slice(0, count) };
}

/**
 * An outline that draws a dot at each point.
 *
 * @param {Plot} plot
 * @param {Curve} curve
 */
function beads(plot, curve) {
  return plot
    .pixels(curve)
    .filter(([x, y]) => !Number.isNaN(x + y))
    .map(([x, y]) => `M${x} ${y}h0`)
    .join("");
}

export class RunPanel {
  /** @type {Run | undefined} */
  #run;
  #frame = 0;

  /** @param {string} reason stands in place of the run */
  clear(reason) {
    this.#run = undefined;
    this.draw();
    say(find("#run figcaption"), reason);
    find("#run").classList.add("void");
  }

  /**
   * @param {Run | undefined} run
   * @param {boolean} play whether to show it step by step, or all at once
   */
  draw(run = this.#run, play = false) {
    this.#run = run;
    cancelAnimationFrame(this.#frame);
    if (!run) return;
    const { total, predicted } = KINDS[run.kind];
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
    say(find("#run figcaption"), captionOf(run));
    find("#run").classList.remove("void");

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
function drawRavine({ kind, stable, scene: { path, width, height, rings } }) {
  const plot = new Plot(
    find("#run svg:first-child"),
    { domain: [-width, width], label: "flat direction", ticks: [] },
    { domain: [-height, height], label: "steep, stretched", ticks: [] },
    20,
  );
  const [cx, cy] = [plot.x(0), plot.y(0)];
  plot.inside.append(
    ...rings.x.map((x, i) =>
      svg("ellipse", { class: "contour", cx, cy, rx: plot.x(x) - cx, ry: cy - plot.y(rings.y[i]) }),
    ),
  );
  const whole = plot.curve(first(path, 0), kind === "none" ? "thin flat" : "faint flat");
  const opening = plot.curve(first(path, 0), stable ? "thin flat" : "beads flat");
  plot.dot(plot.x(path.x[0]), plot.y(path.y[0]), "guide", 3.5);
  const head = plot.inside.appendChild(plot.dot(cx, cy, "steep", 4.5));
  return (step) => {
    const last = Math.min(step, path.x.length - 1);
    whole.setAttribute("d", plot.outline(first(path, Math.min(last + 1, stable ? Infinity : JOINED_UNSTABLE_STEPS))));
    const points = stable ? plot.outline(first(path, Math.min(last + 1, 30))) : beads(plot, first(path, last + 1));
    opening.setAttribute("d", points);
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
  const floor = !total ? 1e-12 : level * (kind === "worst" ? 1e-5 : 1e-2);
  const plot = new Plot(
    find("#run svg:last-child"),
    { domain: [0, gap.x.at(-1) || 1], label: "step k" },
    { domain: [Math.max(low, floor), stable ? 1.5 * high : Math.min(high, 1e12)], label: "", log: true },
    38,
  );
  const curves = [{ curve: gap, path: plot.curve(first(gap, 0), total ? "faint flat" : "flat") }];
  if (total) curves.push({ curve: total, path: plot.curve(first(total, 0), "steep") });
  plot.curve(predicted, "dashed ink");
  if (total) {
    plot.placer.trace(plot.pixels(total));
    plot.label(shown(level), plot.right - 4, plot.y(level), "ink");
  }
  return (step) => {
    for (const { curve, path } of curves)
      path.setAttribute("d", plot.outline(first(curve, d3.bisectRight(curve.x, step))));
  };
}
