/** The state's form in the URL. Links are kept, so that form has a version. */

/** @import {Setup} from "./api.js" */
/** @import {State} from "./state.js" */

import { CHOICES, DEFAULTS, OWN, ownKeys, parsed, retuned } from "./state.js";
import { WALKS } from "./walks.js";

const VERSION = "1";

/** The keys that make up a tuning which has no name. */
const UNNAMED = ["step", "beta", "nu", "family"];

/** @param {State} state */
export function toHash({ own, ...state }) {
  const derived = state.tuning ? UNNAMED : [];
  const pairs = Object.entries({ ...state, ...ownKeys(own) })
    .filter(([name, value]) => !derived.includes(name) && (value !== "" || name === "tuning"))
    .map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams([["v", VERSION], ...pairs])}`;
}

/**
 * A key's value, if it is one that the key can have.
 *
 * @param {string} name
 * @param {string} text
 * @param {Setup} setup
 */
function read(name, text, setup) {
  /** @type {Record<string, string[]>} */
  const names = {
    problem: setup.problems.map((problem) => problem.name),
    tuning: setup.tunings,
    against: setup.tunings,
    walk: Object.keys(WALKS),
  };
  if (name.startsWith(OWN)) return parsed(text, setup.limits.own);
  if (!Object.hasOwn(DEFAULTS, name) || name === "own") return undefined;
  if (name in setup.limits) return parsed(text, setup.limits[name]);
  return (name in CHOICES ? Object.keys(CHOICES[name]) : ["", ...names[name]]).includes(text) ? text : undefined;
}

/**
 * The tuning that a link's numbers give. Its family fills in those that it leaves out, and gives
 * way to those that do not fit it.
 *
 * @param {State} state
 * @param {Partial<State>} given
 * @returns {Partial<State>}
 */
function unnamed(state, given) {
  const { beta, nu } = { ...retuned(state, { family: state.family }), ...given };
  /** @type {Record<string, boolean>} */
  const fits = { heavy_ball: nu === 0, gd: beta === 0 && nu === 0, nag: nu === beta, gmm: true };
  return { beta, nu, family: [state.family, ...Object.keys(fits)].find((family) => fits[family]) };
}

/**
 * @param {string} hash
 * @param {Setup} setup
 * @returns {{state: State, unused: string[]}} and the parts of the link that the state lacks
 */
export function fromHash(hash, setup) {
  const parts = [...new URLSearchParams(hash.slice(1))];
  const opening = { ...DEFAULTS, problem: setup.problems[0]?.name ?? "" };
  if (parts.length === 0) return { state: opening, unused: [] };
  if (parts.some(([name, text]) => name === "v" && text !== VERSION)) {
    return { state: opening, unused: ["all of it, as it is from another version of Mom"] };
  }
  const values = parts
    .filter(([name]) => name !== "v")
    .map(([name, text]) => ({ name, text, value: read(name, text, setup) }));
  const usable = values.filter(({ value }) => value !== undefined);
  /** @type {Partial<State>} */
  const given = Object.fromEntries(
    usable.filter(({ name }) => name in DEFAULTS).map(({ name, value }) => [name, value]),
  );

  // The page always writes `tuning`, and then the link has all of a walk's settings.
  const walk = values.some(({ name }) => name === "tuning") ? {} : WALKS[given.walk ?? ""]?.state;
  const byNumbers = UNNAMED.some((name) => name in given) ? { tuning: "" } : {};
  const asked = { ...DEFAULTS, ...walk, ...byNumbers, ...given };
  const moved = usable.filter(({ name }) => name.startsWith(OWN) && given.tuning);
  const own = Object.fromEntries(moved.map(({ name, value }) => [name.slice(OWN.length), Number(value)]));
  const state = { ...asked, own, ...(asked.tuning ? {} : unnamed(asked, given)) };

  const kept = new URLSearchParams(toHash(state).slice(1));
  const unused = values.filter(({ name, value }) => value === undefined || String(value) !== (kept.get(name) ?? ""));
  return { state, unused: unused.map(({ name, text }) => `${name} = ${text}`) };
}
