/** Numbers as text. */

/** @param {number} exponent */
function raised(exponent) {
  return [...String(exponent)].map((digit) => (digit === "-" ? "⁻" : "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])).join("");
}

/**
 * Four digits, and more where a number would otherwise look like 1.
 *
 * @param {number} value
 */
function digitsFor(value) {
  const fromOne = Math.abs(value - 1);
  return fromOne > 1e-12 && fromOne < 1e-3 ? 2 - Math.floor(Math.log10(fromOne)) : 4;
}

/**
 * A number as it can be typed back.
 *
 * @param {number} value
 */
export function typed(value) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(size >= 1e4 && size < 1e6 ? 6 : digitsFor(value)));
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded);
}

/**
 * A number for reading.
 *
 * @param {number | null | undefined} value
 */
export function shown(value) {
  if (typeof value !== "number" || Number.isNaN(value)) return "–";
  return Number.isFinite(value) ? typed(value).replaceAll("-", "−") : "∞";
}

/**
 * An axis' label, with powers of ten raised.
 *
 * @param {number} value
 */
export function tick(value) {
  const size = Math.abs(value);
  if (size === 0 || (size >= 1e-3 && size < 1e5)) return String(Number(value.toPrecision(10))).replace("-", "−");
  const [digits, exponent] = value.toExponential(3).split("e").map(Number);
  return `${digits === 1 ? "" : `${shown(digits)}×`}10${raised(exponent)}`;
}
