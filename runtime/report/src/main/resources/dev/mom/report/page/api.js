/** Asking the engine. */

/**
 * @typedef {{x: number[], y: number[]}} Curve
 * @typedef {{edition: string, command: string, script: string, running: boolean, error: string,
 *   left_out: string[], problems: {name: string, local: boolean}[], tunings: string[],
 *   limits: Record<string, [number, number]>}} Setup
 * @typedef {{step: number, beta: number, nu: number}} Parameters
 * @typedef {Record<string, number> & {efold: number}} Standing
 * @typedef {{gain: Curve, tilted: number[], roots: {re: number, im: number}[]}} Mode
 * @typedef {{tuning: string, method: string, declared: Record<string, number>}} Own
 * @typedef {{kappa: number, sliders?: Parameters & {family: string}, own?: Own, stable: boolean,
 *   readouts: Record<string, number | null> & {wall: number, mean: number, risk: number, hinf: number},
 *   standing: Standing, theta: number, limit: number, farthest_wall: number, modes: Mode[],
 *   risk: Curve}} Measures
 * @typedef {Parameters & {efold: number, value: number, own_efold: number}} Stop
 * @typedef {{name: string, standing?: Standing}} Mark
 * @typedef {{kind: string, stable: boolean, unstable_between: boolean, dim: number, gap: Curve,
 *   total: Curve | null, predicted: Curve,
 *   scene: {path: Curve, width: number, height: number, rings: Curve}}} Run
 * @typedef {Record<string, string | number>} Query
 * @typedef {(isStale: () => boolean) => Promise<void>} Job
 */

/** The engine writes the numbers that JSON lacks as these strings. */
const NOT_FINITE = new Set(["Infinity", "-Infinity", "NaN"]);

/** The server gives a question 10 seconds, and says at once what its setup is. */
const PATIENCE_MILLISECONDS = { setup: 4000, work: 15000 };

const MILLISECONDS_BETWEEN_CHECKS = 600;

/** After so long without an answer, the page fades what it still shows. */
const NOTICEABLE_MILLISECONDS = 500;

/** The server has stopped, hangs or fails, so the same question may be answered later. */
class Unavailable extends Error {}

/** The run of the script that the page shows. The server answers questions about no other. */
let edition = "";

/** Ends the questions that are under way. */
let pending = new AbortController();

/**
 * @param {string} question
 * @param {Query} query
 * @returns {Promise<unknown>}
 */
export async function ask(question, query = {}) {
  const pairs = Object.entries({ ...query, edition }).map(([name, value]) => [name, String(value)]);
  const timeout = AbortSignal.timeout(PATIENCE_MILLISECONDS[question === "setup" ? "setup" : "work"]);
  const signal = AbortSignal.any([timeout, pending.signal]);
  const { status, text } = await fetch(`api/${question}?${new URLSearchParams(pairs)}`, { signal })
    .then(async (reply) => ({ status: reply.status, text: await reply.text() }))
    .catch(() => Promise.reject(new Unavailable("the server does not answer")));
  if (status === 400) throw new Error(text.trim());
  if (status !== 200) throw new Unavailable(`the server answers “${`${status} ${text}`.trim()}”`);
  return revived(JSON.parse(text));
}

/**
 * Keeps asking the server what it offers, which also shows whether it is alive.
 *
 * @param {(setup: Setup) => void} onSetup
 * @param {(reason: string) => void} onLoss
 */
export async function follow(onSetup, onLoss) {
  const setup = await ask("setup").catch((/** @type {Error} */ error) => {
    pending.abort();
    pending = new AbortController();
    onLoss(error.message);
  });
  setTimeout(follow, MILLISECONDS_BETWEEN_CHECKS, onSetup, onLoss);
  if (!setup) return;
  edition = /** @type {Setup} */ (setup).edition;
  onSetup(/** @type {Setup} */ (setup));
}

/**
 * @param {unknown} value
 * @returns {unknown}
 */
function revived(value) {
  if (typeof value === "string") return NOT_FINITE.has(value) ? Number(value) : value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(revived);
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, revived(part)]));
}

/**
 * Does one job at a time, and of those that arrive meanwhile only the last. So replies come in
 * order, and a fast hand on a slider builds no queue.
 */
export class Channel {
  #wanted = "";
  #running = false;
  /** @type {Job | undefined} */
  #next;
  /** @type {Job | undefined} */
  #unanswered;

  /**
   * @param {Element} region is marked busy until the last job is done
   * @param {(message: string) => void} onFailure
   */
  constructor(region, onFailure) {
    this.region = region;
    this.onFailure = onFailure;
  }

  /**
   * @param {unknown} inputs all that the job depends on, besides the script; the same inputs again do nothing
   * @param {Job} job
   */
  request(inputs, job) {
    const key = JSON.stringify([inputs, edition]);
    if (key === this.#wanted) return;
    this.#wanted = key;
    this.#start(job);
  }

  /** Does the last job again, if the server was not there for it. */
  retry() {
    if (this.#unanswered) this.#start(this.#unanswered);
  }

  /** @param {Job} job */
  #start(job) {
    this.#next = job;
    this.#unanswered = undefined;
    if (!this.#running) void this.#drain();
  }

  get busy() {
    return this.#running;
  }

  async #drain() {
    this.#running = true;
    this.region.setAttribute("aria-busy", "true");
    for (let job = this.#next; job; job = this.#next) {
      this.#next = undefined;
      const timer = setTimeout(() => this.region.classList.add("waiting"), NOTICEABLE_MILLISECONDS);
      try {
        await job(() => this.#next !== undefined);
      } catch (error) {
        if (this.#next) continue;
        this.#wanted = "";
        if (error instanceof Unavailable) this.#unanswered = job;
        this.onFailure(error instanceof Error ? error.message : String(error));
      } finally {
        clearTimeout(timer);
        this.region.classList.remove("waiting");
      }
    }
    this.#running = false;
    this.region.setAttribute("aria-busy", "false");
  }
}
