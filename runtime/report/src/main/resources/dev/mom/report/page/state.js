/** What the reader has chosen. */

/** @import {Query} from "./api.js" */

/** In a link or a question, this comes before the name of one of a method's own parameters. */
export const OWN = "own.";

/** Version 1's meaning for what a link leaves out. */
export const DEFAULTS = {
  /** One of the script's, or empty for the ravine. */
  problem: "",
  kappa: 100,
  /** A name, or empty for `step`, `beta` and `nu`. */
  tuning: "rs_hb",
  /** @type {Record<string, number>} The named tuning's parameters that have been moved. */
  own: {},
  step: 1,
  beta: 0,
  nu: 0,
  family: "heavy_ball",
  /** A named tuning to show beside it. */
  against: "",
  variance: 1,
  theta: 2,
  measure: "worst",
  noise: "gaussian",
  seed: 1,
  walk: "",
};

/** @typedef {typeof DEFAULTS} State */

/** @type {Record<string, Record<string, string>>} Each choice's values, with their labels. */
export const CHOICES = {
  family: { gd: "β = ν = 0", heavy_ball: "ν = 0", nag: "ν = β", gmm: "free" },
  measure: { worst: "Worst case", average: "Average", risk: "Risk, θ = 2" },
  noise: { none: "No noise", gaussian: "Gaussian", worst: "Worst case" },
};

/**
 * The number that a text stands for, if it is within the limits.
 *
 * @param {string} text
 * @param {[number, number]} limits
 */
export function parsed(text, [least, most]) {
  const value = text.trim() === "" ? NaN : Number(text.replaceAll("−", "-"));
  return value >= least && value <= most ? value : undefined;
}

/** @param {State["own"]} own */
export function ownKeys(own) {
  return Object.fromEntries(Object.entries(own).map(([name, value]) => [OWN + name, value]));
}

/**
 * @param {State} state
 * @returns {Query}
 */
export function problemOf({ problem, kappa }) {
  return problem ? { problem } : { kappa };
}

/**
 * @param {State} state
 * @returns {Query}
 */
export function tuningOf(state) {
  const { tuning, own, step, beta, nu } = state;
  return { ...problemOf(state), ...(tuning ? { tuning, ...ownKeys(own) } : { step, beta, nu }) };
}

/**
 * The change that a move of a parameter or of the family makes. A parameter that the family holds
 * fixed widens the family.
 *
 * @param {State} state
 * @param {Partial<Pick<State, "step" | "beta" | "nu" | "family">>} move
 * @returns {Partial<State>}
 */
export function retuned(state, move) {
  let family = move.family ?? state.family;
  if ("nu" in move) family = "gmm";
  if ("beta" in move && family === "gd") family = "heavy_ball";
  const beta = family === "gd" ? 0 : (move.beta ?? state.beta);
  const nu = family === "gmm" ? (move.nu ?? state.nu) : family === "nag" ? beta : 0;
  return { tuning: "", step: move.step ?? state.step, beta, nu, family };
}
