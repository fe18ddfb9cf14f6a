/** Panel C: the risk up to the wall. */

/** @import {Measures} from "./api.js" */

import { find, svg } from "./dom.js";
import { digitsApart, shown } from "./format.js";
import { Plot, showKeys } from "./plot.js";

/**
 * @param {Measures} measures
 * @param {Measures | undefined} rival
 * @param {string} rivalName
 */
export function drawRisk({ risk, readouts, theta, stable, farthest_wall }, rival, rivalName) {
  const { wall, mean } = readouts;
  const highest = d3.max([...risk.y, ...(rival?.risk.y ?? [])].filter(Number.isFinite)) ?? 1;
  const plot = new Plot(
    find("#risk > svg"),
    { domain: [0, 1.14 * (stable ? wall : farthest_wall)], label: "risk aversion θ" },
    { domain: [0, 1.15 * highest], label: "risk R(θ)" },
  );
  /** @type {[string, string][]} */
  const keys = [
    ["ink", "R(θ)"],
    ["dashed guide", "R(0)"],
  ];
  showKeys("#risk", rival ? [...keys, ["rival ink", rivalName]] : keys);
  const edge = plot.x(wall);
  const height = plot.bottom - plot.top;
  plot.inside.append(svg("rect", { class: "area alarm", x: edge, y: plot.top, width: plot.right - edge, height }));
  if (!stable) {
    plot.label("The risk is infinite at every θ", plot.left + 20, (plot.top + plot.bottom) / 2, "alarm");
    return;
  }
  if (rival) plot.curve(rival.risk, "rival ink");
  plot.inside.append(svg("path", { class: "area ink", d: `${plot.outline(risk)}V${plot.y(mean)}Z` }));
  plot.curve({ x: [0, wall], y: [mean, mean] }, "dashed guide");
  plot.curve({ x: [wall, wall], y: plot.y.domain() }, "thin alarm");
  plot.curve(risk, "ink");
  plot.dot(plot.left, plot.y(mean), "guide");
  const digits = digitsApart(wall, theta);
  if (Number.isFinite(readouts.risk)) {
    const [x, y] = [plot.x(theta), plot.y(readouts.risk)];
    plot.dot(x, y, "ink", 5);
    plot.label(`R(${shown(theta, digits)}) = ${shown(readouts.risk)}`, x, y, "ink");
  } else {
    plot.label(`θ = ${shown(theta, digits)} is past the wall`, edge, plot.top + 10, "alarm");
  }
  plot.label(`wall at ${shown(wall, digits)}`, edge, plot.bottom - 12, "alarm");
  plot.label(`R(0) = ${shown(mean)}`, plot.left, plot.y(mean), "guide");
}
