/** Panel A: the gain curves, and the roots. */

/** @import {Measures} from "./api.js" */

import { find, svg } from "./dom.js";
import { shown } from "./format.js";
import { around } from "./labels.js";
import { logExtent, Plot, showKeys } from "./plot.js";

const LOOKS = ["flat", "steep"];
const INSET_RADIUS = 34;
const INSET_SHARE = 0.37;

/** @type {[number, string][]} */
const QUARTERS = ["0", "π/4", "π/2", "3π/4", "π"].map((label, i) => [(i * Math.PI) / 4, label]);

/**
 * @param {Measures} measures
 * @param {Measures | undefined} rival
 * @param {string} rivalName
 */
export function drawGain(measures, rival, rivalName) {
  const { modes, limit, readouts } = measures;
  const gains = [...modes, ...(rival?.modes ?? [])].flatMap((mode) => mode.gain.y);
  const [low, high] = logExtent([...gains, Math.min(limit, 1e3 * (d3.max(gains) ?? 1))], 0.12);
  // The axis reaches low enough for the inset to stay under the curves.
  const overInset = modes.flatMap(({ gain }) => gain.y.filter((_, i) => gain.x[i] < 1));
  const clear = high * ((d3.min(overInset) ?? high) / high) ** (1 / (1 - INSET_SHARE));
  const plot = new Plot(
    find("#gain > svg"),
    { domain: [0, Math.PI], label: "frequency of the error, ω", ticks: QUARTERS },
    { domain: [clear > 0 ? Math.min(low, clear) : low, high], label: "gain |G|²", log: true },
  );
  rival?.modes.forEach((mode, i) => plot.curve(mode.gain, `rival ${LOOKS[i]}`));
  if (limit < high) plot.level(limit, "alarm");
  modes.forEach(({ gain, tilted }, i) => {
    plot.curve({ x: gain.x, y: tilted }, `dashed ${LOOKS[i]}`);
    plot.curve(gain, LOOKS[i]);
  });
  drawRoots(plot, measures);
  if (typeof readouts.frequency === "number") {
    const [x, y] = [plot.x(readouts.frequency), plot.y(readouts.hinf)];
    plot.dot(x, y, "ink");
    plot.label(`H∞² = ${shown(readouts.hinf)}`, x, y, "ink");
  }
  if (limit < high) plot.label("d / θ", plot.x(0.8 * Math.PI), plot.y(limit), "alarm");
  /** @type {[string, string][]} */
  const keys = modes.map((mode, i) => [
    LOOKS[i],
    `${["flat, μ", "steep, L"][i]}${mode.gain.x.length > 0 ? "" : " (unstable)"}`,
  ]);
  keys.push(["dashed ink", "tilted by θ"]);
  if (rival) keys.push(["rival ink", rivalName]);
  showKeys("#gain", keys);
}

/**
 * The gains fall toward the right, which leaves the lower left corner free. A root far outside the
 * circle is drawn just outside it, in its own direction.
 *
 * @param {Plot} plot
 * @param {Measures} measures
 */
function drawRoots(plot, { modes }) {
  const [cx, cy] = [plot.left + INSET_RADIUS + 12, plot.bottom - INSET_RADIUS - 10];
  const cross = `M${cx - INSET_RADIUS} ${cy}h${2 * INSET_RADIUS}M${cx} ${cy - INSET_RADIUS}v${2 * INSET_RADIUS}`;
  plot.layer.append(
    svg("circle", { class: "disc", cx, cy, r: INSET_RADIUS }),
    svg("path", { class: "contour", d: cross }),
  );
  plot.placer.reserve(around({ x: cx, y: cy }, INSET_RADIUS));
  modes.forEach(({ roots }, i) => {
    for (const { re, im } of roots) {
      const scale = INSET_RADIUS * Math.min(1, 1.25 / Math.hypot(re, im));
      plot.dot(cx + scale * re, cy - scale * im, LOOKS[i], 3.4);
    }
  });
  plot.label("roots", cx + INSET_RADIUS - 6, cy + 0.7 * INSET_RADIUS, "guide");
}
