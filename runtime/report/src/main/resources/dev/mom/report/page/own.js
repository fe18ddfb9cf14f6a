/** The sliders of a method that is outside the four families. */

/** @import {Own} from "./api.js" */
/** @import {Scale} from "./slider.js" */

import { find, html } from "./dom.js";
import { Slider } from "./slider.js";

/**
 * A parameter's meaning is unknown, so its declared value picks the scale. A small one is likely a
 * step size, and one up to 1 a momentum.
 *
 * @param {number} declared
 * @returns {Scale}
 */
function scaleAround(declared) {
  if (declared > 0 && declared < 0.1) return d3.scaleLog([declared / 30, declared * 30], [0, 1]);
  return d3.scaleLinear(declared >= 0 && declared < 1 ? [0, 1] : d3.sort([0, 3 * declared]), [0, 1]);
}

/**
 * @param {[number, number]} limits
 * @param {(name: string, value: number) => void} onMove
 * @returns {(own: Own | undefined, moved: Record<string, number>) => void} what brings them up to date
 */
export function buildOwnSliders(limits, onMove) {
  const root = find("#own");
  /** @type {Map<string, Slider>} */
  const sliders = new Map();
  let builtFor = "";

  /** @param {Own} own */
  const build = ({ method, declared }) => {
    const names = Object.keys(declared);
    const heading = names.length > 0 ? `The parameters of ${method}` : `${method} has no number to move.`;
    root.replaceChildren(html("p", {}, heading), ...names.map((name) => html("div", { id: `own-${name}` })));
    sliders.clear();
    for (const name of names) {
      const move = (/** @type {number} */ value) => onMove(name, value);
      sliders.set(name, new Slider(`own-${name}`, [name, ""], scaleAround(declared[name]), limits, move));
    }
  };

  return (own, moved) => {
    root.hidden = !own;
    find("#families").hidden = Boolean(own);
    if (!own) return;
    const key = JSON.stringify([own.method, own.declared]);
    if (key !== builtFor) build(own);
    builtFor = key;
    const values = { ...own.declared, ...moved };
    for (const [name, slider] of sliders) slider.show(values[name]);
  };
}
