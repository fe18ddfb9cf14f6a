/** @import {Measures} from "./api.js" */

import { find, html, say, typeset } from "./dom.js";
import { digitsApart, shown } from "./format.js";

/** @type {Record<string, Record<string, [string, string]>>} Each readout's label and meaning. */
const GROUPS = {
  Speed: {
    rate: ["rate ρ", "The factor by which the error shrinks at each step"],
    efold: ["steps / e-fold", "The steps that shrink the error by a factor of e"],
  },
  "Noise gain": {
    h2: ["average J", "The amplification of white noise"],
    hinf: ["worst H∞²", "The amplification of the worst error"],
    ratio: ["over its floor", "The worst case over 1 / (2 μ), the least that any tuning can have"],
    frequency: ["peak at ω", "The frequency of the worst error, in radians per step"],
  },
  Risk: {
    wall: ["wall θ*", "The largest θ whose risk is finite"],
    mean: ["mean R(0)", "The long-run mean of f − f*"],
    risk: ["risk R(θ)", "The risk-sensitive mean of f − f*"],
    premium: ["premium", "R(θ) − R(0)"],
  },
};

/** @returns {(measures: Measures | undefined, rival: Measures | undefined) => void} */
export function buildReadouts() {
  const cells = Object.entries(GROUPS).flatMap(([group, readouts]) => {
    const list = html("dl");
    find("#readouts").append(html("section", {}, html("h2", {}, group), list));
    return Object.entries(readouts).map(([name, [label, title]]) => {
      const own = html("dd", { id: `readout-${name}` });
      const other = html("dd", { class: "rival" });
      list.append(html("div", { title }, html("dt", {}, ...typeset(label)), own, other));
      return { name, own, other };
    });
  });
  return (measures, rival) => {
    for (const { name, own, other } of cells) {
      const value = measures?.readouts[name];
      say(own, shown(value, measures && name === "wall" ? digitsApart(measures.readouts.wall, measures.theta) : 1));
      own.classList.toggle("infinite", value === Infinity);
      say(other, rival ? shown(rival.readouts[name]) : "");
    }
  };
}
