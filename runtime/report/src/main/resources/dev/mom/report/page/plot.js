/** What the panels draw with. */

/** @import {Curve} from "./api.js" */

import { find, html, svg, typeset } from "./dom.js";
import { tick } from "./format.js";
import { around, LabelPlacer, LINE_HEIGHT, widthOf, wrapped } from "./labels.js";

/**
 * @typedef {object} Axis
 * @property {[number, number]} domain
 * @property {string} label
 * @property {boolean} [log]
 * @property {[number, string][]} [ticks] in place of round numbers
 */

/** A label wraps at this many pixels. */
const LABEL_WIDTH = 150;

/** A label that is farther from its point than this many pixels gets a line to it. */
const LEADER_FROM = 15;

const LINE = d3
  .line()
  .digits(1)
  .defined((point) => !Number.isNaN(point[0] + point[1]));

/** @type {WeakMap<Element, DOMRectReadOnly>} Kept, as asking for a size would lay the page out. */
const sizes = new WeakMap();

/**
 * Draws again whenever a plot's size changes.
 *
 * @param {() => void} draw
 */
export function watchSizes(draw) {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) sizes.set(target, target.getBoundingClientRect());
    draw();
  });
  for (const plot of document.querySelectorAll("figure svg")) observer.observe(plot);
}

/**
 * The range of the numbers that a logarithmic axis can show, with some room at both ends.
 *
 * @param {number[]} values
 * @param {number} room a share of the range
 * @returns {[number, number]}
 */
export function logExtent(values, room = 0.06) {
  const [low = 1, high = 1] = d3.extent(values.filter((value) => value > 1e-200 && value < 1e200));
  const factor = Math.max(1.15, (high / low) ** room);
  return [low / factor, high * factor];
}

/**
 * @param {string} figure
 * @param {[string, string][]} keys each one's classes and name
 */
export function showKeys(figure, keys) {
  const list = find(`${figure} .keys`);
  if (list.textContent === keys.map(([, name]) => name).join("")) return;
  list.replaceChildren(...keys.map(([look, name]) => html("span", {}, html("i", { class: look }), ...typeset(name))));
}

/** @param {Axis} axis */
function scaleOf({ log, domain }) {
  return (log ? d3.scaleLog() : d3.scaleLinear()).domain(domain);
}

/**
 * Every tick, or every second or third, so that their texts keep apart.
 *
 * @param {[number, string][]} ticks
 * @param {(value: number) => number} scale
 * @param {(text: string) => number} size of a text along the axis
 */
function spaced(ticks, scale, size) {
  for (let stride = 1; ; stride++) {
    const kept = ticks.filter((_, i) => i % stride === 0);
    if (d3.pairs(kept).every(([a, b]) => Math.abs(scale(a[0]) - scale(b[0])) > (size(a[1]) + size(b[1])) / 2))
      return kept;
  }
}

/**
 * @param {Axis} axis
 * @param {number} count
 * @returns {[number, string][]}
 */
function ticksOf(axis, count) {
  if (axis.ticks) return axis.ticks;
  const scale = scaleOf(axis);
  const [low, high] = axis.domain.map(Math.log10);
  let values = scale.ticks(count);
  if (axis.log && high - low > 2.2) {
    const stride = Math.ceil((high - low) / (count + 2));
    values = d3.range(stride * Math.ceil(low / stride), high, stride).map((power) => Number(`1e${power}`));
  } else if (axis.log) {
    values =
      high - low > 0.7
        ? scale.ticks(20).filter((value) => /^[125]e/.test(value.toExponential(0)))
        : d3.ticks(...axis.domain, count);
  }
  return values.map((value) => [value, tick(value)]);
}

/** @param {string} text */
function lettered(text) {
  return typeset(text, () => svg("tspan", { "baseline-shift": "-25%", "font-size": "80%" }, "∞"));
}

/** One drawing of a panel, which replaces the one before. */
export class Plot {
  /**
   * @param {Element} root
   * @param {Axis} across
   * @param {Axis} up
   * @param {number} left the least room for the vertical axis
   */
  constructor(root, across, up, left = 56) {
    const { width, height } = sizes.get(root) ?? root.getBoundingClientRect();
    const rows = ticksOf(up, 5);
    this.left = Math.max(left, ...rows.map(([, text]) => widthOf(text) + (up.label ? 22 : 7)));
    this.right = Math.max(this.left + 1, width - 6);
    this.top = 8;
    this.bottom = height - 40;
    this.x = scaleOf(across).range([this.left, this.right]);
    this.y = scaleOf(up).range([this.bottom, this.top]);

    const box = { x: this.left, y: this.top, width: this.right - this.left, height: this.bottom - this.top };
    /** What is drawn here is cut off at the axes. */
    this.inside = svg("svg", { ...box, viewBox: Object.values(box).join(" ") });
    this.layer = svg("g", { class: "drawing" });
    this.placer = new LabelPlacer(this);
    this.#axes(
      across,
      up,
      spaced(rows, this.y, () => LINE_HEIGHT),
    );
    this.layer.append(this.inside);
    root.querySelector(".drawing")?.remove();
    root.prepend(this.layer);
  }

  /**
   * @param {Axis} across
   * @param {Axis} up
   * @param {[number, string][]} rows
   */
  #axes(across, up, rows) {
    const { left, right, top, bottom } = this;
    const fitting = ticksOf(across, Math.max(2, (right - left) / 85)).filter(
      ([at, text]) => this.x(at) + widthOf(text) / 2 < right + 16,
    );
    const columns = spaced(fitting, this.x, (text) => widthOf(text) + 6);
    const grid = rows.map(([value]) => `M${left} ${Math.round(this.y(value)) + 0.5}H${right}`).join("");
    const marks = columns.map(([value]) => `M${this.x(value)} ${bottom + 0.5}v4`).join("");
    const spine = columns.length > 0 ? `M${left} ${bottom + 0.5}H${right}` : "";
    const middle = { class: "label", "text-anchor": "middle" };
    this.layer.append(
      svg("path", { class: "grid", d: grid }),
      svg("path", { class: "spine", d: spine + marks }),
      ...columns.map(([at, text]) => svg("text", { x: this.x(at), y: bottom + 19, "text-anchor": "middle" }, text)),
      ...rows.map(([at, text]) => svg("text", { x: left - 6, y: this.y(at) + 4, "text-anchor": "end" }, text)),
      svg("text", { ...middle, x: (left + right) / 2, y: bottom + 36 }, across.label),
      svg("text", { ...middle, transform: `translate(10 ${(top + bottom) / 2}) rotate(-90)` }, ...lettered(up.label)),
    );
  }

  /**
   * A curve in pixels. One that becomes infinite leaves through the top.
   *
   * @param {Curve} curve
   * @returns {[number, number][]}
   */
  pixels({ x, y }) {
    /** @param {number} pixel */
    const near = (pixel) => Math.max(-1e5, Math.min(1e5, pixel));
    return x.map((at, i) => [near(this.x(at)), y[i] === Infinity ? -1e3 : near(this.y(y[i]))]);
  }

  /** @param {Curve} curve */
  outline(curve) {
    return LINE(this.pixels(curve)) ?? "";
  }

  /**
   * @param {Curve} curve
   * @param {string} look
   */
  curve(curve, look) {
    const points = this.pixels(curve);
    this.placer.trace(points);
    return this.inside.appendChild(svg("path", { class: `curve ${look}`, d: LINE(points) ?? "" }));
  }

  /**
   * A dashed line across the plot. Labels stay on their own side of it, or they would seem to name it.
   *
   * @param {number} value
   * @param {string} look
   */
  level(value, look) {
    this.curve({ x: this.x.domain(), y: [value, value] }, `dashed ${look}`);
    this.placer.reserve({ left: this.left, right: this.right, top: this.y(value), bottom: this.y(value) });
  }

  /**
   * @param {number} x in pixels
   * @param {number} y in pixels
   * @param {string} look
   */
  dot(x, y, look, r = 4) {
    this.placer.reserve(around({ x, y }, r));
    return this.layer.appendChild(svg("circle", { class: `dot ${look}`, cx: x, cy: y, r }));
  }

  /**
   * Labels a point. Call it once the marks and curves are drawn, so that it keeps off them.
   *
   * @param {string} text
   * @param {number} x in pixels
   * @param {number} y in pixels
   * @param {string} look
   * @param {boolean} amongOthers whether it needs a line to its point, however near that is
   * @returns {boolean} whether there was room
   */
  label(text, x, y, look, amongOthers = false) {
    const lines = wrapped(text, Math.min(LABEL_WIDTH, 0.7 * (this.right - this.left)));
    const place = this.placer.place({ x, y }, Math.max(...lines.map(widthOf)), LINE_HEIGHT * lines.length);
    if (!place) return false;
    const { box, end, distance } = place;
    if (amongOthers || distance > LEADER_FROM)
      this.inside.append(svg("path", { class: "spine leader", d: `M${x} ${y}L${end.x} ${end.y}` }));
    for (const [i, line] of lines.entries()) {
      const baseline = box.top + LINE_HEIGHT * (i + 0.78);
      this.layer.append(svg("text", { class: `note ${look}`, x: box.left, y: baseline }, ...lettered(line)));
    }
    return true;
  }
}
