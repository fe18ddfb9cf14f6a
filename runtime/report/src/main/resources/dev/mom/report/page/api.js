/** Asking the engine. */

/**
 * @typedef {{x: number[], y: number[]}} Curve
 * @typedef {{script: string, problems: {name: string, local: boolean}[], tunings: string[],
 *   limits: Record<string, [number, number]>}} Setup
 * @typedef {{step: number, beta: number, nu: number}} Parameters
 * @typedef {Record<string, number> & {efold: number}} Standing
 * @typedef {{gain: Curve, tilted: number[], roots: {re: number, im: number}[]}} Mode
 * @typedef {{kappa: number, sliders: (Parameters & {family: string}) | null, stable: boolean,
 *   readouts: Record<string, number | null> & {wall: number, mean: number, risk: number, hinf: number},
 *   standing: Standing, theta: number, limit: number, farthest_wall: number, modes: Mode[],
 *   risk: Curve}} Measures
 * @typedef {Parameters & {efold: number, value: number, own_efold: number}} Stop
 * @typedef {{name: string, standing: Standing}} Mark
 * @typedef {{kind: string, stable: boolean, dim: number, gap: Curve, total: Curve | null, predicted: Curve,
 *   scene: {path: Curve, width: number, height: number, rings: Curve}}} Run
 * @typedef {Record<string, string | number>} Query
 */

/** The engine writes the numbers that JSON lacks as these strings. */
const NOT_FINITE = new Set(["Infinity", "-Infinity", "NaN"]);

/**
 * @param {string} question
 * @param {Query} query
 * @returns {Promise<unknown>}
 */
export async function ask(question, query = {}) {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
  const reply = await fetch(`api/${question}?${new URLSearchParams(pairs)}`).catch(() => {
    throw new Error("The playground’s server does not answer. Start it again with `mom playground`.");
  });
  const text = await reply.text();
  if (!reply.ok) throw new Error(text.trim());
  return revived(JSON.parse(text));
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
  /** @type {((isStale: () => boolean) => Promise<void>) | undefined} */
  #next;

  /**
   * @param {Element} region is marked busy until the last job is done
   * @param {(message: string) => void} onFailure
   */
  constructor(region, onFailure) {
    this.region = region;
    this.onFailure = onFailure;
  }

  /**
   * @param {unknown} inputs all that the job depends on; the same inputs again do nothing
   * @param {(isStale: () => boolean) => Promise<void>} job
   */
  request(inputs, job) {
    const key = JSON.stringify(inputs);
    if (key === this.#wanted) return;
    this.#wanted = key;
    this.#next = job;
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
      try {
        await job(() => this.#next !== undefined);
      } catch (error) {
        if (this.#next) continue;
        this.#wanted = "";
        this.onFailure(error instanceof Error ? error.message : String(error));
      }
    }
    this.#running = false;
    this.region.setAttribute("aria-busy", "false");
  }
}
