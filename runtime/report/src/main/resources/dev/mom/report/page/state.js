/** What the reader has chosen, and its form in the URL. Links are kept, so that form has a version. */

/** @import {Query, Setup} from "./api.js" */

const VERSION = "1";

/** Version 1's meaning for what a link leaves out. */
export const DEFAULTS = {
  /** One of the script's, or empty for the ravine. */
  problem: "",
  kappa: 100,
  /** A name, or empty for the three numbers below. */
  tuning: "rs_hb",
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

/** @param {State} state */
export function toHash(state) {
  const derived = state.tuning ? ["step", "beta", "nu", "family"] : [];
  const pairs = Object.entries(state)
    .filter(([name, value]) => !derived.includes(name) && (value !== "" || name === "tuning"))
    .map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams([["v", VERSION], ...pairs])}`;
}

/**
 * @param {string} hash
 * @param {Setup} setup
 * @param {string[]} walks
 * @returns {{state: State, complaint: string}} the complaint names what could not be used
 */
export function fromHash(hash, setup, walks) {
  const given = new URLSearchParams(hash.slice(1));
  const opening = { ...DEFAULTS, problem: setup.problems[0]?.name ?? "" };
  if (given.size === 0) return { state: opening, complaint: "" };
  if ((given.get("v") ?? VERSION) !== VERSION) {
    return { state: opening, complaint: "This link is from another version of Mom, and was not opened." };
  }
  /** @type {Record<string, string[]>} */
  const names = {
    problem: setup.problems.map((problem) => problem.name),
    tuning: setup.tunings,
    against: setup.tunings,
    walk: walks,
  };
  /** @param {string} name @param {string} text */
  const read = (name, text) => {
    if (!Object.hasOwn(DEFAULTS, name)) return undefined;
    if (name in setup.limits) return parsed(text, setup.limits[name]);
    return (name in CHOICES ? Object.keys(CHOICES[name]) : ["", ...names[name]]).includes(text) ? text : undefined;
  };
  given.delete("v");
  const values = [...given].map(([name, text]) => ({ name, text, value: read(name, text) }));
  const usable = values.filter(({ value }) => value !== undefined).map(({ name, value }) => [name, value]);
  const unusable = values.filter(({ value }) => value === undefined).map(({ name, text }) => `${name} = ${text}`);
  return {
    state: { ...DEFAULTS, tuning: given.has("step") ? "" : DEFAULTS.tuning, ...Object.fromEntries(usable) },
    complaint: unusable.length > 0 ? `This part of the link could not be used: ${unusable.join(", ")}.` : "",
  };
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
  const { tuning, step, beta, nu } = state;
  return { ...problemOf(state), ...(tuning ? { tuning } : { step, beta, nu }) };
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
