/** Numbers as text. */

/** People type fewer digits than this, and computed numbers have more. */
const TYPED_DIGITS = 12;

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
 * @param {number} digits the fewest to give
 */
export function typed(value, digits = 1) {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(Math.max(digits, size >= 1e4 && size < 1e6 ? 6 : digitsFor(value))));
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded);
}

/**
 * A field's number. One that is short enough to have been typed keeps all its digits.
 *
 * @param {number} value
 */
export function inField(value) {
  return Number(typed(value, TYPED_DIGITS)) === value ? typed(value, TYPED_DIGITS) : typed(value);
}

/**
 * The digits that tell two numbers apart, if more than rounding parts them.
 *
 * @param {number} a
 * @param {number} b
 */
export function digitsApart(a, b) {
  return d3.range(1, 14).find((digits) => typed(a, digits) !== typed(b, digits)) ?? 1;
}

/**
 * A number for reading.
 *
 * @param {number | null | undefined} value
 * @param {number} digits the fewest to give
 */
export function shown(value, digits = 1) {
  if (typeof value !== "number" || Number.isNaN(value)) return "–";
  return Number.isFinite(value) ? typed(value, digits).replaceAll("-", "−") : "∞";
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
